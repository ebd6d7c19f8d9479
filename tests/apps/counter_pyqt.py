"""A counter in PyQt. Its argument is how much a click adds."""

import sys

from PyQt5.QtWidgets import QApplication, QLabel, QPushButton, QVBoxLayout, QWidget

application = QApplication(sys.argv)
window = QWidget()
total = QLabel("0")
add = QPushButton("Add")
add.clicked.connect(lambda: total.setText(str(int(total.text()) + int(sys.argv[1]))))
layout = QVBoxLayout(window)
layout.addWidget(total)
layout.addWidget(add)
window.show()
sys.exit(application.exec_())
