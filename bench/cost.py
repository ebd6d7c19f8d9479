#!/usr/bin/python3
"""Measures the CPU time of a test against that of the application's bare launch to idle."""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator, Sequence

from tool import BUILD, guidart

LAUNCHES_A_ROUND = 10
IDLE_SECONDS = 0.15


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_of(processes: Sequence[int]) -> float:
    """Of living processes, with all their threads."""
    threads = [path for pid in processes for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    return sum(int(path.read_text().split()[0]) for path in threads if path.exists()) / 1e9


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


def launch_to_idle(app: str, environment: dict[str, str], servers: Sequence[int]) -> float:
    """The CPU time of the application and of the servers, from its start until all of them rest."""
    before = cpu_of_children() + cpu_of(servers)
    with tempfile.TemporaryDirectory() as home, subprocess.Popen(
        [app], env={**environment, "HOME": home}, cwd=home, stderr=subprocess.DEVNULL
    ) as process:
        used = 0.0
        while (now := cpu_of([process.pid, *servers])) - used > 0.001:
            used = now
            time.sleep(IDLE_SECONDS)
        if process.poll() is not None:
            raise SystemExit(f"{app} ended by itself")
        process.kill()
    return cpu_of_children() + cpu_of(servers) - before


def bare_launches(app: str) -> list[float]:
    """With the display, the bus and the settings that guidart gives it, but no sandbox or agent."""
    desktop = BUILD / "lib/guidart/desktop"
    screen = ["-screen", "0", "1600x1200x24", "-dpi", "96"]
    with server(["Xvfb", "-displayfd", "1", "-noreset", *screen]) as (display, number), server(
        ["dbus-daemon", "--nofork", "--print-address", f"--config-file={desktop}/bus.conf"]
    ) as (bus, address):
        environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "DISPLAY": f":{number}",
            "DBUS_SESSION_BUS_ADDRESS": address,
            "XDG_CONFIG_DIRS": f"{desktop}:/etc/xdg",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "NO_AT_BRIDGE": "1",
        }
        servers = [display, bus]
        launch_to_idle(app, environment, servers)  # This one also warms the display server.
        return [launch_to_idle(app, environment, servers) for _ in range(LAUNCHES_A_ROUND)]


def cpu_of_run(folder: Path, app: str, length: int) -> tuple[float, int]:
    """Of guidart, its sandbox, the servers and the application, and how many tests that was for."""
    before = cpu_of_children()
    tests = guidart(folder, ["run", app, "-j", "1", "--length", str(length)])["tests"]
    return cpu_of_children() - before, tests["total"] - tests["not_run"]


def measure(app: str, tests: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "guidart.toml").write_text(
            f"[suite]\nlength_1 = {tests}\nlength_2 = {tests}\nlength_3 = 0\nwindows = 0\n"
        )
        guidart(folder, ["record", app])
        bare = bare_launches(app)
        short_cpu, short_tests = cpu_of_run(folder, app, 1)
        bare += bare_launches(app)
        all_cpu, all_tests = cpu_of_run(folder, app, 2)
        bare += bare_launches(app)
    launch = sum(bare) / len(bare)
    costs = [short_cpu / short_tests, (all_cpu - short_cpu) / (all_tests - short_tests)]
    cells = "".join(f"{cost * 1000:9.0f} ms{cost / launch:6.2f}" for cost in costs)
    print(f"{app:12}{launch * 1000:9.0f} ms{cells}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=["featherpad", "mousepad"])
    parser.add_argument("--tests", type=int, default=100, help="how many tests of each length")
    arguments = parser.parse_args()
    print(f"{'':12}{'bare launch':>12}{'length-1 test':>18}{'length-2 test':>18}")
    for app in arguments.apps:
        measure(app, arguments.tests)


if __name__ == "__main__":
    main()
