#!/usr/bin/python3
"""Compares applications of Swing, GTK 4, Qt Quick and the accessibility bus with themselves.

It prints what ripping found, each finding, and a test's CPU time as a multiple of a bare launch's.
"""

import argparse
import json
import shutil
import sysconfig
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bare import bare_launches, mean, spent
from tool import guidart

DEMOS = Path(shutil.which("java") or "java").resolve().parents[1] / "demo/jfc"
QUICK = Path("/usr/lib") / sysconfig.get_config_var("MULTIARCH") / "qt5/examples/quickcontrols2"
BARE_LAUNCHES = 4
FRESH_TESTS = 12


@dataclass(frozen=True)
class App:
    command: str
    # In seconds, for each round of recording. Half of the first goes to ripping.
    budget: int
    tests: int = 200
    is_timed: bool = True


def demo(name: str) -> str:
    return f"java -jar {DEMOS / name / name}.jar"


APPS = {
    "Metalworks": App(demo("Metalworks"), 90),
    "gallery": App(str(QUICK / "gallery/gallery"), 60, is_timed=False),
    "Notepad": App(demo("Notepad"), 90),
    "Stylepad": App(demo("Stylepad"), 90),
    "gnome-calculator": App("gnome-calculator", 90),
    "gnome-text-editor": App("gnome-text-editor", 120),
    "jEdit": App("jedit", 360),
    "Writer": App("soffice --writer", 400, tests=50, is_timed=False),
}


def record(folder: Path, app: App) -> None:
    """Until there are enough tests. The samples keep the suite from growing far past that."""
    budget = ["--budget", f"{app.budget}s"]
    is_kept = (folder / ".guidart/baseline.db").exists()
    first = ["--missing"] if is_kept else ["--sample", str(app.tests // 3)]
    recorded = guidart(folder, ["record", app.command, *first, *budget])
    tests = 0
    while tests < recorded["tests"] < app.tests:
        tests = recorded["tests"]
        recorded = guidart(folder, ["record", app.command, "--missing", *budget])


def cpu_of_a_test(folder: Path, arguments: list[str]) -> float:
    """Of the whole run, guidart's own start and report included. Prints what it found."""
    before = spent()
    result = guidart(folder, ["run", *arguments])
    tests: int = result["tests"]["total"] - result["tests"]["not_run"]
    print(f"  {tests} tests: {len(result['findings'])} findings, {len(result['flaky'])} flaky")
    for oddity in result["findings"] + result["flaky"]:
        print(f"    {json.dumps(oddity, ensure_ascii=False)}")
    return (spent() - before).cpu / tests


def measure(name: str, app: App, folder: Path) -> None:
    record(folder, app)
    print(name)
    default = cpu_of_a_test(folder, [app.command])
    if app.is_timed:
        shard = f"1/{app.tests // FRESH_TESTS}"
        fresh = cpu_of_a_test(folder, [app.command, "--fresh", "--shard", shard])
        bare = mean(bare_launches(app.command, BARE_LAUNCHES)).cpu
        print(f"  CPU: bare launch {bare * 1000:.0f} ms; a test {default / bare:.2f} times that,")
        print(f"       and {fresh / bare:.2f} times with --fresh", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=list(APPS))
    parser.add_argument("--keep", type=Path, help="a folder that keeps the baselines")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.apps:
            folder = (arguments.keep or Path(scratch)).resolve() / name
            folder.mkdir(parents=True, exist_ok=True)
            measure(name, APPS[name], folder)


if __name__ == "__main__":
    main()
