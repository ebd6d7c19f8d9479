#!/usr/bin/python3
"""Records a sample of tests from fresh starts alone, replays it in branches, and counts differences.

A state that differs in a branch is one that has to be confirmed from a fresh start.
"""

import argparse
import tempfile
from pathlib import Path

from tool import guidart

DIFFERED = "a difference had to be confirmed"


def measure(app: str, tests: int, folder: Path) -> None:
    (folder / "guidart.toml").write_text(
        f"[suite]\nlength_2 = {tests * 6 // 10}\nlength_3 = {tests // 10}\nwindows = {tests // 5}\n"
    )
    guidart(folder, ["record", app, "--fresh"])
    run = guidart(folder, ["run", app])
    cells = [run["tests"]["total"], run["branched"], run["fresh"].get(DIFFERED, 0), run["masked"]]
    cells += [len(run["findings"]), run["tests"]["flaky"]]
    print(f"{app:12}" + "".join(f"{cell:10}" for cell in cells))
    for reason, count in run["fresh"].items():
        print(f"{count:22} fresh because {reason}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=["featherpad", "kcalc", "kolourpaint"])
    parser.add_argument("--tests", type=int, default=2000, help="about how many of each")
    parser.add_argument("--keep", type=Path, help="a new folder for the baselines and reports")
    arguments = parser.parse_args()
    columns = ["tests", "branched", "differed", "masked", "findings", "flaky"]
    print(" " * 12 + "".join(f"{column:>10}" for column in columns))
    with tempfile.TemporaryDirectory() as scratch:
        for app in arguments.apps:
            folder = (arguments.keep or Path(scratch)).resolve() / app
            folder.mkdir(parents=True)
            measure(app, arguments.tests, folder)


if __name__ == "__main__":
    main()
