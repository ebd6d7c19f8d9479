#!/usr/bin/python3
"""Compares real web applications with themselves, and then with a copy that has a planted fault."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from tool import BUILD, guidart

APPS = BUILD / "web-apps"
SUITE = "[suite]\nlength_2 = 300\nlength_3 = 0\nwindows = 0\n"


class Fault(NamedTuple):
    file: str
    sound: str
    faulty: str
    shown_by: str


FAULTS = {
    "todomvc/examples/vanillajs": Fault("js/template.js", "Todos === 1", "Todos === 2", "Enter"),
    "todomvc/examples/react": Fault("js/todoModel.js", "return !todo.c", "return todo.c", "Clear"),
    "jsoneditor": Fault("dist/jsoneditor.min.js", "{t.collapseAll()", "{t.expandAll()", "Collapse"),
    "swagger-ui": Fault("swagger-ui-bundle.js", '"-X",s.get("method")', '"-X","GET"', "Execute"),
    "tinymce": Fault("tinymce.min.js", 'bold:[{inline:"strong"', 'bold:[{inline:"u"', "Bold"),
}


def measure(app: str, folder: Path) -> None:
    if not (folder / ".guidart/baseline.db").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "guidart.toml").write_text(SUITE)
        guidart(folder, ["record", str(APPS / app)])
    same = guidart(folder, ["run", str(APPS / app)])
    print(f"{app}: {same['tests']}, {len(same['findings'])} findings, {same['masked']} masked")

    fault = FAULTS[app]
    file = shutil.copytree(APPS / app, folder / "planted", dirs_exist_ok=True) / fault.file
    if fault.sound not in file.read_text():
        raise SystemExit(f"{file} is not the version that the fault was written for")
    file.write_text(file.read_text().replace(fault.sound, fault.faulty))
    planted = guidart(folder, ["run", "planted", "--grep", fault.shown_by, "--max-failures", "1"])
    for finding in same["findings"] + same["flaky"]:
        print(f"  unchanged: {finding}")
    print(f"  planted: {[found['events'] for found in planted['findings']]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", help="default: all five")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the baselines")
    arguments = parser.parse_args()
    subprocess.run([BUILD.parent / "scripts/fetch-web-apps", APPS], check=True)
    with tempfile.TemporaryDirectory() as scratch:
        for app in arguments.apps or FAULTS:
            measure(app, (arguments.keep or Path(scratch)).resolve() / Path(app).name)


if __name__ == "__main__":
    main()
