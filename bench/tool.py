"""Runs the built guidart for the benchmarks."""

import json
import subprocess
from pathlib import Path
from typing import Any, Mapping, Optional, Sequence

BUILD = Path(__file__).resolve().parent.parent / "build"


def visit_board(folder: Path, words: str) -> dict[str, Any]:
    """What visit_board.js says of the board in a working directory."""
    script = Path(__file__).with_name("visit_board.js")
    command = ["node", str(script), str(folder / ".guidart/report"), words]
    visit: dict[str, Any] = json.loads(subprocess.check_output(command))
    return visit


def guidart(
    folder: Path, arguments: Sequence[str], environment: Optional[Mapping[str, str]] = None
) -> dict[str, Any]:
    """Returns the command's JSON. Findings are a result here, and any other failure an error."""
    finished = subprocess.run(
        [str(BUILD / "guidart"), *arguments, "--json"],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
    )
    if finished.returncode > 1:
        raise SystemExit(f"guidart {arguments[0]} ended with status {finished.returncode}")
    result: dict[str, Any] = json.loads(finished.stdout)
    return result
