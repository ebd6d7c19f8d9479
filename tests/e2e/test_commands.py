"""Each command's output, and what it says when it cannot do its job."""

import subprocess

import pytest
from conftest import panel, wait_until


def test_init_rip_plan_record_run(guidart):
    guidart("init", panel(), status=0)
    assert "exists already" in guidart("init", panel(), status=2).err
    counts = guidart("rip", "--json", status=0).json
    assert (counts["windows"], counts["widgets"], counts["events"]) == (1, 10, 8)
    exports = {path.name for path in (guidart.folder / ".guidart/model").iterdir()}
    assert exports == {f"{a}.{b}" for a in ("model", "efg", "eig") for b in ("json", "dot", "svg")}

    parts = guidart("plan", "--json", "--sample", "5", status=0).json["parts"]
    sequences = [(part["exist"], part["chosen"]) for part in parts if "sequences" in part["name"]]
    assert sequences == [(6, 6), (4 * 6, 5), (4 * 4 * 6, 5)]
    assert guidart("record", "--json", "--sample", "5", status=0).json["tests"] == 17
    assert "17 tests: 17 passed" in guidart("run", status=0).out

    failed = guidart("run", panel("renamed"), "--json", "--max-failures", "1", "-j", "1", status=1)
    assert failed.json["left_out"] == {"past --max-failures": 16}
    assert guidart("run", "--last-failed", "--json", status=0).json["tests"]["passed"] == 1


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        (["record", "./missing"], 2, "program not found: ./missing"),
        (["record"], 2, "guidart init APP"),
        (["record", "true"], 3, "opens no window"),
        (["record", panel("no-window")], 3, "opens no window"),
        (["record", panel("crash-at-start")], 3, "does not start: killed by SIGSEGV"),
        (["run", panel()], 3, "guidart record APP"),
        (["plan"], 3, "guidart rip APP"),
        (["run", "--oracle", "L7"], 2, "not one of L1"),
        (["run", "--budget", "soon"], 2, "not a time"),
        (["record", "--length", "99"], 2, "from 1 to 8"),
        (["recrod"], 2, "Did you mean record?"),
        (["record", "./app", "--no-splash"], 2, "put it in quotes"),
        (["record", "./app | tee log"], 2, "put them in a script"),
    ],
)
def test_one_clear_message(guidart, arguments, status, message):
    result = guidart(*arguments, "--json", status=status)
    assert message in result.err and result.err.count("error:") == 1
    assert result.json["error"]


def test_a_machine_without_bubblewrap_is_refused(guidart):
    guidart.environment["PATH"] = "/nonexistent"
    assert "apt-get install bubblewrap" in guidart("record", panel(), status=3).err


def test_headed_shows_the_steps_on_the_users_display(guidart):
    finding = guidart.compare(panel(), panel("renamed")).json["findings"][0]["id"]
    guidart.environment.pop("DISPLAY", None)
    assert "needs a display" in guidart("replay", finding, "--headed", status=2).err
    server = ["Xvfb", "-displayfd", "1", "-noreset"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as display:
        try:
            guidart.environment["DISPLAY"] = ":" + display.stdout.readline().strip()
            with guidart.start("replay", finding, "--headed") as replay:
                listing = ["xwininfo", "-root", "-tree", "-display", guidart.environment["DISPLAY"]]
                wait_until(lambda: b'"0. start"' in subprocess.check_output(listing))
                assert replay.wait() == 1
        finally:
            display.terminate()
