"""The agents find their way into applications however those are started."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from conftest import APPS, SCRIPTS, panel


def executable(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("script", ["counter_pyqt.py", "counter_pygobject.py"])
def test_python(guidart, script):
    command = f"/usr/bin/python3 '{SCRIPTS / script}'"
    assert guidart.compare(f"{command} 1", f"{command} 2").findings == [
        ("changed", ["click Add"], [('label "1"', "text", "1", "2")])
    ]
    crash = guidart("run", f"{command} many", "--json", status=1).json["findings"][0]
    assert (crash["kind"], crash["detail"]) == ("crashed", "uncaught ValueError")


@pytest.mark.parametrize("line", ["exec {}", "{}\necho done", "{} &"])
def test_a_wrapper_script_that_starts_a_program_elsewhere(guidart, tmp_path, line):
    (tmp_path / "elsewhere").mkdir()
    for name in ("notes-old", "notes-new"):
        program = shutil.copy(APPS / "../../examples" / name, tmp_path / "elsewhere")
        executable(guidart.folder / name, f"#!/bin/sh\n{line.format(program)}\n")
    result = guidart.compare("./notes-old", "./notes-new", "--length", "1", "--grep", "Edit")
    assert [(finding["events"], finding["signal"]) for finding in result.json["findings"]] == [
        (["click Edit > Capitalise"], 6)
    ]


def test_a_sanitizers_report_is_a_crash(guidart):
    command = f"'{APPS}/panel-asan' overflow"
    (crash,) = guidart.compare(command, f"{command} bug").json["findings"]
    assert crash["events"] == ["click Overflow"]
    assert crash["detail"] == "AddressSanitizer: heap-buffer-overflow"
    assert "panel.cpp" in crash["backtrace"][0]


def test_a_qt_under_the_home_folder(guidart, tmp_path):
    system = Path("/usr/lib") / sysconfig.get_config_var("MULTIARCH")
    own = tmp_path / "home/Qt"
    (own / "lib").mkdir(parents=True)
    for module in ("Core", "Gui", "Widgets", "XcbQpa", "DBus"):
        shutil.copy(system / f"libQt5{module}.so.5", own / "lib")
    shutil.copytree(system / "qt5/plugins/platforms", own / "plugins/platforms")
    # Its version is changed, to tell it from the system's.
    core = own / "lib/libQt5Core.so.5"
    version = subprocess.check_output(["pkg-config", "--modversion", "Qt5Core"]).strip()
    core.write_bytes(core.read_bytes().replace(b"\0%s\0" % version, b"\0X%s\0" % version[1:]))
    guidart.environment["HOME"] = str(own.parent)
    command = f"LD_LIBRARY_PATH={own}/lib QT_PLUGIN_PATH={own}/plugins {panel()}"
    assert "application: Qt X." in guidart("doctor", command, status=0).out


def test_a_copied_build_that_loads_the_new_builds_library_is_refused(guidart):
    new = guidart.folder / "new"
    new.mkdir()

    def build(number):
        (new / "part.c").write_text(f"int part = {number};")
        subprocess.run(["gcc", "-shared", "-o", new / "libpart.so", new / "part.c"], check=True)

    build(1)
    shutil.copy(APPS / "panel", new)
    shutil.copytree(new, guidart.folder / "old")
    build(2)
    # The same library is found for both builds, as a RUNPATH would have it.
    link = guidart.folder / "libpart.so"
    link.symlink_to(new / "libpart.so")
    load = "LD_PRELOAD=./libpart.so"
    result = guidart("compare", f"{load} old/panel", f"{load} new/panel", status=3)
    assert "has its own" in result.err and "old/libpart.so" in result.err


def test_fixtures_environment_and_services(guidart):
    (guidart.folder / "home").mkdir()
    (guidart.folder / "home/step").write_text("5")
    executable(
        guidart.folder / "app",
        "#!/bin/bash\n"
        "exec 3<>/dev/tcp/127.0.0.1/8123 || exit 9\n"
        f'exec /usr/bin/python3 {SCRIPTS}/counter_pyqt.py "$(cat ~/step)$DIGIT"\n',
    )
    settings = """command = "./app"
fixtures = "home"
mounts = ["{scripts}"]
environment = {{ DIGIT = "{digit}" }}
services = [{{ command = "/usr/bin/python3 -m http.server 8123 -b 127.0.0.1", port = 8123 }}]
"""
    guidart.configure(settings.format(scripts=SCRIPTS, digit=0))
    guidart("record", "--length", "1", status=0)
    guidart.configure(settings.format(scripts=SCRIPTS, digit=1))
    assert guidart("run", "--json", status=1).findings[0][2] == [('label "50"', "text", "50", "51")]


@pytest.mark.parametrize("app", ["featherpad", "galculator", "kcalc", "l3afpad", "mousepad"])
def test_a_real_application_equals_itself(guidart, app):
    result = guidart.compare(app, app, "--length", "1", "--budget", "6s", status=0).json
    assert result["tests"]["passed"] > 0
    assert "the program and its libraries are identical to the baseline's" in result["notes"]
