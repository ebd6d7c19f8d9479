"""The nightly cycle, its mail and its schedule."""

import subprocess

import pytest
from conftest import ROOT, SCRIPTS, wait_until
from mail_server import PASSWORD, USER, MailServer

BUILD_NOTES = "g++ $CXXFLAGS -fPIC notes.cpp -o notes $(pkg-config --cflags --libs Qt5Widgets)"
COUNTER = (SCRIPTS / "counter_pyqt.py").read_text()
COUNTER_SETTINGS = 'command = "/usr/bin/python3 counter.py 1"\n[nightly]\ncoverage = false\n'


@pytest.fixture
def post(guidart, tmp_path):
    server = MailServer(tmp_path)
    server.controller.start()
    guidart.environment["GUIDART_SMTP_PASSWORD"] = PASSWORD
    server.settings = f"""
[mail]
to = ["team@example.org"]
server = "{server.url}"
user = "{USER}"
authority = "{server.authority}"
"""
    yield server
    server.controller.stop()


def texts_of(mail):
    return [mail.get_body([kind]).get_content() for kind in ("plain", "html")]


def test_three_nights(guidart, post):
    sound = (ROOT / "examples/notes/notes.cpp").read_text()
    guidart.configure(
        f'command = "./notes"\n[suite]\nlength_3 = 0\n[nightly]\nbuild = "{BUILD_NOTES}"\n'
        f'smoke = "test -x notes"\npublish = "../site"\n{post.settings}'
    )
    guidart.commit("Start", {"notes.cpp": sound})
    first = guidart("nightly", "--json", status=0).json
    assert 30 < first["coverage"]["lines"]["covered"] <= first["coverage"]["lines"]["total"]

    bad = guidart.commit("Count faster", {"notes.cpp": sound.replace("? 0 : 1)", "? 0 : 2)")})
    (guidart.folder / "notes.cpp").write_text("an edit that is not committed")
    second = guidart("nightly", "--json", status=1)
    assert second.findings[0][2][0][2:] == ("Words: 2", "Words: 3")
    assert second.json["commits"] == [f"{bad} Count faster (Tester)"]
    assert (guidart.folder / "notes.cpp").read_text() == "an edit that is not committed"
    site = guidart.folder / "../site"
    assert f"{bad} Count faster" in (site / "index.html").read_text()

    guidart.commit("Count right again", {"notes.cpp": sound})
    guidart("nightly", status=0)
    assert "1 finding gone" in (site / "index.html").read_text()
    runs = (site / "history.html").read_text().split("<tr>")[2:]
    assert [('tag bad' in run, "Count faster" in run.partition("</td>")[0]) for run in runs] == [
        (False, False),
        (True, True),
        (False, False),
    ]
    assert ["Words: 3" in mail["Subject"] for mail in post.mails] == [False, True, False]
    for text in texts_of(post.mails[1]):
        assert f"{bad} Count faster" in text and "Code coverage" in text
        assert "the smoke command succeeded" in text


def test_failures_are_mailed_and_the_password_is_kept_from_the_build(guidart, post):
    build = 'build = "echo [$GUIDART_SMTP_PASSWORD] no rule; test ! -e broken"\n'
    guidart.configure(COUNTER_SETTINGS + build + 'smoke = "echo 2 failed; false"' + post.settings)
    guidart.commit("Start", {"counter.py": COUNTER})
    result = guidart("nightly", "--json", status=1)
    assert [events for _, events, _ in result.findings] == [["smoke command"]]
    assert result.json["tests"]["passed"] > 0 and "2 failed" in texts_of(post.mails[0])[0]

    guidart.commit("Break the build", {"broken": ""})
    assert guidart("nightly", "--json", status=1).findings == [("crashed", ["build"], [])]
    assert "[] no rule" in texts_of(post.mails[1])[0] and "[] no rule" in guidart.page()


