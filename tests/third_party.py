"""Builds applications that others wrote, from their source."""

import shutil
import subprocess
import zipfile
from pathlib import Path

from conftest import BUILD, ROOT

JAVA_DEMOS = Path(shutil.which("java")).resolve().parents[1] / "demo/jfc"


def copy_l3afpad(folder):
    download = BUILD / "sources/l3afpad"
    if not download.exists():
        subprocess.run([ROOT / "scripts/fetch-source", "l3afpad", download], check=True)
    return shutil.copytree(download / "src", folder)


def build_l3afpad(source, program, *more_flags):
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "gtk+-3.0"], text=True)
    names = ["PACKAGE", "PACKAGE_NAME", "PACKAGE_STRING", "PACKAGE_VERSION", "LOCALEDIR", "ICONDIR"]
    defines = [f'-D{name}="l3afpad"' for name in names]
    files = sorted(source.glob("*.c"))
    options = ["-w", "-g", f"-I{source}", *defines, *flags.split(), *more_flags]
    subprocess.run(["gcc", *files, *options, "-o", program], check=True)


def build_notepad(folder, sound="", faulty=""):
    """The JDK's demo, with one piece of its source replaced. Returns its command."""
    with zipfile.ZipFile(JAVA_DEMOS / "Notepad/src.zip") as archive:
        archive.extractall(folder)
    file = folder / "Notepad.java"
    assert sound in file.read_text()
    file.write_text(file.read_text().replace(sound, faulty, 1))
    subprocess.run(["javac", "-nowarn", *folder.glob("*.java")], check=True, capture_output=True)
    return f"java -cp '{folder}' Notepad"
