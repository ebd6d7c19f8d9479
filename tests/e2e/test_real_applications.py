"""Faults in applications that others wrote."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

from conftest import BUILD, ROOT, model_of

EXAMPLES = Path("/usr/lib") / sysconfig.get_config_var("MULTIARCH") / "qt5/examples/widgets"


def build_example(folder, name, file, sound, faulty):
    """Returns the programs without and with the fault."""
    source = shutil.copytree(EXAMPLES / name, folder / "source")
    program = source / Path(name).name
    subprocess.run(["qmake", "-qt=5", "QMAKE_CXXFLAGS_RELEASE=-O0"], cwd=source, check=True)
    builds = []
    for build in ["old", "new"]:
        subprocess.run(["make", "-s", "-j2"], cwd=source, check=True)
        builds.append(shutil.move(program, folder / build))
        text = (source / file).read_text()
        assert text.count(sound) == (build == "old")
        (source / file).write_text(text.replace(sound, faulty))
    return builds


def test_a_broken_bold_in_textedit(guidart, tmp_path):
    fault = ("textedit.cpp", "isChecked() ? QFont::Bold", "isChecked() ? QFont::Normal")
    builds = build_example(tmp_path, "richtext/textedit", *fault)
    guidart.configure('avoid = ["File >", "tool bar >", "Help >", "Color", "fill "]')
    findings = guidart.compare(*builds).findings
    assert (["click Format > Bold"], "formats") in [
        (events, difference[1]) for _, events, differences in findings for difference in differences
    ]


def test_a_wrong_sum_in_the_spreadsheet(guidart, tmp_path):
    fault = ("spreadsheetitem.cpp", "r <= secondRow", "r < secondRow")
    builds = build_example(tmp_path, "itemviews/spreadsheet", *fault)
    guidart.configure('avoid = ["click ", "press "]')
    (_, events, differences), *_ = guidart.compare(*builds).findings
    assert (events, differences[0][:2]) == ([], ("table", "items"))


def test_a_stroke_in_kolourpaint_is_state(guidart):
    """A setting stands in for a fault: with it, the same drag draws with another tool."""
    settings = guidart.folder / "home/.config/kolourpaintrc"
    settings.parent.mkdir(parents=True)
    guidart.configure('fixtures = "home"\navoid = ["click ", "press ", "select ", "type ", "fill"]')
    guidart("record", "kolourpaint", "--length", "1", status=0)
    guidart("run", "kolourpaint", status=0)

    settings.write_text("[Tool Settings]\nLast Used Tool=13\n")
    assert ("drag in mainView", "mainView", "pixels") in [
        (events[-1].split(" from")[0], *difference[:2])
        for _, events, differences in guidart("run", "kolourpaint", "--json", status=1).findings
        for difference in differences
        if events
    ]


def test_a_filter_that_todomvc_gets_wrong(guidart):
    subprocess.run([ROOT / "scripts/fetch-web-apps", BUILD / "web-apps"], check=True)
    old = BUILD / "web-apps/todomvc/examples/vanillajs"
    file = shutil.copytree(old, guidart.folder / "new") / "js/controller.js"
    file.write_text(file.read_text().replace("{ completed: false }", "{ completed: true }"))
    guidart.configure('avoid = ["fill "]')
    result = guidart.compare(old, "new")
    steps = ['type "Test 42" into What needs to be done?', "press Enter in What needs to be done?"]
    assert [events for _, events, _ in result.findings] == [[*steps, "click Active"]]


def test_a_handler_that_jquery_delegates_is_an_event(guidart):
    subprocess.run([ROOT / "scripts/fetch-web-apps", BUILD / "web-apps"], check=True)
    guidart.configure('avoid = ["fill "]')
    events, _ = model_of(guidart, BUILD / "web-apps/todomvc/examples/backbone")
    assert 'double-click Test 42 > label "Test 42"' in events
