import json
import os
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
import web_server

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
GUIDART = BUILD / "guidart"
APPS = BUILD / "tests/apps"
SCRIPTS = ROOT / "tests/apps"


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def findings(self):
        """Each as (kind, steps, [(widget, property, expected, actual)])."""
        return [
            (found["kind"], found["events"], [tuple(d.values()) for d in found["differences"]])
            for found in self.json["findings"]
        ]


class Project:
    """guidart's command line, in a working directory of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.prefix = [GUIDART]
        self.environment = dict(os.environ)

    def start(self, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.PIPE}
        command = [str(word) for word in [*self.prefix, *arguments]]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True, **pipes)

    def __call__(self, *arguments, status=None, keys=""):
        with self.start(*arguments) as process:
            out, err = process.communicate(keys)
        assert status in (None, process.returncode), out + err
        return Result(process.returncode, out, err)

    def compare(self, old, new, *arguments, status=1):
        return self("compare", old, new, "--json", *(arguments or ["--length", "1"]), status=status)

    def page(self):
        return (self.folder / ".guidart/report/index.html").read_text()

    def configure(self, text):
        (self.folder / "guidart.toml").write_text(text)

    def commit(self, message, files):
        """Makes the folder a git repository, if it is none. Returns the commit's short name."""
        git = ["git", "-C", self.folder, "-c", "user.name=Tester", "-c", "user.email=t@example.org"]
        for name, text in files.items():
            (self.folder / name).write_text(text)
        for words in [["init", "-q"], ["add", *files], ["commit", "-q", "-m", message]]:
            subprocess.run(git + words, check=True)
        return subprocess.check_output([*git, "rev-parse", "--short", "HEAD"], text=True).strip()


@pytest.fixture
def guidart(tmp_path):
    folder = tmp_path / "my projet é"
    folder.mkdir()
    return Project(folder)


def panel(*traits):
    return " ".join([f"'{APPS}/panel'", *traits])


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def read_process(pid, name):
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except OSError:
        return ""


def descendants(pid):
    """The id and the name of every process under one that the test started."""
    found = {}
    try:
        threads = os.listdir(f"/proc/{pid}/task")
    except OSError:
        threads = []
    for thread in threads:
        for child in read_process(pid, f"task/{thread}/children").split():
            found[int(child)] = read_process(child, "comm").strip()
            found.update(descendants(child))
    return found


def is_alive(pid):
    return read_process(pid, "stat").rpartition(") ")[2][:1] not in ("", "Z")


@pytest.fixture
def serve():
    """Starts a server for some pages, as one that guidart has not started."""
    servers = []

    def start(pages):
        servers.append(web_server.Server(pages))
        threading.Thread(target=servers[-1].serve_forever, args=[0.01]).start()
        return servers[-1]

    yield start
    for server in servers:
        server.ending.set()
        server.shutdown()
        server.server_close()


def model_of(guidart, app, *arguments):
    """The names of the events that ripping finds, and the whole model."""
    guidart("rip", app, *arguments, status=0)
    model = json.loads((guidart.folder / ".guidart/model/model.json").read_text())
    return [event["name"] for event in model["events"]], model