def test_an_applications_text_stays_text_in_the_mail(guidart, post):
    guidart.configure(COUNTER_SETTINGS + post.settings)
    guidart.commit("Start", {"counter.py": COUNTER})
    guidart("nightly", status=0)
    label = r'"<script>é\r\nBcc: x@example.org\r\n.\r\n\x01\udcff"'
    counter = COUNTER.replace("window.show", f"window.setWindowTitle({label})\nwindow.show")
    guidart.commit("<b>Bold</b> \x1b[2J", {"counter.py": counter})
    guidart("nightly", status=1)
    mail = post.mails[1]
    assert "<script>é" in mail["Subject"] and mail["Bcc"] is None and not mail.defects
    plain, html = texts_of(mail)
    assert "<script>é" in plain and "&lt;script&gt;é" in html and "<b>Bold" not in html
    assert not {"\x01", "\x1b"} & set(plain + html)


@pytest.mark.parametrize("fault", ["certificate", "password"])
def test_a_failed_send_is_reported_and_loses_nothing(guidart, post, fault):
    trust = "# authority =" if fault == "certificate" else "authority ="
    guidart.configure(COUNTER_SETTINGS + post.settings.replace("authority =", trust))
    guidart.environment["GUIDART_SMTP_PASSWORD"] += "?" if fault == "password" else ""
    guidart.commit("Start", {"counter.py": COUNTER})
    result = guidart("nightly", "--json", status=3)
    assert "the mail was not sent" in result.err and post.mails == []
    assert result.json["tests"]["passed"] > 0 and "the mail was not sent" in guidart.page()


def test_new_events_become_a_candidate_that_accept_takes(guidart):
    guidart.configure(COUNTER_SETTINGS)
    guidart.commit("Start", {"counter.py": COUNTER})
    before = guidart("nightly", "--json", status=0).json["tests"]["total"]
    more = COUNTER.replace("window.show", 'layout.addWidget(QPushButton("More"))\nwindow.show')
    guidart.commit("Add a button", {"counter.py": more})
    assert guidart("nightly", "--json", status=1).json["new_events"] == ["click More"]
    assert "the nightly cycle had recorded" in guidart("accept", "--all", status=0).err
    assert guidart("nightly", "--json", status=0).json["tests"]["passed"] > before


def test_two_nights_cannot_overlap(guidart, tmp_path):
    build = f"touch {tmp_path}/begun; until [ -e {tmp_path}/go ]; do sleep 0.1; done"
    guidart.configure(f'{COUNTER_SETTINGS}build = "{build}"')
    guidart.commit("Start", {"counter.py": COUNTER})
    with guidart.start("nightly") as first:
        wait_until((tmp_path / "begun").exists)
        second = guidart("nightly")
        (tmp_path / "go").touch()
        assert (first.wait(), second.status) == (0, 3)
    assert "another guidart" in second.err


def test_the_schedule_is_installed_only_when_asked(guidart, tmp_path):
    crontab, table = tmp_path / "bin/crontab", tmp_path / "table"
    crontab.parent.mkdir()
    crontab.write_text(f'#!/bin/sh\nif [ "$1" = -l ]; then cat {table}; else cat >{table}; fi\n')
    crontab.chmod(0o755)
    table.write_text("@daily backup\n")
    guidart.environment["PATH"] = f"{crontab.parent}:{guidart.environment['PATH']}"
    guidart.environment["XDG_CONFIG_HOME"] = str(tmp_path / "settings")
    guidart.configure(COUNTER_SETTINGS + 'at = "03:15"')
    line = guidart("schedule", status=0).out
    assert "OnCalendar=*-*-* 03:15" in guidart("schedule", "--systemd", status=0).out
    assert table.read_text() == "@daily backup\n" and not (tmp_path / "settings").exists()

    for _ in range(2):
        guidart("schedule", "--install", status=0)
    assert table.read_text() == "@daily backup\n" + line and line.startswith("15 3 * * * ")
    guidart.commit("Start", {"counter.py": COUNTER})
    subprocess.run(["/bin/sh", "-c", line.split(" ", 5)[5]], cwd="/", env={}, check=True)
    assert "Start" in guidart.page()
