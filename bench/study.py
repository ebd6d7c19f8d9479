#!/usr/bin/python3
"""Seeds faults in l3afpad and in Qt's textedit example, whose sources it fetches."""

import argparse
import shutil
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from tool import BUILD

EXAMPLES = Path("/usr/lib") / sysconfig.get_config_var("MULTIARCH") / "qt5/examples"

L3AFPAD = """project(l3afpad C)
find_package(PkgConfig)
pkg_check_modules(gtk REQUIRED IMPORTED_TARGET gtk+-3.0)
file(GLOB sources *.c)
add_executable(app ${sources})
foreach(name PACKAGE PACKAGE_NAME PACKAGE_STRING PACKAGE_VERSION LOCALEDIR ICONDIR)
  target_compile_definitions(app PRIVATE ${name}="l3afpad")
endforeach()
target_compile_options(app PRIVATE -w)
target_include_directories(app PRIVATE .)
target_link_libraries(app PkgConfig::gtk)
"""
TEXTEDIT = """project(textedit CXX)
find_package(Qt5 REQUIRED COMPONENTS Widgets PrintSupport)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTORCC ON)
add_executable(app main.cpp textedit.cpp textedit.qrc)
target_precompile_headers(app PRIVATE <QtWidgets>)
target_link_libraries(app Qt5::Widgets Qt5::PrintSupport)
"""
# These controls are Qt's, and each use prints the whole document again.
TEXTEDIT_SETTINGS = """avoid = ["Print Preview > "]
[suite]
windows = 300
"""


def fetch_l3afpad(folder: Path) -> None:
    download = BUILD / "sources/l3afpad"
    if not download.exists():
        script = Path(__file__).resolve().parents[1] / "scripts/fetch-source"
        subprocess.run([script, "l3afpad", download], check=True)
    shutil.copytree(download / "src", folder)


def fetch_textedit(folder: Path) -> None:
    shutil.copytree(EXAMPLES / "widgets/richtext/textedit", folder)
    (folder / "guidart.toml").write_text(TEXTEDIT_SETTINGS)


@dataclass(frozen=True)
class Subject:
    fetch: Callable[[Path], None]
    recipe: str
    faults: int
    # The most tests of each kind with two or more events.
    sample: int


SUBJECTS = {
    "l3afpad": Subject(fetch_l3afpad, L3AFPAD, 60, 310),
    "textedit": Subject(fetch_textedit, TEXTEDIT, 200, 3400),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to guidart.")
    parser.add_argument("app", choices=list(SUBJECTS))
    parser.add_argument("--keep", type=Path, default=BUILD / "studies", help="where it works")
    parser.add_argument("--faults", type=int)
    parser.add_argument("--sample", type=int)
    arguments, flags = parser.parse_known_args()
    subject = SUBJECTS[arguments.app]
    folder = arguments.keep.resolve() / arguments.app
    if not folder.exists():
        subject.fetch(folder)
        recipe = "cmake_minimum_required(VERSION 3.22)\n" + subject.recipe
        (folder / "CMakeLists.txt").write_text(recipe)
        configure = ["cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        subprocess.run(configure, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    faults, sample = arguments.faults or subject.faults, arguments.sample or subject.sample
    sizes = ["--faults", str(faults), "--sample", str(sample)]
    study = [str(BUILD / "guidart"), "study", "build/app", "--screens", *sizes, *flags]
    raise SystemExit(subprocess.run(study, cwd=folder).returncode)


if __name__ == "__main__":
    main()
