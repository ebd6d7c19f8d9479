#!/usr/bin/python3
"""Measures a test of two events side by side: guidart with and without --fresh, and dogtail.

Each figure is also given as a multiple of the application's bare launch.
"""

import argparse
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Sequence

from bare import Cost, bare_launches, mean, spent
from peer import dogtail_cost
from tool import guidart

BRANCHED = ["featherpad", "kcalc"]
UNBRANCHED = ["mousepad", "galculator"]
BRANCHED_TESTS = 10_000
LAUNCHES_A_ROUND = 10
FRESH_TESTS = 100
DOGTAIL_TESTS = 5


def record(folder: Path, app: str, tests: int) -> int:
    """Records all pairs of events until there are `tests`. Returns how many there are."""
    (folder / "guidart.toml").write_text("[suite]\nlength_3 = 0\nwindows = 0\n")
    is_kept = (folder / ".guidart/baseline.db").exists()
    first = ["--missing", "--budget", "10s"] if is_kept else ["--budget", "150s"]
    recorded = guidart(folder, ["record", app, *first])
    while recorded["tests"] < tests and recorded["unrecorded"] > 0:
        recorded = guidart(folder, ["record", app, "--missing", "--budget", "60s"])
    return int(recorded["tests"])


def timed_run(folder: Path, arguments: Sequence[str]) -> tuple[Cost, int]:
    """Of guidart and all that it starts, and how many tests that was for."""
    before = spent()
    result = guidart(folder, ["run", *arguments])
    for oddity in result["findings"] + result["flaky"]:
        print(f"  on an unchanged application: {oddity}")
    return spent() - before, result["tests"]["total"] - result["tests"]["not_run"]


def cost_of_a_test(folder: Path, arguments: Sequence[str]) -> tuple[Cost, int]:
    """Of length 2: what a run takes beyond a run of the shorter tests."""
    short, short_tests = timed_run(folder, [*arguments, "--length", "1"])
    whole, tests = timed_run(folder, arguments)
    return (whole - short) / (tests - short_tests), tests - short_tests


def size_without_pictures(baseline: Path) -> int:
    with closing(sqlite3.connect(baseline)) as file, closing(sqlite3.connect(":memory:")) as copy:
        file.backup(copy)
        copy.executescript("DELETE FROM documents WHERE name GLOB 'picture *'; VACUUM")
        return len(copy.serialize())


def print_costs(app: str, bare: list[Cost], rows: dict[str, tuple[Cost, int]]) -> None:
    launch = mean(bare)
    print(f"\n{app:20}{'tests':>7}{'wall':>12}{'ratio':>7}{'CPU':>12}{'ratio':>7}")
    for name, (cost, count) in {"bare launch": (launch, len(bare)), **rows}.items():
        wall = f"{cost.wall * 1000:9.1f} ms{cost.wall / launch.wall:7.2f}"
        print(f"{name:20}{count:7}{wall}{cost.cpu * 1000:9.1f} ms{cost.cpu / launch.cpu:7.2f}")


def measure(app: str, tests: int, folder: Path) -> None:
    tests = record(folder, app, tests)
    bare = bare_launches(app, LAUNCHES_A_ROUND)
    rows = {f"guidart -j {n}": cost_of_a_test(folder, [app, "-j", str(n)]) for n in (1, 2)}
    bare += bare_launches(app, LAUNCHES_A_ROUND)
    fresh = [app, "-j", "1", "--fresh", "--shard", f"1/{tests // FRESH_TESTS}"]
    rows["--fresh -j 1"] = cost_of_a_test(folder, fresh)
    bare += bare_launches(app, LAUNCHES_A_ROUND)
    junit = folder / ".guidart/report/junit.xml"
    for delays, name in [("default", "dogtail"), ("none", "dogtail, no delays")]:
        rows[name] = dogtail_cost(app, junit, delays, DOGTAIL_TESTS)

    print_costs(app, bare, rows)
    one, two, peer = (rows[name][0].wall for name in ["guidart -j 1", "guidart -j 2", "dogtail"])
    print(f"two workers against one: {one / two:.2f}; against dogtail: {peer / two:.0f}")
    size = size_without_pictures(folder / ".guidart/baseline.db")
    print(f"baseline: {size / tests:.0f} bytes a test, pictures aside", flush=True)


def measure_unbranched(app: str, folder: Path) -> None:
    """On an even sample of all pairs, since fresh starts gain nothing from a shared first event."""
    (folder / "guidart.toml").write_text(
        f"[suite]\nlength_1 = 0\nlength_2 = {FRESH_TESTS // 2}\nlength_3 = 0\nwindows = 0\n"
    )
    guidart(folder, ["record", app, "--budget", "2m"])
    bare = bare_launches(app, LAUNCHES_A_ROUND)
    rows = {"--fresh -j 1": cost_of_a_test(folder, [app, "-j", "1", "--fresh"])}
    print_costs(app, bare + bare_launches(app, LAUNCHES_A_ROUND), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=BRANCHED + UNBRANCHED)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the baselines")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for app in arguments.apps:
            folder = (arguments.keep or Path(scratch)).resolve() / app
            folder.mkdir(parents=True, exist_ok=True)
            if app in UNBRANCHED:
                measure_unbranched(app, folder)
            else:
                measure(app, BRANCHED_TESTS, folder)


if __name__ == "__main__":
    main()
