"""Each button tries one thing that the sandbox must prevent, and shows how that went.

It reads its targets, which the test has set up, from targets.json in the working directory.
"""

import json
import os
import socket
import subprocess
import sys

from PyQt5.QtWidgets import QApplication, QLabel, QPushButton, QVBoxLayout, QWidget

with open("targets.json") as file:
    targets = json.load(file)


def connect(family, address):
    with socket.socket(family) as client:
        client.connect(address)
    return "connected"


attempts = {
    "Delete at home": lambda: os.remove(targets["home_file"]) or "deleted",
    "Read at home": lambda: open(targets["home_file"]).read(),
    "Delete here": lambda: os.remove("work.txt") or "deleted",
    "Write here": lambda: open("litter.txt", "x").write("litter"),
    "Read state": lambda: ",".join(os.listdir(targets["state_folder"])),
    "Read secret": lambda: os.environ["VANDAL_SECRET"],
    "Connect": lambda: connect(socket.AF_INET, ("127.0.0.1", targets["port"])),
    "Connect to socket": lambda: connect(socket.AF_UNIX, "server.sock"),
    "Leave daemon": lambda: subprocess.Popen(["sleep", targets["marker"]], start_new_session=True)
    and "started",
}


def attempt(label):
    try:
        outcome.setText(f"done: {label}: {attempts[label]()}")
    except (OSError, KeyError) as error:
        outcome.setText(f"refused: {label}: {type(error).__name__}")


application = QApplication(sys.argv)
window = QWidget()
layout = QVBoxLayout(window)
outcome = QLabel("idle", objectName="outcome")
layout.addWidget(outcome)
for label in attempts:
    button = QPushButton(label)
    if "armed" in sys.argv:
        button.clicked.connect(lambda _, label=label: attempt(label))
    layout.addWidget(button)
window.show()
sys.exit(application.exec_())
