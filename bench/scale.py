#!/usr/bin/python3
"""Measures a suite of 100,000 tests against one of 10,000, and `plan` on 4,000 events."""

import argparse
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from tool import BUILD, guidart, visit_board

GRID = BUILD / "tests/apps/grid"


def watched(folder: Path, arguments: list[str]) -> tuple[dict[str, Any], float, int]:
    """The command's JSON, its wall time, and the most memory of guidart's own process, in MB."""
    began = time.monotonic()
    peak = 0
    with tempfile.TemporaryFile("w+") as output:
        command = [str(BUILD / "guidart"), *arguments, "--json"]
        with subprocess.Popen(command, cwd=folder, stdout=output) as process:
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text()
                if found := re.search(r"VmHWM:\s*(\d+)", status):
                    peak = int(found[1]) // 1000
                time.sleep(0.02)
        if process.returncode != 0:
            raise SystemExit(f"guidart {arguments[0]} ended with status {process.returncode}")
        output.seek(0)
        return json.load(output), time.monotonic() - began, peak


def measure_suite(settings: str) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "guidart.toml").write_text(settings)
        _, _, recording_memory = watched(folder, ["record", f"{GRID} 316", "--length", "2"])
        run, seconds, memory = watched(folder, ["run", f"{GRID} 316"])
        size = (folder / ".guidart/baseline.db").stat().st_size
        board = visit_board(folder, "click 7")
    tests: int = run["tests"]["total"]
    slowest = max(page["seconds"] for page in board["pages"].values())
    print(
        f"{tests} tests: {seconds / tests * 1000:.2f} ms and {size / tests:.0f} bytes each;"
        f" {recording_memory} MB to record, {memory} MB to run;"
        f" the board's slowest page opens in {slowest:.2f} s,"
        f" and a search takes {board['search']['seconds']:.2f} s",
        flush=True,
    )
    return seconds / tests


def measure_plan() -> None:
    with tempfile.TemporaryDirectory() as name:
        guidart(Path(name), ["plan", f"{GRID} 4000"])
        plan, seconds, _ = watched(Path(name), ["plan"])
    print(f"plan on {plan['coverage']['events']['total']} events: {seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plan-only", action="store_true")
    if not parser.parse_args().plan_only:
        small = measure_suite('avoid = ["further"]\n')
        print(f"ratio: {measure_suite('') / small:.2f}")
    measure_plan()


if __name__ == "__main__":
    main()
