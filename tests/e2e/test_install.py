"""guidart as a package installs it."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from conftest import APPS, BUILD, GUIDART, ROOT, Project


@pytest.fixture
def open_folder():
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o777)
        yield Path(name)


def test_the_package_works_by_itself_for_any_user(open_folder):
    subprocess.run(["cpack", "--config", BUILD / "CPackConfig.cmake"], cwd=open_folder, check=True)
    (package,) = open_folder.glob("guidart_*.deb")
    depends = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    assert "libsqlite3" in depends and not re.search("qt|gtk|jre|java", depends)
    subprocess.run(["dpkg-deb", "--extract", package, open_folder / "root"], check=True)

    guidart = Project(open_folder)
    nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    guidart.prefix = [*(nobody if os.geteuid() == 0 else []), open_folder / "root/usr/bin/guidart"]
    shutil.copy(APPS / "panel", open_folder)
    assert guidart("doctor", "--json", status=0).json["warnings"] == []
    assert len(guidart.compare("./panel", "./panel renamed").findings) == 1


def completions(*words):
    script = (
        f'source "{ROOT}/packaging/completion.bash"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
        '_guidart; echo "${COMPREPLY[@]}"'
    )
    return subprocess.check_output(["bash", "-c", script, "-", GUIDART, *words], text=True).split()


def test_completion_and_the_man_page_know_every_command():
    assert completions("rec") == ["record"]
    assert completions("--dir", "x", "run", "--sh") == ["--shard"]
    assert completions("run", "./ed") == []
    manual = (ROOT / "packaging/guidart.1").read_text().partition(".SH COMMANDS")[2]
    assert sorted(re.findall(r"^\.TP\n\.BI? ([a-z]+)", manual, re.MULTILINE)) == completions("")
