"""Code coverage of C, Java and the web."""

import json
import subprocess
from xml.etree import ElementTree

from conftest import ROOT
from third_party import build_l3afpad, build_notepad, copy_l3afpad


def lcov_lines(guidart):
    """Whether each line was reached, by its file and number."""
    lines = {}
    for record in (guidart.folder / ".guidart/report/lcov.info").read_text().splitlines():
        kind, _, rest = record.partition(":")
        if kind == "SF":
            file = rest.rpartition("/")[2]
        elif kind == "DA":
            lines[file, int(rest.split(",")[0])] = rest.split(",")[1] != "0"
    return lines


def line_of(file, text):
    return next(i for i, line in enumerate(file.read_text().splitlines(), 1) if text in line)


def steps_reaching(guidart, name, text):
    place = f"{name}:{line_of(guidart.folder / name, text)}"
    return guidart("coverage", place, "--json", status=0).json["steps"]


def test_l3afpad_agrees_with_gcovr(guidart):
    source = copy_l3afpad(guidart.folder / "src")
    build_l3afpad(source, source / "l3afpad", "--coverage")
    guidart.configure('command = "src/l3afpad"\navoid = ["fill ", "press ", "Font", "Replace"]')
    guidart("record", "--length", "1", status=0)
    result = guidart("run", "--coverage", "--json", status=0).json
    assert result["branched"] > 0 and not list(source.glob("*.gcda"))

    command = ["gcovr", "--root", ".", ".guidart/gcov", "--json", "-"]
    files = json.loads(subprocess.check_output(command, cwd=guidart.folder))["files"]
    theirs = {
        (file["file"].rpartition("/")[2], line["line_number"]): line["count"] > 0
        for file in files
        for line in file["lines"]
        if not line["gcovr/noncode"]
    }
    assert lcov_lines(guidart) == theirs and 500 < sum(theirs.values()) < len(theirs)
    cobertura = ElementTree.parse(guidart.folder / ".guidart/report/cobertura.xml").getroot()
    assert int(cobertura.get("lines-covered")) == sum(theirs.values())
    assert "on_search_replace" in (guidart.folder / ".guidart/report/coverage.html").read_text()

    wrap = "state ? GTK_WRAP_WORD : GTK_WRAP_NONE"
    steps = steps_reaching(guidart, "src/callback.c", "gtk_text_view_set_wrap_mode")
    assert steps == ["click Options > Word Wrap"]
    text = (source / "callback.c").read_text()
    guidart.commit("Start", {"src/callback.c": text})
    (source / "callback.c").write_text(text.replace(wrap, "GTK_WRAP_NONE"))
    build_l3afpad(source, source / "l3afpad")
    first = ["--changed-since", "HEAD", "--max-failures", "1", "-j", "1", "--json"]
    tests = guidart("run", *first, status=1).json["tests"]
    assert (tests["changed"], tests["passed"]) in [(1, 0), (1, 1)]


def test_notepad_with_jacoco(guidart):
    app = build_notepad(guidart.folder / "src")
    guidart.configure('avoid = ["File >", "Debug >", "tool bar", "press ", "fill ", "Redo"]')
    result = guidart.compare(app, app, "--length", "1", "--coverage", status=0).json
    assert 0 < result["coverage"]["branches"]["covered"] < result["coverage"]["branches"]["total"]
    (steps,) = steps_reaching(guidart, "src/Notepad.java", "undo.undo();")
    assert "click Edit > Undo" in steps
    assert steps_reaching(guidart, "src/Notepad.java", "undo.redo();") == []


COUNTER = """let total: number = 0;
document.getElementById('add')!.onclick = function onAdd() {
  total += 1;
  if (total > 5) {
    total = 0;
  }
  document.getElementById('total')!.textContent = `é ${total}`;
};
"""
PAGE = """<meta charset="utf-8"><p id="total">0</p><button id="add">Add</button>
<button id="own">Own</button><script src="counter.js"></script>
<script>
own.onclick = () => {
  own.textContent = 'Done';
};
</script>"""


def test_a_page_with_a_source_map(guidart):
    (guidart.folder / "counter.ts").write_text(COUNTER)
    compiler = [ROOT / "node_modules/.bin/tsc", "counter.ts", "--sourceMap", "--outDir", "dist"]
    subprocess.run([*compiler, "--noCheck"], cwd=guidart.folder, check=True)
    (guidart.folder / "dist/index.html").write_text(PAGE)
    guidart.compare("dist", "dist", "--length", "1", "--coverage", status=0)
    reached = [lcov_lines(guidart)["counter.ts", line] for line in (1, 3, 4, 5, 7)]
    assert reached == [True, True, True, False, True]
    assert steps_reaching(guidart, "counter.ts", "total += 1") == ["click Add"]
    assert steps_reaching(guidart, "dist/index.html", "Done") == ["click Own"]
