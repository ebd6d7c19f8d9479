"""Swing, GTK 4, Qt Quick and the accessibility bus, through the command line."""

import pytest
from conftest import APPS, SCRIPTS, model_of
from third_party import JAVA_DEMOS, build_notepad

GTK3 = f"'{APPS}/faults-gtk3' mouse"


def test_a_one_line_fault_in_notepad(guidart):
    old = build_notepad(guidart.folder / "old")
    new = build_notepad(guidart.folder / "new", "undo.undo();", "undo.canUndo();")
    guidart.configure('avoid = ["File >", "Debug >", "tool bar", "press ", "fill "]')
    (_, events, differences), *_ = guidart.compare(old, new).findings
    assert events[0].startswith('type "Test 42"') and events[1].startswith("click Edit > Undo")
    assert ("text", "Test 4", "Test 42") in [difference[1:] for difference in differences]


def test_internal_frames_and_their_menus_are_found(guidart):
    guidart.configure('avoid = ["Theme", "Drag", "Help", "Edit", "Views", "Open", "press", "fill"]')
    events, _ = model_of(guidart, f"java -jar {JAVA_DEMOS}/Metalworks/Metalworks.jar")
    assert "click File > New" in events
    assert any(event.startswith("type") and "Untitled Message" in event for event in events)


def test_gnome_calculator_equals_itself(guidart):
    app = "gnome-calculator"
    result = guidart.compare(app, app, "--length", "1", "--budget", "12s", status=0).json
    assert result["tests"]["passed"] > 0


@pytest.mark.parametrize(
    "app, settings, words",
    [
        (f"java -cp '{APPS}/swing-apps.jar' Specimen", "", ["Swing", "driver: an agent"]),
        (f"'{APPS}/specimen-gtk4'", "", ["GTK 4", "driver: an agent"]),
        (f"'{APPS}/quick6' '{SCRIPTS}/quick/specimen.qml'", "", ["Qt 6", "driver: an agent"]),
        (GTK3, 'driver = "atspi"', ["driver: the accessibility bus, because"]),
    ],
)
def test_doctor_names_the_driver(guidart, app, settings, words):
    guidart.configure(settings)
    lines = guidart("doctor", app, "--json", status=0).json["ok"]
    assert words == [word for word in words if word in " ".join(lines[-2:])], lines


def test_the_bus_finds_a_fault_and_says_what_it_cannot_see(guidart):
    guidart.configure('driver = "atspi"')
    counter = f"/usr/bin/python3 '{SCRIPTS}/counter_pygobject.py' "
    result = guidart.compare(counter + "1", counter + "2")
    assert [(events, differences[0][2:]) for _, events, differences in result.findings] == [
        (["click Add"], ("1", "2"))
    ]
    assert any("accessibility bus" in note and "pixels" in note for note in result.json["notes"])
