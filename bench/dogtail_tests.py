"""Performs tests with dogtail: a launch, and a read of the tree at the start and after each event.

Takes the application, "default" or "none" for the delays, how many tests to perform, and the
processes whose CPU time counts too. Reads tests as JSON, each event as the labels to click.
Performs those that start in the main window, and prints the wall and CPU seconds of each.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from typing import Any, Iterator

import pyatspi  # type: ignore[import]
from dogtail.config import config  # type: ignore[import]
from gi.repository import GLib  # type: ignore[import]

config.checkForA11y = False
config.logDebugToFile = config.logDebugToStdOut = False

from dogtail import tree  # type: ignore[import] # noqa: E402

from bare import spent  # noqa: E402

LONGEST_START = 20


def read_tree(node: Any) -> list[Any]:
    states = sorted(int(state) for state in node.getState().getStates())
    return [node.roleName, node.name, node.text, states, [read_tree(child) for child in node]]


def wait_for_window(process: int) -> Any:
    deadline = time.monotonic() + LONGEST_START
    while time.monotonic() < deadline:
        for application in tree.root.applications():
            if application.get_process_id() == process and any(w.showing for w in application):
                return application
        time.sleep(0.02)
    raise SystemExit("dogtail does not see the application")


@contextmanager
def launched(app: str) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as home, subprocess.Popen(
        [app], env={**os.environ, "HOME": home}, cwd=home, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield wait_for_window(process.pid)
        finally:
            process.kill()


def perform(app: str, events: list[list[str]]) -> bool:
    with launched(app) as application:
        read_tree(application)
        for labels in events:
            for label in labels:
                found = pyatspi.findDescendant(
                    application, lambda node: node.name.strip() == label and node.showing
                )
                if found is None:
                    return False
                found.click()
            read_tree(application)
    return True


def main() -> None:
    app, delays, count, *servers = sys.argv[1:]
    if delays == "none":
        config.actionDelay = config.defaultDelay = config.typingDelay = 0.0
    with launched(app) as application:
        shown = {node.name for node in pyatspi.findAllDescendants(application, lambda n: n.showing)}
    counted = [os.getpid(), *map(int, servers)]
    costs: list[list[float]] = []
    for events in json.load(sys.stdin):
        if len(costs) < int(count) and all(labels[0] in shown for labels in events):
            before = spent(counted)
            try:
                if perform(app, events):
                    cost = spent(counted) - before
                    costs.append([cost.wall, cost.cpu])
            except GLib.Error:
                continue  # An event has ended the application.
    print(json.dumps(costs))


if __name__ == "__main__":
    main()
