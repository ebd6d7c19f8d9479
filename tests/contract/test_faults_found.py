"""With default settings, each driver finds a fault in everything that it must reach and see."""

import json

import pytest
from conftest import APPS, SCRIPTS

TOOLKITS = ["qt5", "qt6", "gtk3"]
TYPE = 'type "Test 42" into '
WRONG = ("text", "right", "wrong")
LONG = 'with "Long text Long text Long text …"'

# By scene and widget: the steps, and the first difference. A step may end in any text after a `*`.
FAULTS = {
    "mouse": {
        "clicked": (["click canvas at *"], WRONG),
        "double-clicked": (["double-click tile"], WRONG),
        "chosen": (["right-click canvas", "click popup > Mark"], WRONG),
        "canvas": (["drag in canvas from *"], ("pixels",)),
    },
    "keys": {
        "tidied": (["press Ctrl+Shift+T in main window"], ("text", "yes", "-")),
        "unlisted": (["press Ctrl+Alt+K in main window"], WRONG),
        "handled": (["press F7 in main window"], WRONG),
        "escaped": (["click Ask", "press Escape in Question"], WRONG),
        "closed": (["click Ask", "close Question"], WRONG),
        "entered": (["click Ask", TYPE + "Question > Answer", "press Enter in Question >*"], WRONG),
    },
    "rows": {
        "selected": (['select "Bread" in Stock'], WRONG),
        "edited": (["type *"], WRONG),
        "ticked": (['tick "Bread" in Stock'], WRONG),
        "sorted": (["sort Stock by *"], WRONG),
        "Stock": (['expand "Fruit" in Stock'], ("items",)),
    },
    "enabling": {
        "quote-done": ([TYPE + "Text", "select the text of Text", "click Quote"], WRONG),
        "total-done": (["click Add"] * 4 + ["click Total"], WRONG),
        "fire-done": (["click Load", "click Aim", "click Arm", "click Fire"], WRONG),
    },
    "inputs": {
        "empty": (['fill Name with ""', "click Submit"], WRONG),
        "long": ([f"fill Name {LONG}", "click Submit"], WRONG),
        "non-latin": (['fill Name with "Größe Жук *', "click Submit"], WRONG),
        "no-number": (["fill Age with *", "click Submit"], WRONG),
        "least": (['fill Copies with "1"', "click Submit"], WRONG),
        "most": (['fill Copies with "20"', "click Submit"], WRONG),
    },
    "files": {
        "opened": (["click Open", 'open "sample.csv" in Load'], ("text", "Name", "Nam")),
        'file "saved.note"': (["click Save", 'save as "saved.note" in Store'], ("content",)),
    },
    "looks": {
        "font": (["click Embolden"], ("style",)),
        "colour": (["click Warn"], ("style", "colour #ff0000", "colour #00ff00")),
        "Rich": (["click Format"], ("formats",)),
        "Cells": (["click Mark"], ("formats", "row 1, column 1: colour #ff0000")),
        "Lamp": (["click Lamp"], ("image",)),
        "message": (["click Complain"], ("present", "no", "yes")),
    },
}
# What only the desktop's text areas and file choosers have.
EDITING_FAULTS = {
    "indented": (["fill Text with *", "select the text of Text", "press Tab in Text"], WRONG),
    "Text": (["click Narrow"], ("display",)),
    "matched": (
        [TYPE + "Text", "click Find", TYPE + "Search > Word", "click *", "click Search > Go"],
        WRONG,
    ),
    "Listing": (["click Number"], ("pixels",)),
    "label": (["click Count"], ("overlaps", "", "true")),
    "Load": (["click Import"], ("chooser",)),
    "Store > Compress": (["click Export"], ("tooltip", "right", "wrong")),
}
# Shift puts the window elsewhere too, but within reach.
PLACING_FAULTS = {"main window": (["click Raise"], ("offscreen", "", "true"))}


# A page has no widget for a table, and its cells are widgets of their own.
WEB_FAULTS = {
    **FAULTS,
    "rows": {
        "selected": (['click Bread > label "Bread"'], WRONG),
        "edited": (['type "42" into Bread > count'], WRONG),
        "ticked": (["click Bread > check box"], WRONG),
        "group": (['click label "Name"'], ("order", "Name\nApple\nBread", "Name\nBread\nApple")),
        "fruit": (["click Fruit"], ("text", "Apple", "Aple")),
    },
    "files": {
        "opened": (["click Open", 'open "sample.csv" in Choose'], ("text", "Name", "Nam")),
        'file "saved.note"': (["click Save"], ("content", "total 3", "total 4")),
    },
    "looks": {name: fault for name, fault in FAULTS["looks"].items() if name != "Cells"},
}


