#!/usr/bin/python3
"""Compares real applications with themselves, and then with a copy that has a planted change.

Every second test is replayed under CPU load, from a shell with another date, time zone and locale.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

from tool import guidart

LIBRARIES = Path("/usr/lib") / sysconfig.get_config_var("MULTIARCH")


@dataclass
class Subject:
    """The planted change replaces bytes in a copy of `file`. Only some events show it."""

    name: str
    length_2: int
    file: Path
    sound: bytes
    changed: bytes
    shown_by: str


def wide(text: str) -> bytes:
    return text.encode("utf-16le")


PROGRAMS = Path("/usr/bin")
SUBJECTS = [
    Subject("mousepad", 500, LIBRARIES / "libmousepad.so.0", b"save the c", b"lose the c", "type"),
    Subject("kcalc", 700, PROGRAMS / "kcalc", wide("nan"), wide("nil"), "click 1/x"),
    Subject("galculator", 1000, PROGRAMS / "galculator", b"%.*Qg", b"%.1Qg", "click sqrt"),
    Subject("featherpad", 1700, PROGRAMS / "featherpad", b"modified.", b"mortified", "type"),
    Subject("l3afpad", 2000, PROGRAMS / "l3afpad", b"not found", b"was found", "Find > Find"),
]


@contextmanager
def cpu_load() -> Iterator[None]:
    """One process that never rests for each core."""
    with ExitStack() as stack:
        for _ in os.sched_getaffinity(0):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: 0"]))
            stack.callback(spinner.kill)
        yield


def another_shell() -> dict[str, str]:
    faketime = LIBRARIES / "faketime/libfaketimeMT.so.1"
    if not faketime.exists():
        raise SystemExit("libfaketime is missing: run scripts/install-packages test")
    return {
        **os.environ,
        "TZ": "Pacific/Auckland",
        "LANG": "tr_TR.UTF-8",
        "LC_ALL": "POSIX",
        "LD_PRELOAD": str(faketime),
        "FAKETIME": "+400d",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "NO_FAKE_STAT": "1",
    }


def planted_command(subject: Subject, folder: Path) -> str:
    content = subject.file.read_bytes()
    if subject.sound not in content:
        raise SystemExit(f"{subject.file} is not the version that the change was written for")
    copy = folder / "planted" / subject.file.name
    copy.parent.mkdir()
    shutil.copy(subject.file, copy)
    copy.write_bytes(content.replace(subject.sound, subject.changed))
    is_library = subject.file.parent == LIBRARIES
    return f"LD_LIBRARY_PATH={copy.parent} {subject.name}" if is_library else str(copy)


def measure(subject: Subject, folder: Path, scale: float) -> Counter[str]:
    size = round(subject.length_2 * scale)
    folder.mkdir(parents=True)
    (folder / "guidart.toml").write_text(
        f"[suite]\nlength_2 = {size}\nlength_3 = {size // 2}\nwindows = {size // 5}\n"
    )
    recorded = guidart(folder, ["record", subject.name])
    runs: list[dict[str, Any]] = [guidart(folder, ["run", subject.name, "--shard", "1/2"])]
    with cpu_load():
        runs.append(guidart(folder, ["run", subject.name, "--shard", "2/2"], another_shell()))
    for run in runs:
        for oddity in run["findings"] + run["flaky"]:
            print(f"  {subject.name}: {oddity}", file=sys.stderr)
    selection = ["--grep", subject.shown_by, "--max-failures", "1"]
    planted = guidart(folder, ["run", planted_command(subject, folder), *selection])["findings"]
    for finding in planted:
        print(f"  planted: {finding['events']}: {finding['summary']}", file=sys.stderr)
    return Counter(
        tests=sum(run["tests"]["total"] - run["tests"]["not_run"] for run in runs),
        infeasible=recorded["infeasible"],
        masked=runs[0]["masked"],
        findings=sum(len(run["findings"]) for run in runs),
        flaky=sum(run["tests"]["flaky"] for run in runs),
        planted=int(bool(planted)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", help="default: all five")
    parser.add_argument("--scale", type=float, default=1, help="of the samples' sizes")
    parser.add_argument("--keep", type=Path, help="a new folder for the baselines and reports")
    arguments = parser.parse_args()
    columns = ["tests", "infeasible", "masked", "findings", "flaky", "planted"]

    def print_row(name: str, cells: list[Any]) -> None:
        print(f"{name:12}" + "".join(f"{cell:>11}" for cell in cells), flush=True)

    print_row("", columns)
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for subject in SUBJECTS:
            if subject.name in (arguments.apps or [subject.name]):
                folder = (arguments.keep or Path(scratch)).resolve() / subject.name
                counts = measure(subject, folder, arguments.scale)
                print_row(subject.name, [counts[column] for column in columns])
                total.update(counts)
    print_row("total", [total[column] for column in columns])


if __name__ == "__main__":
    main()
