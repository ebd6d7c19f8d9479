#!/usr/bin/python3
"""Measures the CPU of a web test of two clicks, in guidart and in Playwright."""

import argparse
import itertools
import json
import os
import socket
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Callable, Iterator

from tool import BUILD, guidart

ROOT = BUILD.parent
APPS = BUILD / "web-apps"
ROUNDS = 3

# What is clicked: guidart's path, and the role and the name that Playwright finds it by.
Target = tuple[str, str, str]
TARGETS: dict[str, list[Target]] = {
    "jsoneditor": [
        ("Expand all fields", "button", "Expand all fields"),
        ("Next result (Enter)", "button", "Next result"),
        ("Previous result (Shift + Enter)", "button", "Previous result"),
        ("member > check box", "checkbox", ""),
        ("name > Drag to move this field (Alt+Shift+Arrows)", "button", "Drag to move"),
    ],
    "tinymce": [
        (f"tool bar > {name}", "button", name)
        for name in ("Bold", "Italic", "Align center", "Justify", "Increase indent")
    ],
    "swagger-ui": [
        ("GET /books List the books", "button", "GET /books"),
        ("POST /books Add a book", "button", "POST /books"),
        ("Schemas", "button", "Schemas"),
        ("Switch to dark mode", "button", "mode"),
        ("Explore", "button", "Explore"),
    ],
}


def busy_seconds() -> float:
    """Of the whole machine. A browser's processes are not all waited for, so no parent counts them."""
    ticks = [int(word) for word in Path("/proc/stat").read_text().split()[1:8]]
    return (sum(ticks) - ticks[3] - ticks[4]) / os.sysconf("SC_CLK_TCK")


def cost_of_a_test(run: Callable[[bool], int]) -> tuple[float, float]:
    """What all tests take beyond a few, so that starting the tool and its browser is left out."""
    wall = cpu = 0.0
    tests = 0
    for whole in [False, True] * ROUNDS:
        began, busy = time.monotonic(), busy_seconds()
        sign = 1 if whole else -1
        tests += sign * run(whole)
        wall += sign * (time.monotonic() - began)
        cpu += sign * (busy_seconds() - busy)
    return wall / tests, cpu / tests


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """By the server that guidart uses."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = [str(BUILD / "lib/guidart/file-server"), str(folder), str(port), "index.html"]
    with subprocess.Popen(server) as process:
        try:
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()


def measure_guidart(app: str, pairs: list[tuple[Target, ...]], keep: Path) -> tuple[float, float]:
    folder = keep / app
    folder.mkdir(parents=True, exist_ok=True)
    settings = ["[suite]", "length_1 = 0", "length_2 = 0", "length_3 = 0"]
    for pair in pairs:
        settings += ["[[sequences]]", f"steps = {json.dumps([f'click {to[0]}' for to in pair])}"]
    (folder / "guidart.toml").write_text("\n".join(settings))
    if not (folder / ".guidart/baseline.db").exists():
        # Ripping gets half of it, and only the pairs are tested.
        guidart(folder, ["record", str(APPS / app), "--budget", "100s"])

    def run(whole: bool) -> int:
        part = [] if whole else ["--shard", "2/5"]
        tests = guidart(folder, ["run", str(APPS / app), "-j1", *part])["tests"]
        if tests["passed"] != (len(pairs) + 1 if whole else len(pairs) // 5):
            raise SystemExit(f"{app}: {tests}")
        return len(pairs) if whole else len(pairs) // 5

    return cost_of_a_test(run)


def measure_playwright(app: str, pairs: list[tuple[Target, ...]], way: str) -> tuple[float, float]:
    with served(APPS / app) as url:

        def run(whole: bool) -> int:
            clicks = [[target[1:] for target in pair] for pair in pairs[:: 1 if whole else 5]]
            script = ROOT / "bench/playwright_tests.js"
            subprocess.run(["node", script, url, way, json.dumps(clicks)], check=True)
            return len(clicks)

        return cost_of_a_test(run)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the baselines")
    keep = parser.parse_args().keep
    subprocess.run([ROOT / "scripts/fetch-web-apps", APPS], check=True)
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        for app, targets in TARGETS.items():
            pairs: list[tuple[Target, ...]] = list(itertools.permutations(targets, 2))
            costs = {
                "guidart": measure_guidart(app, pairs, keep or Path(scratch)),
                "Playwright": measure_playwright(app, pairs, "new"),
                "Playwright, page reused": measure_playwright(app, pairs, "reused"),
            }
            ratios.append(costs["Playwright"][1] / costs["guidart"][1])
            for name, (wall, cpu) in costs.items():
                print(f"{app}, {name}: {wall * 1000:.0f} ms wall, {cpu * 1000:.0f} ms CPU")
            print(f"{app}: {ratios[-1]:.2f} times less CPU", flush=True)
    print(f"geometric mean: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
