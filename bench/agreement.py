#!/usr/bin/python3
"""Replays one sample of tests in branches and from fresh starts, and counts what differs.

Both are held against the same baseline. A state that differs from it in a branch has to be
confirmed, and one that differs after a fresh start is a finding or flaky.
"""

import argparse
import tempfile
from pathlib import Path

from tool import guidart

DIFFERED = "a difference had to be confirmed"


def measure(app: str, tests: int, folder: Path) -> None:
    if not (folder / ".guidart/baseline.db").exists():
        (folder / "guidart.toml").write_text(
            f"[suite]\nlength_2 = {tests * 4 // 10}\nwindows = {tests // 10}\n"
        )
        guidart(folder, ["record", app])
    recorded = guidart(folder, ["run", app, "--grep", "close main", "--length", "1"])["tests"]
    sample = ["run", app, "--shard", f"1/{max(recorded['total'] // tests, 1)}"]
    branched = guidart(folder, sample)
    fresh = guidart(folder, [*sample, "--fresh"])
    ran = fresh["tests"]["total"] - fresh["tests"]["not_run"]
    cells = [ran, branched["branched"], branched["fresh"].get(DIFFERED, 0)]
    cells += [ran - fresh["tests"]["passed"], fresh["masked"]]
    print(f"{app:12}" + "".join(f"{cell:18}" for cell in cells))
    for reason, count in branched["fresh"].items():
        print(f"{count:30} fresh because {reason}")
    for oddity in (found for run in (branched, fresh) for found in run["findings"] + run["flaky"]):
        print(f"  on an unchanged application: {oddity}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=["featherpad", "kcalc", "kolourpaint"])
    parser.add_argument("--tests", type=int, default=2000, help="about how many of each")
    parser.add_argument("--keep", type=Path, help="a folder for baselines, which may be speed.py's")
    arguments = parser.parse_args()
    columns = ["tests", "branched", "differed branched", "differed fresh", "masked"]
    print(" " * 12 + "".join(f"{column:>18}" for column in columns))
    with tempfile.TemporaryDirectory() as scratch:
        for app in arguments.apps:
            folder = (arguments.keep or Path(scratch)).resolve() / app
            folder.mkdir(parents=True, exist_ok=True)
            measure(app, arguments.tests, folder)


if __name__ == "__main__":
    main()
