"""What the user adds: set-ups, sequences, events and checks."""

from conftest import APPS, SCRIPTS, panel

READER = f"/usr/bin/python3 '{SCRIPTS}/reader_pyqt.py'"


def test_a_set_up_has_its_arguments_fixtures_and_steps(guidart):
    (guidart.folder / "letters").mkdir()
    (guidart.folder / "letters/Größe 1.txt").write_text("dear reader")
    guidart.configure(
        """
        [[setups]]
        name = "letter"
        arguments = ["~/Größe 1.txt"]
        fixtures = "letters"
        steps = ['type "secret" into Password', "click Unlock"]
        """
    )
    assert guidart.compare(READER, READER + " --faulty").findings == [
        (
            "changed",
            ["start with the set-up letter", 'type "secret" into Password']
            + ["click Unlock", "click Shout"],
            [('file "Größe 1.txt"', "content", "DEAR READER", "Dear Reader")],
        )
    ]
    assert (guidart.folder / "letters/Größe 1.txt").read_text() == "dear reader"

    guidart.configure("")
    assert "the set-up letter" in guidart("run", READER, status=2).err


def test_a_sequence_runs_beside_the_generated_ones(guidart):
    guidart.configure('[[sequences]]\nsteps = ["click Add", "click Double"]')
    ((_, events, _),) = guidart.compare(panel(), panel("bug")).findings
    assert events == ["click Add", "click Double"]

    guidart.configure('\n[[sequences]]\nsteps = ["click Add", "click Dubble"]')
    error = guidart("record", panel(), status=2).err
    assert "guidart.toml:3: there is no event 'click Dubble'" in error and "click Double" in error


def test_a_custom_widget_gets_the_events_that_it_is_given(guidart):
    stroke = "drag in canvas from 1,2 to 3,4"
    guidart.configure(f'events = ["{stroke}", "click nothing at 1,1"]\navoid = ["from 50"]')
    app = f"'{APPS}/faults-qt5' mouse"
    result = guidart.compare(app, app + " faulty")
    assert [stroke] in [events for _, events, _ in result.findings]
    assert "click nothing at 1,1: it is under" in guidart.page()

    guidart("accept", "--all", status=0)
    guidart("run", app + " faulty", status=0)
    guidart("run", app, status=1)
    assert 'alt="expected: canvas"' in guidart.page()


CHECK = """
import json, sys
texts = [widget["properties"].get("text") for widget in json.load(sys.stdin)["widgets"]]
assert "Total: 3" not in texts, "the total is odd"
"""


def test_a_check_judges_each_state(guidart):
    (guidart.folder / "check.py").write_text(CHECK)
    guidart.configure('checks = ["/usr/bin/python3 check.py"]\n[[ignore]]\nproperty = "text"')
    ((_, events, differences),) = guidart.compare(panel(), panel("bug"), "--length", "2").findings
    assert events == ["click Add", "click Double"]
    assert "AssertionError: the total is odd" in differences[0][0]

    (guidart.folder / "check.py").write_text("import nothing_of_the_kind")
    assert "ModuleNotFoundError" in guidart("record", panel(), status=2).err
    (guidart.folder / "check.py").unlink()
    assert "gave no verdict" in guidart("run", panel(), status=3).err
