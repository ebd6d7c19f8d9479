"""The board in a browser, and the reports in Markdown."""

import json
import subprocess

from conftest import ROOT, SCRIPTS, panel

# Qt takes a text for HTML only if it knows its first tag.
HOSTILE = "<x>`<script>alert(1)</script><img src=x onerror=alert(2)>@all"


def test_the_board_shows_a_hostile_application_as_text(guidart, tmp_path):
    counter = (SCRIPTS / "counter_pyqt.py").read_text()
    named = f'QPushButton("Add {HOSTILE} \\x01\\x1b[2J \\udcff" + "W" * 80)'
    titled = f'window.setWindowTitle("{HOSTILE}")\nwindow.show'
    (guidart.folder / "app.py").write_text(
        counter.replace('QPushButton("Add")', named).replace("window.show", titled)
    )
    guidart.environment["GITHUB_STEP_SUMMARY"] = str(tmp_path / "summary.md")
    app = "/usr/bin/python3 app.py "
    new = f"{app}2 '{HOSTILE}'"
    (finding,) = guidart.compare(app + "1", new, "--length", "2").json["findings"]

    command = ["node", ROOT / "bench/visit_board.js", ".guidart/report", "changed <SCRIPT>"]
    visit = json.loads(subprocess.check_output(command, cwd=guidart.folder))
    assert visit["troubles"] == []
    for name in ["index", "history", "tests", "map"]:
        wide, narrow = visit["pages"][name + " wide"], visit["pages"][name + " narrow"]
        assert HOSTILE[:25] in wide["text"] and HOSTILE[:25] in narrow["text"]
        assert wide["colour"] != narrow["colour"] and "\x1b" not in wide["text"]
    assert len(visit["search"]["rows"]) == finding["tests"]
    assert all(HOSTILE[:25] in row for row in visit["search"]["rows"])

    screens = guidart.folder / ".guidart/report/screens"
    expected, actual = (screens / f"{finding['id']}-{kind}.png" for kind in ("expected", "actual"))
    assert expected.read_bytes() != actual.read_bytes()

    bug = guidart("report", "--bug", finding["id"], status=0).out
    assert f"2. `` click Add {HOSTILE[:25]}" in bug and "\x1b" not in bug
    assert f"### {finding['id']}" in (tmp_path / "summary.md").read_text()


def test_old_runs_are_pruned(guidart):
    guidart.configure("keep_runs = 2")
    guidart.compare(panel(), panel("renamed"))
    history = guidart.folder / ".guidart/report/history.html"
    for is_kept in [True, False]:
        guidart("run", panel(), status=0)
        assert ("Increase" in history.read_text()) == is_kept
