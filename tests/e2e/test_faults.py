"""Planted faults are reported with the steps that show them."""

import shlex
import xml.etree.ElementTree as ElementTree

import pytest
from conftest import BUILD, panel
from third_party import build_l3afpad, copy_l3afpad

TYPE = 'type "Test 42" into '


def test_the_examples_three_faults(guidart):
    builds = [BUILD / "examples/notes-old", BUILD / "examples/notes-new"]
    result = guidart.compare(*builds, "--length", "2")
    assert result.findings == [
        ("crashed", ["click Edit > Capitalise"], []),
        ("changed", ["click Tools > Wrap Lines"], [("note", "wraps", "false", "true")]),
        (
            "changed",
            [TYPE + "note", "click Tools > Word Count"],
            [("Word Count > qt_msgbox_label", "text", "Words: 2", "Words: 1")],
        ),
    ]
    crash = result.json["findings"][0]
    assert crash["signal"] == 6 and "out_of_range" in crash["output"]
    assert any(frame.startswith("Notes::capitalise() at notes.cpp") for frame in crash["backtrace"])
    tests = result.json["tests"]
    assert tests.pop("total") == sum(tests.values())

    report = guidart.folder / ".guidart/report"
    failures = ElementTree.parse(report / "junit.xml").findall(".//failure")
    assert len(failures) == tests["changed"] + tests["crashed"]
    assert "Words: 1" in (report / "index.html").read_text()

    replay = shlex.split(result.json["findings"][2]["replay"])[1:]
    assert "DIFFERS 2. click Tools > Word Count" in guidart(*replay, status=1).out
    guidart(*replay, builds[0], "--pictures", "steps", status=0)
    assert (guidart.folder / "steps/step-2.png").read_bytes().startswith(b"\x89PNG")


def test_a_hang_and_a_crash_at_the_start(guidart):
    guidart.configure('[deadlines]\nstep = "1s"')
    assert guidart.compare(panel("stall"), panel("stall", "bug")).findings[0] == (
        "hung",
        ["click Stall"],
        [],
    )
    result = guidart("run", panel("crash-at-start"), "--json", status=1)
    assert result.findings == [("crashed", [], [])]


L3AFPAD_FAULTS = {
    "state ? GTK_WRAP_WORD : GTK_WRAP_NONE": "state ? GTK_WRAP_NONE : GTK_WRAP_NONE",
    "indent_set_state(state);": "indent_set_state(*(volatile int *)0);",
    "undo_undo(pub->mw->buffer);": "undo_redo(pub->mw->buffer);",
}


@pytest.fixture
def l3afpad_builds(tmp_path):
    source = copy_l3afpad(tmp_path / "l3afpad")
    build_l3afpad(source, source / "old")
    text = (source / "callback.c").read_text()
    for sound, faulty in L3AFPAD_FAULTS.items():
        assert text.count(sound) == 1
        text = text.replace(sound, faulty)
    (source / "callback.c").write_text(text)
    build_l3afpad(source, source / "new")
    return source / "old", source / "new"


def test_three_faults_in_l3afpad(guidart, l3afpad_builds):
    crash, wrap, undo = guidart.compare(*l3afpad_builds).json["findings"]
    assert (crash["events"], crash["signal"]) == (["click Options > Auto Indent"], 11)
    assert crash["backtrace"][0].startswith("on_option_auto_indent at callback.c:")
    assert wrap["events"] == ["click Options > Word Wrap"]
    assert [difference["property"] for difference in wrap["differences"]] == ["wraps"]
    assert undo["events"] == [TYPE + "text area", "click Edit > Undo"]
    assert "Test 42" in [difference["actual"] for difference in undo["differences"]]
