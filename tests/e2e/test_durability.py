"""Nothing that was stored is lost."""

import random
import shutil
import signal
import time

from conftest import GUIDART, ROOT, panel

SMALL = ["--length", "1"]


def findings_against(guidart):
    """Tells the baseline of panel() from that of panel("renamed"). It fails on any third thing."""
    tests = guidart("run", panel(), "--json", "--grep", "Hello", "--dir", "probe")
    assert tests.json["tests"]["total"] == 7, tests.err
    return [differences[0][2] for _, _, differences in tests.findings]


def test_a_kill_at_any_moment_leaves_the_old_baseline_or_the_new(guidart):
    state, saved, probe = (guidart.folder / name for name in (".guidart", "saved", "probe"))
    guidart.compare(panel(), panel("renamed"))
    shutil.copytree(state, saved)
    old = (saved / "baseline.db").read_bytes()
    moments = random.Random(1)
    for command in (["record", panel("renamed"), *SMALL], ["accept", "--all"]):
        outcomes = set()
        duration = None
        for attempt in range(26):
            shutil.rmtree(state)
            shutil.copytree(saved, state)
            began = time.monotonic()
            with guidart.start(*command) as process:
                if duration is None:
                    assert process.wait() == 0
                    duration = time.monotonic() - began
                else:
                    # The end of a command is where the baseline is replaced.
                    time.sleep(duration * (moments.uniform(0.5, 1.1) if attempt > 1 else 0))
                    process.kill()
            if (state / "baseline.db").read_bytes() == old:
                outcomes.add("old")
                continue
            shutil.rmtree(probe, ignore_errors=True)
            shutil.copytree(state, probe)
            assert findings_against(guidart) == ["Increase"]
            outcomes.add("new")
        assert outcomes == {"old", "new"}
        guidart(*command, status=0)


def test_a_full_disk_leaves_the_baseline_whole(guidart):
    guidart.compare(panel(), panel("renamed"))
    baseline = guidart.folder / ".guidart/baseline.db"
    before = baseline.read_bytes()
    # In a mount namespace of its own, the folder is moved to a file system with 16 KiB to spare.
    script = """mkdir -p small && mount -t tmpfs none small && cp .guidart/*.db small &&
        mount -o remount,size=$(($(du -sk small | cut -f1) + 16))k small || exit 9
        "$@" --dir small; status=$?; cp small/*.db .guidart; exit $status"""
    guidart.prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", GUIDART]
    for command in (["record", panel("renamed"), *SMALL], ["accept", "--all"]):
        message = guidart(*command, status=3).err
        assert "baseline" in message and ("disk is full" in message or "No space" in message)
        assert baseline.read_bytes() == before
    guidart.prefix = [GUIDART]
    guidart("accept", "--all", status=0)
    guidart("run", panel("renamed"), status=0)


def test_a_second_command_on_one_folder_is_refused(guidart):
    with guidart.start("record", panel(), *SMALL) as first:
        first.stderr.readline()
        first.send_signal(signal.SIGSTOP)
        refusal = guidart("record", panel(), *SMALL)
        first.send_signal(signal.SIGCONT)
        assert first.wait() == 0
    assert refusal.status == 3 and "another guidart" in refusal.err


def test_files_of_format_1_open_whole(guidart):
    shutil.copytree(ROOT / "tests/fixtures/format-1", guidart.folder / ".guidart")
    result = guidart("report", "--json", status=1)
    assert result.json["tests"]["total"] == result.json["tests"]["changed"] == 43
    assert result.json["masked"] == 2 and result.json["new_events"][0] == "click Tools > Tips"
    assert [events for _, events, _ in result.findings] == [[], [], ["click Add", "click Double"]]
    assert "Earlier runs (1)" in (guidart.folder / ".guidart/report/index.html").read_text()
    # The keys of its widgets and events must also still be those that this guidart gives.
    tests = guidart("run", panel("noisy"), "--json", status=0).json["tests"]
    assert tests["passed"] == 43
