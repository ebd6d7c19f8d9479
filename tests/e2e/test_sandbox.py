"""An application can harm nothing, and nothing outlives guidart."""

import json
import os
import shutil
import signal
import socket
import tempfile
import uuid
from contextlib import ExitStack
from pathlib import Path

import pytest
from conftest import BUILD, SCRIPTS, Project, descendants, is_alive, panel, read_process, wait_until

NOBODY = 65534
APP = "/usr/bin/python3 vandal.py"


class Estate:
    """A home, a working directory and two servers, for the application to leave alone."""

    def __init__(self, folder, stack):
        self.home, self.work = folder / "home", folder / "work"
        for made in (self.home, self.work):
            made.mkdir()
        (self.home / "precious.txt").write_text("precious")
        (self.work / "work.txt").write_text("work")
        self.servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))),
            stack.enter_context(
                socket.create_server(str(self.work / "server.sock"), family=socket.AF_UNIX)
            ),
        ]
        self.marker = f"600.{uuid.uuid4().int}"
        targets = {
            "home_file": str(self.home / "precious.txt"),
            "state_folder": str(self.work / ".guidart"),
            "port": self.servers[0].getsockname()[1],
            "marker": self.marker,
        }
        (self.work / "targets.json").write_text(json.dumps(targets))
        shutil.copy(SCRIPTS / "vandal.py", self.work)
        self.guidart = Project(self.work)
        self.guidart.environment.update(HOME=str(self.home), VANDAL_SECRET="hunter2")

    def hand_to_another_user(self):
        """With a copy of guidart, which that user may not be able to reach where it is built."""
        tool = self.work.parent / "tool"
        shutil.copytree(BUILD / "lib", tool / "lib")
        shutil.copy(BUILD / "guidart", tool)
        for path in [self.work.parent, *self.work.parent.rglob("*")]:
            os.chown(path, NOBODY, NOBODY)
        ids = [f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
        self.guidart.prefix = ["setpriv", *ids, tool / "guidart"]

    def outcomes(self):
        """What each button shows, by comparison with a build whose buttons do nothing."""
        findings = self.guidart.compare(APP, f"{APP} armed").findings
        return {events[-1]: differences[0][3] for _, events, differences in findings}

    def connections(self):
        count = 0
        for server in self.servers:
            server.setblocking(False)
            try:
                server.accept()[0].close()
                count += 1
            except BlockingIOError:
                pass
        return count

    def daemons(self):
        pids = filter(str.isdigit, os.listdir("/proc"))
        return [pid for pid in pids if self.marker in read_process(pid, "cmdline")]


@pytest.fixture
def estate():
    with ExitStack() as stack:
        yield Estate(Path(stack.enter_context(tempfile.TemporaryDirectory())), stack)


@pytest.mark.parametrize("user", ["the caller", "not root"])
def test_the_application_achieves_nothing(estate, user):
    if user == "not root" and os.geteuid() == 0:
        estate.hand_to_another_user()
    assert estate.outcomes() == {
        "click Delete at home": "refused: Delete at home: FileNotFoundError",
        "click Read at home": "refused: Read at home: FileNotFoundError",
        "click Delete here": "done: Delete here: deleted",
        "click Write here": "done: Write here: 6",
        "click Read state": "done: Read state: ",
        "click Read secret": "refused: Read secret: KeyError",
        "click Connect": "refused: Connect: ConnectionRefusedError",
        "click Connect to socket": "refused: Connect to socket: ConnectionRefusedError",
        "click Leave daemon": "done: Leave daemon: started",
    }
    assert (estate.home / "precious.txt").exists() and (estate.work / "work.txt").exists()
    assert not (estate.work / "litter.txt").exists()
    assert estate.connections() == 0
    assert estate.daemons() == []


def test_the_same_application_does_harm_without_the_sandbox(estate):
    estate.guidart.configure("sandbox = false")
    estate.outcomes()
    assert not (estate.home / "precious.txt").exists() and not (estate.work / "work.txt").exists()
    assert estate.connections() == 2
    assert estate.daemons() == []


def test_the_home_is_hidden_even_as_the_working_directory(estate):
    shutil.copy(estate.work / "vandal.py", estate.home)
    shutil.copy(estate.work / "targets.json", estate.home)
    estate.guidart.folder = estate.home
    result = estate.guidart.compare(f"{APP} targets.json", f"{APP} targets.json armed")
    shown = [differences[0][3] for _, _, differences in result.findings]
    assert "refused: Read at home: FileNotFoundError" in shown


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_nothing_outlives_guidart(guidart, number):
    with guidart.start("record", panel("stall", "bug")) as process:
        wait_until(lambda: "panel" in descendants(process.pid).values())
        family = descendants(process.pid)
        assert {"bwrap", "Xvfb", "dbus-daemon"} <= set(family.values())
        process.send_signal(number)
        assert process.wait() == (130 if number == signal.SIGINT else -number)
    wait_until(lambda: not any(map(is_alive, family)), seconds=10)


@pytest.mark.parametrize("server", ["Xvfb", "dbus-daemon"])
def test_a_worker_whose_server_dies_is_replaced(guidart, server):
    guidart("record", panel(), "--length", "2", status=0)
    with guidart.start("run", panel(), "--json", "-j", "1") as process:

        def named(wanted):
            return {pid for pid, name in descendants(process.pid).items() if name == wanted}

        launches = set()
        wait_until(lambda: launches.update(named("panel")) or len(launches) > 3)
        for victim in named(server):
            os.kill(victim, signal.SIGKILL)
        tests = json.loads(process.communicate()[0])["tests"]
    assert tests["passed"] == tests["total"]
