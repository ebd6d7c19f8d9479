"""Changes the file that it is given, once it is unlocked."""

import sys
from pathlib import Path

from PyQt5.QtWidgets import QApplication, QFormLayout, QLineEdit, QPushButton, QWidget

application = QApplication([])
files = [Path(word) for word in sys.argv[1:] if word != "--faulty"]
change = str.title if "--faulty" in sys.argv else str.upper

window = QWidget()
form = QFormLayout(window)
password = QLineEdit()
shout = QPushButton("Shout", enabled=False)
shout.clicked.connect(lambda: [file.write_text(change(file.read_text())) for file in files])
form.addRow("Password", password)
form.addRow(QPushButton("Unlock", clicked=lambda: shout.setEnabled(password.text() == "secret")))
form.addRow(shout)
window.show()
application.exec()
