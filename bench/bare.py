"""The application without guidart: its desktop, and the cost of its launch."""

import os
import resource
import shlex
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Sequence

from tool import BUILD

IDLE_SECONDS = 0.15
LOOK_SECONDS = 0.002


@dataclass(frozen=True)
class Cost:
    """In seconds."""

    wall: float = 0.0
    cpu: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.wall + other.wall, self.cpu + other.cpu)

    def __sub__(self, other: "Cost") -> "Cost":
        return Cost(self.wall - other.wall, self.cpu - other.cpu)

    def __truediv__(self, count: int) -> "Cost":
        return Cost(self.wall / count, self.cpu / count)


def mean(costs: Sequence[Cost]) -> Cost:
    return sum(costs, Cost()) / len(costs)


def cpu_of(processes: Sequence[int]) -> float:
    """Of living processes, with all their threads."""
    total = 0
    for pid in processes:
        for path in Path(f"/proc/{pid}/task").glob("*/schedstat"):
            try:
                total += int(path.read_text().split()[0])
            except OSError:
                continue  # The thread has just ended.
    return total / 1e9


def spent(servers: Sequence[int] = ()) -> Cost:
    """The time so far, with the CPU time of all ended children and of the living `servers`."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(time.monotonic(), usage.ru_utime + usage.ru_stime + cpu_of(servers))


@contextmanager
def server(command: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yields its process and the line that it prints once it is ready."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            assert process.stdout is not None
            yield process.pid, process.stdout.readline().strip()
        finally:
            process.terminate()


@contextmanager
def desktop() -> Iterator[tuple[dict[str, str], list[int]]]:
    """A display, a bus and settings like guidart's. Yields the environment and the servers."""
    settings = BUILD / "lib/guidart/desktop"
    screen = ["-screen", "0", "1600x1200x24", "-dpi", "96"]
    with server(["Xvfb", "-displayfd", "1", "-noreset", *screen]) as (display, number), server(
        ["dbus-daemon", "--nofork", "--print-address", f"--config-file={settings}/bus.conf"]
    ) as (bus, address):
        yield {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "DISPLAY": f":{number}",
            "DBUS_SESSION_BUS_ADDRESS": address,
            "XDG_CONFIG_DIRS": f"{settings}:/etc/xdg",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "NO_AT_BRIDGE": "1",
            "GTK_A11Y": "none",
            "GSK_RENDERER": "cairo",
        }, [display, bus]


def launch_to_idle(app: str, environment: dict[str, str], servers: Sequence[int]) -> Cost:
    """Of the application and the servers, from its start until all of them rest."""
    before = spent(servers)
    with tempfile.TemporaryDirectory() as home, subprocess.Popen(
        shlex.split(app),
        env={**environment, "HOME": home, "JAVA_TOOL_OPTIONS": f"-Duser.home={home}"},
        cwd=home,
        stderr=subprocess.DEVNULL,
    ) as process:
        used, last_work = 0.0, time.monotonic()
        while time.monotonic() - last_work < IDLE_SECONDS:
            time.sleep(LOOK_SECONDS)
            if (now := cpu_of([process.pid, *servers])) - used > 0.001:
                used, last_work = now, time.monotonic()
        if process.poll() is not None:
            raise SystemExit(f"{app} ended by itself")
        process.kill()
    return Cost(last_work, spent(servers).cpu) - before


def bare_launches(app: str, count: int) -> list[Cost]:
    """With no sandbox and no agent."""
    with desktop() as (environment, servers):
        launch_to_idle(app, environment, servers)  # This one also warms the display server.
        return [launch_to_idle(app, environment, servers) for _ in range(count)]
