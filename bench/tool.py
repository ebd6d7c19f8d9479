"""Runs the built guidart for the benchmarks."""

import json
import subprocess
from pathlib import Path
from typing import Any, Mapping, Optional, Sequence

BUILD = Path(__file__).resolve().parent.parent / "build"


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
