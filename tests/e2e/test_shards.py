"""Recording and running on several machines."""

import shutil

from conftest import panel

SUITE = ["--length", "2"]


def outcome(result):
    return {key: result.json[key] for key in ["tests", "findings", "coverage", "new_events"]}


def test_merged_shards_equal_one_machine(guidart):
    faulty = panel("bug", "new-dialog")
    whole = guidart.compare(panel(), faulty, *SUITE, "--dir", "whole")
    for number in "12":
        guidart("record", panel(), *SUITE, "--shard", number + "/2", "--dir", number, status=0)
    guidart("merge", "2", "1", status=0)

    schedulers = {
        "a": {"CI_NODE_INDEX": "1", "CI_NODE_TOTAL": "3"},
        "b": {"SLURM_ARRAY_TASK_ID": "1", "SLURM_ARRAY_TASK_COUNT": "3"},
        "c": {"JOB_COMPLETION_INDEX": "2", "JOB_COMPLETIONS": "3"},
    }
    plain = guidart.environment
    for name, variables in schedulers.items():
        (guidart.folder / name).mkdir()
        shutil.copy(guidart.folder / ".guidart/baseline.db", guidart.folder / name)
        guidart.environment = plain | variables
        assert guidart("run", faulty, "--dir", name, "--json").json["tests"]["not_run"] > 0
    guidart.environment = plain
    merged = guidart("merge", "a", "b", "c", "--json", status=1)
    assert str(outcome(merged)) == str(outcome(whole)).replace(" --dir whole", "")

    assert "this shard is missing: 2/3" in guidart("merge", "a", "c", status=3).err
    assert "are both shard 1/3" in guidart("merge", "a", "b", "c", "a", status=3).err
    assert "a recording, and others a run" in guidart("merge", "1", "a", status=3).err
    guidart("run", faulty, "--dir", "c", "--shard", "3/4")
    assert "shards of 3 and of 4" in guidart("merge", "a", "b", "c", status=3).err
    guidart("run", faulty, "--dir", "c", "--shard", "3/3", "--length", "1")
    assert "different suites" in guidart("merge", "a", "b", "c", status=3).err
    guidart("run", faulty.replace("panel'", "panel-asan'"), "--dir", "c", "--shard", "3/3")
    assert "different builds" in guidart("merge", "a", "b", "c", status=3).err
    guidart("run", faulty, "--dir", "whole", "--shard", "3/3")
    assert "baseline" in guidart("merge", "a", "b", "whole", status=3).err
    assert outcome(guidart("report", "--json", status=1)) == outcome(merged)
