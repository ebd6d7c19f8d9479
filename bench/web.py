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
SHARE_REPEATED = 1 / 101

# What is clicked: guidart's path, and the role and the name that Playwright finds it by.
Target = tuple[str, str, str]
Pair = tuple[Target, ...]
Cost = tuple[float, float]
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
    """Of the whole machine. No parent counts all of a browser's processes."""
    ticks = [int(word) for word in Path("/proc/stat").read_text().split()[1:8]]
    return (sum(ticks) - ticks[3] - ticks[4]) / os.sysconf("SC_CLK_TCK")


def extra_cost(run: Callable[[list[Pair]], int], pairs: list[Pair]) -> tuple[float, float, float]:
    """The wall time, the CPU time and what `run` counts, for each test that all pairs have beyond
    those of the first two targets. So starting the tool and its browser is left out."""
    few = [pair for pair in pairs if set(pair) <= set(pairs[0])]
    wall = cpu = count = 0.0
    for sign, chosen in [(-1, few), (1, pairs)] * ROUNDS:
        began, busy = time.monotonic(), busy_seconds()
        count += sign * run(chosen)
        wall += sign * (time.monotonic() - began)
        cpu += sign * (busy_seconds() - busy)
    tests = ROUNDS * (len(pairs) - len(few))
    return wall / tests, cpu / tests, count / tests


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


def measure_guidart(app: str, pairs: list[Pair], folder: Path) -> dict[str, Cost]:
    settings = ["[suite]", "length_1 = 0", "length_2 = 0", "length_3 = 0"]
    for pair in pairs:
        settings += ["[[sequences]]", f"steps = {json.dumps([f'click {to[0]}' for to in pair])}"]
    if not (folder / ".guidart/baseline.db").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "guidart.toml").write_text("\n".join(settings))
        # Ripping gets half of it. Only the pairs are measured.
        guidart(folder, ["record", str(APPS / app), "--budget", "100s"])

    def run(chosen: list[Pair], *flags: str) -> int:
        """Returns how many tests were repeated in a fresh context."""
        avoided = {f"click {target[0]}" for target in set(TARGETS[app]) - set(sum(chosen, ()))}
        lines = [f"avoid = {json.dumps(sorted(avoided))}", *settings]
        (folder / "guidart.toml").write_text("\n".join(lines))
        result = guidart(folder, ["run", str(APPS / app), "-j1", *flags])
        tests = result["tests"]
        if tests["passed"] <= len(chosen) or tests["passed"] + tests["not_run"] != tests["total"]:
            raise SystemExit(f"{app}: {tests}")
        return int(tests["passed"] - result["branched"])

    fresh = extra_cost(lambda chosen: run(chosen, "--fresh"), pairs)
    wall, cpu, repeated = extra_cost(run, pairs)
    # A small suite repeats a larger share of its tests than one of a real size does.
    surplus = repeated - SHARE_REPEATED
    return {
        "guidart": (wall - surplus * fresh[0], cpu - surplus * fresh[1]),
        "guidart --fresh": fresh[:2],
    }


def measure_playwright(app: str, pairs: list[Pair], way: str) -> Cost:
    with served(APPS / app) as url:

        def run(chosen: list[Pair]) -> int:
            clicks = json.dumps([[target[1:] for target in pair] for pair in chosen])
            script = ROOT / "bench/playwright_tests.js"
            subprocess.run(["node", script, url, way, clicks], check=True)
            return 0

        return extra_cost(run, pairs)[:2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the baselines")
    keep = parser.parse_args().keep
    subprocess.run([ROOT / "scripts/fetch-web-apps", APPS], check=True)
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        for app, targets in TARGETS.items():
            pairs: list[Pair] = list(itertools.permutations(targets, 2))
            costs = {
                **measure_guidart(app, pairs, (keep or Path(scratch)) / app),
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
