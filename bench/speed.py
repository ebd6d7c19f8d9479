#!/usr/bin/python3
"""Measures a test of two events side by side: guidart with and without --fresh, and dogtail.

Each figure is also given as a multiple of the application's bare launch.
"""

import argparse
import tempfile
from pathlib import Path
from typing import Sequence

from bare import Cost, bare_launches, mean, spent
from peer import dogtail_cost
from tool import guidart

LAUNCHES_A_ROUND = 10
LAUNCHED_TESTS = 150
DOGTAIL_TESTS = 10


def timed_run(folder: Path, arguments: Sequence[str]) -> tuple[Cost, int]:
    """Of guidart and all that it starts, and how many tests that was for."""
    before = spent()
    result = guidart(folder, ["run", *arguments])
    if result["findings"]:
        raise SystemExit(f"an unchanged application has findings: {result['findings']}")
    return spent() - before, result["tests"]["total"] - result["tests"]["not_run"]


def cost_of_a_test(folder: Path, arguments: Sequence[str]) -> tuple[Cost, int]:
    """Of length 2: what a run takes beyond a run of the shorter tests."""
    short, short_tests = timed_run(folder, [*arguments, "--length", "1"])
    whole, tests = timed_run(folder, arguments)
    return (whole - short) / (tests - short_tests), tests - short_tests


def record(folder: Path, app: str, tests: int) -> int:
    """Returns how many tests of length 2 there are. Few, if each takes a launch."""
    settings = folder / "guidart.toml"
    settings.write_text(f"[suite]\nlength_2 = {tests}\nlength_3 = 0\nwindows = 0\n")
    if not guidart(folder, ["doctor", app])["branches"]:
        tests = LAUNCHED_TESTS
        settings.write_text(f"[suite]\nlength_1 = 20\nlength_2 = {tests}\nlength_3 = 0\nwindows = 0\n")
    guidart(folder, ["record", app])
    return tests


def measure(app: str, tests: int, folder: Path) -> None:
    tests = record(folder, app, tests)
    bare = bare_launches(app, LAUNCHES_A_ROUND)
    rows = {"guidart, 1 worker": cost_of_a_test(folder, [app, "-j", "1"])}
    rows["guidart, 2 workers"] = cost_of_a_test(folder, [app, "-j", "2"])
    junit = (folder / ".guidart/report/junit.xml").rename(folder / "tests.xml")
    bare += bare_launches(app, LAUNCHES_A_ROUND)
    shard = f"1/{tests // LAUNCHED_TESTS}"
    rows["--fresh, 1 worker"] = cost_of_a_test(folder, [app, "-j", "1", "--fresh", "--shard", shard])
    bare += bare_launches(app, LAUNCHES_A_ROUND)
    for delays, name in [("default", "dogtail"), ("none", "dogtail, no delays")]:
        rows[name] = dogtail_cost(app, junit, delays, DOGTAIL_TESTS), DOGTAIL_TESTS

    launch = mean(bare)
    print(f"\n{app:20}{'tests':>7}{'wall':>12}{'ratio':>7}{'CPU':>12}{'ratio':>7}")
    for name, (cost, count) in {"bare launch": (launch, len(bare)), **rows}.items():
        wall = f"{cost.wall * 1000:9.1f} ms{cost.wall / launch.wall:7.2f}"
        print(f"{name:20}{count:7}{wall}{cost.cpu * 1000:9.1f} ms{cost.cpu / launch.cpu:7.2f}")
    one, two, peer = (rows[name][0].wall for name in ["guidart, 1 worker", "guidart, 2 workers", "dogtail"])
    print(f"2 workers are {one / two:.2f} times as fast as 1, and {peer / two:.0f} times as fast as dogtail")
    size = (folder / ".guidart/baseline.db").stat().st_size
    print(f"the baseline takes {size / len(list(ElementTree.parse(junit).iter('testcase'))):.0f} bytes a test", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=["featherpad", "kcalc", "mousepad", "galculator"])
    parser.add_argument("--tests", type=int, default=10_000, help="for an application that branches")
    arguments = parser.parse_args()
    for app in arguments.apps:
        with tempfile.TemporaryDirectory() as folder:
            measure(app, arguments.tests, Path(folder))


if __name__ == "__main__":
    main()