def builds(guidart, toolkit, scene):
    """The good one and the faulty one."""
    if toolkit != "web":
        return [f"'{APPS}/faults-{toolkit}' {scene}{fault}" for fault in ("", " faulty")]
    script = (SCRIPTS / "web/faults.js").read_text()
    page = '<meta charset="utf-8"><body><script>const [scene, faulty] = {}; {}</script>'
    for name, faulty in [("good.html", False), ("faulty.html", True)]:
        (guidart.folder / name).write_text(page.format(json.dumps([scene, faulty]), script))
    return ["good.html", "faulty.html"]


def fits(step, pattern):
    return step.startswith(pattern[:-1]) if pattern.endswith("*") else step == pattern


def expect_just(faults, result):
    found = {}
    for _, events, differences in result.findings:
        widget, *difference = differences[0]
        name = widget.split()[0] if widget.startswith(("message", "label")) else widget
        found[name] = (events, difference)
    assert sorted(found) == sorted(faults) and len(result.findings) == len(found)
    for widget, (steps, expected) in faults.items():
        events, difference = found[widget]
        assert len(events) == len(steps) and all(map(fits, events, steps)), events
        assert tuple(difference[: len(expected)]) == expected
    assert result.json["tests"]["flaky"] == 0


@pytest.mark.parametrize("toolkit", [*TOOLKITS, "web"])
@pytest.mark.parametrize("scene", FAULTS)
def test_each_fault_is_one_finding(guidart, toolkit, scene):
    faults = (WEB_FAULTS if toolkit == "web" else FAULTS)[scene]
    # A part of the default suite. The rest would only add to the time.
    has_pairs = scene in ("keys", "inputs") or (scene == "rows" and toolkit != "web")
    length = "2" if has_pairs else "1"
    result = guidart.compare(*builds(guidart, toolkit, scene), "--length", length)
    expect_just(faults, result)

    page = guidart.page()
    if scene == "mouse":
        pictures = sorted((guidart.folder / ".guidart/report/pictures").iterdir())
        assert len({picture.read_bytes() for picture in pictures}) == 3
        assert all(f'src="pictures/{picture.name}"' in page for picture in pictures)
    if scene == "enabling":
        assert "click Never: nothing that was tried enables it" in page


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_each_fault_of_an_editor_is_one_finding(guidart, toolkit):
    result = guidart.compare(*builds(guidart, toolkit, "editing"), "--sample", "20")
    expect_just(EDITING_FAULTS, result)
    # The Qt application looks at the empty clipboard.
    assert result.json["branched"] > 0 or not toolkit.startswith("qt")


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_a_window_may_move_but_not_off_the_screen(guidart, toolkit):
    result = guidart.compare(*builds(guidart, toolkit, "placing"), "--length", "1")
    expect_just(PLACING_FAULTS, result)


SWING_FAULTS = ["Text", "Load", "Store > Compress", "main window"]


@pytest.mark.parametrize(
    "app, widgets",
    [
        (f"'{APPS}/faults-gtk4'", ["Listing", "label"]),
        (f"java -cp '{APPS}/swing-apps.jar' Faults", SWING_FAULTS),
    ],
    ids=["gtk4", "swing"],
)
def test_other_toolkits_show_an_editors_faults(guidart, app, widgets):
    result = guidart.compare(app, app + " faulty", "--length", "1")
    expect_just({widget: (EDITING_FAULTS | PLACING_FAULTS)[widget] for widget in widgets}, result)


@pytest.mark.parametrize("toolkit", ["qt5", "qt6"])
def test_the_look_of_qts_commands_is_compared(guidart, toolkit):
    faults = {
        "Print": (["click Explain"], ("display", "text beside the icon", "text only")),
        "File > Open": (["click Stress"], ("display", "bold", "italic")),
    }
    expect_just(faults, guidart.compare(*builds(guidart, toolkit, "commands"), "--length", "1"))


ROUGH_FONTS = """<fontconfig><include>/etc/fonts/fonts.conf</include>
<match target="font"><edit name="antialias" mode="assign"><bool>false</bool></edit></match>
</fontconfig>"""


def use_rough_fonts(guidart):
    (guidart.folder / "rough.conf").write_text(ROUGH_FONTS)
    guidart.configure(f'environment.FONTCONFIG_FILE = "{guidart.folder}/rough.conf"')


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_other_fonts_are_said_and_spare_only_the_pictures(guidart, toolkit):
    app = f"'{APPS}/faults-{toolkit}' mouse"
    guidart("record", app, "--length", "1", status=0)
    use_rough_fonts(guidart)
    result = guidart("run", app + " faulty", "--json", status=1)
    assert {differences[0][1] for _, _, differences in result.findings} == {"text"}
    assert any("other fonts" in note for note in result.json["notes"])


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_other_fonts_spare_the_width_of_tabs(guidart, toolkit):
    good, faulty = builds(guidart, toolkit, "editing")
    guidart("record", good, "--length", "1", status=0)
    guidart("run", faulty, "--grep", "Narrow", status=1)
    use_rough_fonts(guidart)
    guidart("run", faulty, "--grep", "Narrow", status=0)
