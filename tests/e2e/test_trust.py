"""Noise raises no finding, an intended change costs one command, and limits hold."""

import shutil

from conftest import panel

CHANGED = panel("renamed", "moved", "new-dialog", "bug", "version-2")


def ids_by_subject(result):
    return {found["differences"][0]["widget"]: found["id"] for found in result.json["findings"]}


def test_three_findings_and_the_bug_stays_after_accepting_two(guidart):
    result = guidart.compare(panel(), CHANGED, "--length", "2")
    bug = (
        "changed",
        ["click Add", "click Double"],
        [('label "Total: 2"', "text", "Total: 2", "Total: 3")],
    )
    assert sorted(result.findings) == [
        ("changed", [], [("Add", "label", "Add", "Increase")]),
        ("changed", [], [("Tools > Tips", "present", "no", "yes")]),
        bug,
    ]
    assert result.json["tests"]["blocked"] == 0
    notes = "\n".join(result.json["notes"])
    assert "File > Reset moved to Tools > Reset" in notes and "another version" in notes
    assert result.json["new_events"][0] == "click Tools > Tips"

    ids = ids_by_subject(result)
    guidart("accept", ids["Add"], ids["Tools > Tips"], status=0)
    assert guidart("run", CHANGED, "--json", status=1).findings == [bug]


def test_accepting_everything_records_the_new_events(guidart):
    before = guidart.compare(panel(), panel("new-dialog")).json["tests"]["total"]
    guidart("accept", "--all", status=0)
    after = guidart("run", panel("new-dialog"), "--json", status=0).json
    assert (after["tests"]["passed"], after["new_events"]) == (before + 5, [])


def test_accept_all_takes_no_crash(guidart):
    guidart.compare(panel(), panel("crash-at-start"))
    assert guidart("accept", "--all", "--json", status=0).json["accepted"] == []
    guidart("report", status=1)


def test_accepting_from_a_folder_that_was_downloaded(guidart, tmp_path):
    guidart("record", panel(), "--length", "1", status=0)
    shutil.copytree(guidart.folder / ".guidart", tmp_path / "ci")
    shutil.copy(panel().strip("'"), tmp_path / "ci/panel")
    guidart("run", f"{tmp_path}/ci/panel renamed", "--dir", tmp_path / "ci", status=1)
    (tmp_path / "ci/panel").unlink()
    guidart("accept", "--all", "--from", tmp_path / "ci", status=0)
    guidart("run", panel("renamed"), status=0)


def test_review_takes_one_key_for_each_finding(guidart):
    guidart.configure("# Mine.\r\n[suite]\r\nlength_3 = 0")
    result = guidart.compare(panel(), CHANGED, "--seed", "1")
    first, second, bug = [finding["id"] for finding in result.json["findings"]]
    review = guidart("review", "--json", keys="a?ir", status=0).json
    assert (review["accepted"], review["open"]) == ([first], [bug])
    assert (guidart.folder / "guidart.toml").read_bytes().startswith(b"# Mine.\r\n")
    assert second not in guidart("report", status=1).out


def test_noise_is_no_finding_and_hides_none(guidart, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    copy = shutil.copy(panel().strip("'"), tmp_path / "elsewhere/renamed-panel")
    guidart("record", panel("noisy"), "--length", "2", "--sample", "10", status=0)
    guidart.environment.update(TZ="Asia/Tokyo", LANG="de_DE.UTF-8", LC_ALL="POSIX")
    same = guidart("run", f"{copy} noisy", "--json", status=0).json
    assert same["tests"]["passed"] == same["tests"]["total"]
    assert "Saved 3 files to /… at 2024-05-15 10:20" in [mask["pattern"] for mask in same["masks"]]

    for fault, actual in [("miscount", "Saved 4 files"), ("late-bug", "Lost")]:
        ((_, events, differences),) = guidart("run", panel("noisy", fault), "--json").findings
        assert events == ["click Save"] and differences[0][3].startswith(actual)


def test_excesses_are_bounded_and_reported(guidart):
    guidart.configure('[deadlines]\nstep = "1s"')
    model = guidart("rip", panel("flood", "windows", "rows"), "--json", status=0).json
    assert [problem["events"] for problem in model["known_problems"]] == [["click Flood"]]
    reasons = " ".join(entry["reason"] for entry in model["unexplored"])
    assert "first 500 rows" in reasons and "another copy of a window" in reasons
    assert (guidart.folder / ".guidart/model.db").stat().st_size < 200_000
