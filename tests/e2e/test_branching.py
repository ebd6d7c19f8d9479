"""A branch gives the answer of a fresh start, or the test gets a fresh start."""

import pytest
from conftest import APPS, SCRIPTS

CHECKS = "a sample checks the branches"


def sharer(*words):
    return " ".join([f"'{APPS}/sharer'", *words])


def fresh_then_branched(guidart, *buttons):
    """Runs in branches against a baseline that only fresh starts have made."""
    (guidart.folder / "given.txt").write_text("given")
    guidart("record", sharer(*buttons), "--length", "2", "--fresh", status=0)
    run = guidart("run", sharer(*buttons), "--json", status=0).json
    assert run["tests"]["passed"] == run["branched"] + sum(run["fresh"].values())
    assert (run["masked"], run["flaky"]) == (0, [])
    return run


@pytest.mark.parametrize(
    "buttons",
    ["settings new-file delete", "offset mapped watched", "clipboard child bus"],
)
def test_a_branch_leaves_nothing_to_its_siblings(guidart, buttons):
    run = fresh_then_branched(guidart, *buttons.split())
    assert list(run["fresh"]) == [CHECKS] and run["branched"] > 10


def test_what_cannot_be_undone_costs_a_launch(guidart):
    run = fresh_then_branched(guidart, "old-file", "nameless", "memory", "socket")
    assert set(run["fresh"]) == {
        CHECKS,
        "the test before changed files in a way that cannot be undone",
        "the test before changed a file that is kept open or watched",
        "the test before changed shared memory",
        "the test before used or closed a connection",
    }


def test_threads_work_in_a_branch_and_their_faults_are_found(guidart):
    threads = ["worker", "pool", "poller", "join"]
    assert list(fresh_then_branched(guidart, *threads)["fresh"]) == [CHECKS]
    result = guidart("run", sharer(*threads, "bug"), "--json", status=1)
    assert result.json["tests"]["passed"] == 2, "only the start and closing use no thread"
    assert result.json["branched"] > 10


def test_a_forks_own_crash_or_result_is_no_finding(guidart):
    run = fresh_then_branched(guidart, "pid", "fork-crash", "clipboard")
    assert run["fresh"]["an event crashed in a branch"] > 0
    assert run["fresh"]["an event gave another result in a branch"] > 0


def test_one_baseline_serves_both_ways(guidart):
    app = sharer("pid", "settings", "worker")
    assert guidart("record", app, "--length", "2", "--json", status=0).json["masks"] == []
    assert guidart("run", app, "--fresh", "--json", status=0).json["fresh"] == {
        "--fresh was given": 17
    }
    summary = guidart("run", app, status=0).out
    assert "tests branched" in summary and "because an event gave another result" in summary


@pytest.mark.parametrize("trait", ["needs-x", "crash-offscreen needs-x"])
def test_an_application_that_needs_the_display_is_recorded_on_it(guidart, trait):
    result = guidart.compare(sharer(trait), sharer(trait, "bug"))
    assert result.findings == [("changed", ["click needs-x"], [("status", "text", "42", "41")])]
    assert result.json["branched"] == 0
    assert "needs a display" in "".join(result.json["fresh"])


def test_a_crash_that_only_the_display_shows_is_found(guidart):
    result = guidart.compare(sharer("clipboard"), sharer("clipboard", "crash-on-x"))
    assert result.findings == [("crashed", [], [])]
    assert "on an X display" in result.json["findings"][0]["detail"]
    assert result.json["tests"]["crashed"] == 1
    assert "on an X display" in guidart("replay", result.json["findings"][0]["id"], status=1).out


def test_an_application_with_a_service_is_not_branched(guidart):
    guidart.configure('[[services]]\ncommand = "sleep 1000"')
    run = guidart.compare(sharer("clipboard"), sharer("clipboard"), status=0).json
    assert run["branched"] == 0 and "other processes or services" in "".join(run["fresh"])


def test_gtk_branches_with_its_display(guidart):
    app = f"/usr/bin/python3 '{SCRIPTS}/counter_pygobject.py' 1"
    guidart("record", app, "--length", "3", "--fresh", status=0)
    run = guidart("run", app, "--json", status=0).json
    assert list(run["fresh"]) == [CHECKS] and run["branched"] > 0
