"""Fault seeding, on a small GTK application in C and on a page."""

import csv
import difflib
import json
import subprocess

import pytest
from conftest import BUILD, ROOT

TALLY = """#include <gtk/gtk.h>

static GtkWidget *total, *hidden;
static int count;

static void add(void) {
  count += 1;
  gtk_label_set_text(GTK_LABEL(total), g_strdup_printf("Total %d", count));
  gtk_label_set_text(GTK_LABEL(hidden), "used");
}

static void clear(GtkButton *button) {
  if (count > 0) {
    gtk_button_set_label(button, "Cleared");
  }
  count = 0;
}

void never(void) { count = 7; }

static GtkWidget *put(GtkWidget *box, GtkWidget *widget) {
  gtk_container_add(GTK_CONTAINER(box), widget);
  return widget;
}

int main(void) {
  gtk_init(NULL, NULL);
  GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  GtkWidget *box = put(window, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  total = put(box, gtk_label_new("Total"));
  hidden = put(gtk_window_new(GTK_WINDOW_TOPLEVEL), gtk_label_new("unused"));
  g_signal_connect(put(box, gtk_button_new_with_label("Add")), "clicked", add, NULL);
  g_signal_connect(put(box, gtk_button_new_with_label("Clear")), "clicked", (GCallback)clear, NULL);
  gtk_widget_show_all(window);
  gtk_main();
}
"""
RECIPE = """cmake_minimum_required(VERSION 3.22)
project(tally C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(PkgConfig)
pkg_check_modules(gtk REQUIRED IMPORTED_TARGET gtk+-3.0)
add_executable(tally tally.c)
target_link_libraries(tally PkgConfig::gtk)
"""


@pytest.fixture
def tally(guidart):
    (guidart.folder / "tally.c").write_text(TALLY)
    (guidart.folder / "CMakeLists.txt").write_text(RECIPE)
    for command in [["cmake", "-B", "build", "-G", "Ninja"], ["ninja", "-C", "build"]]:
        subprocess.run(command, cwd=guidart.folder, check=True, capture_output=True)
    guidart.configure('command = "build/tally"\navoid = ["close", "press"]')
    return guidart


def own_files(guidart):
    files = [*guidart.folder.glob("*.*"), *guidart.folder.glob("build/**/*")]
    return {file: (file.stat().st_mtime_ns, file.read_bytes()) for file in files if file.is_file()}


def write_patch(guidart, name, file, text, sound, faulty):
    assert sound in text
    lines = [version.splitlines(True) for version in (text, text.replace(sound, faulty))]
    (guidart.folder / "faults").mkdir(exist_ok=True)
    patch = guidart.folder / "faults" / f"{name}.patch"
    patch.write_text("".join(difflib.unified_diff(*lines, f"a/{file}", f"b/{file}")))
    return patch


def test_each_oracle_finds_its_own(tally):
    for name, change in {
        "crash": ("count = 0;", "*(volatile int *)0 = 0;"),
        "label": ("count += 1", "count += 2"),
        "button": ('"Cleared"', '"<script>"'),
        "hidden": ('"used"', '"gone"'),
        "harmless": ("count > 0", "count >= 1"),
        "unreached": ("count = 7", "count = 8"),
        "spacing": ("VERTICAL, 2", "VERTICAL, 30"),
        "broken": ("count += 1", "count += "),
    }.items():
        write_patch(tally, name, "tally.c", TALLY, *change)
    before = own_files(tally)
    flags = ["--patches", "faults", "--length", "2", "--screens", "--json"]
    study = tally("study", *flags, status=0).json
    assert own_files(tally) == before

    faults = {fault["place"].removesuffix(".patch"): fault for fault in study["faults"]}
    assert {
        name: (fault["result"], "".join(key[1] for key, n in fault["found_by"].items() if n))
        for name, fault in faults.items()
    } == {
        "crash": ("crashed", "12345"),
        "label": ("changed", "2345"),
        "button": ("changed", "12345"),
        "hidden": ("changed", "45"),
        "harmless": ("survived", ""),
        "unreached": ("survived", ""),
        "spacing": ("missed", ""),
        "broken": ("discarded: it does not compile", ""),
    }
    ran = [faults[name]["tests_run"] for name in ("unreached", "button", "label", "spacing")]
    assert ran == [0, 1, 4, 7] and study["noticeable"] == {"seeded": 4, "found": 3}
    assert faults["spacing"]["screen"] == "rearranged"
    assert [function["function"] for function in study["unreached"]] == ["never"]
    space = [study["costs"]["recorded"][f"L{level}"]["bytes"] for level in range(1, 6)]
    assert space[0] < space[1] == space[2] < space[3] > space[4]

    report = tally.folder / ".guidart/report"
    rows = list(csv.DictReader((report / "study/matrix.csv").open(newline="")))
    cells = {row["steps"]: row[f"fault {faults['button']['id']}"] for row in rows}
    assert cells["click Add; click Clear"] == "L1 L2 L3 L4 L5" and cells["click Add"] == ""
    command = ["node", ROOT / "bench/visit_board.js", report, "Add"]
    visit = json.loads(subprocess.check_output(command))
    assert visit["troubles"] == [] and "study.html" in tally.page()
    assert "+  if (count >= 1) {" in visit["pages"]["study narrow"]["text"]
    assert (report / f"study/{faults['spacing']['id']}-faulty.png").exists()


def test_the_time_of_a_build_is_no_difference_on_the_screen(tally):
    dated = TALLY.replace('gtk_label_new("Total")', "gtk_label_new(date())").replace(
        "int main",
        "#include <sys/stat.h>\nstatic char *date(void) { struct stat file; stat(__FILE__, &file);"
        ' return g_strdup_printf("%ld", file.st_mtim.tv_nsec); }\nint main',
    )
    (tally.folder / "tally.c").write_text(dated)
    write_patch(tally, "harmless", "tally.c", dated, "static int count;", "static int count = 0;")
    study = tally("study", "--patches", "faults", "--length", "1", "--screens", "--json").json
    assert [(fault["result"], fault["screen"]) for fault in study["faults"]] == [
        ("survived", "same")
    ]


def test_shards_and_a_resumed_study_equal_the_whole(tally):
    flags = ["--faults", "6", "--seed", "3", "--length", "2", "--json"]

    def results(study):
        return sorted((f["diff"], f["result"], f["tests_run"]) for f in study["faults"])

    whole = tally("study", *flags, status=0).json
    assert whole["seeded"] == 6 and whole["found"] > 0
    assert not any("+void never" in fault["diff"] for fault in whole["faults"])
    again = tally("study", *flags, "--budget", "1s", status=0)
    assert again.json == whole and "Running" not in again.err

    for shard in "12":
        tally("study", *flags, "--shard", f"{shard}/2", "--dir", f"shard{shard}", status=0)
    assert "shard 2/2 is missing" in tally("merge", "shard1", "--dir", "all", status=3).err
    merged = tally("merge", "shard1", "shard2", "--dir", "all", "--json", status=0).json
    assert results(merged) == results(whole)

    (tally.folder / "tally.c").write_text(TALLY.replace("Total %d", "Sum %d"))
    assert "passes all tests" in tally("study", *flags, status=1).err


PAGE = """<p id="total">0</p><button id="add">Add</button>
<script>
add.onclick = () => {
  total.textContent = +total.textContent + 1;
};
</script>
"""


def test_patches_of_a_page(guidart):
    (guidart.folder / "index.html").write_text(PAGE)
    patch = write_patch(guidart, "two", "index.html", PAGE, "+ 1", "+ 2")
    patch.write_bytes(b"\xef\xbb\xbf" + patch.read_bytes().replace(b"\n", b"\r\n"))
    flags = ["study", "index.html", "--length", "1", "--json"]
    assert "compile_commands.json" in guidart(*flags, status=2).err
    assert guidart(*flags, "--patches", "faults", status=0).json["found"] == 1

    write_patch(guidart, "stale", "index.html", PAGE.replace("+ 1", "+ 5"), "+ 5", "+ 6")
    assert "stale.patch does not apply" in guidart(*flags, "--patches", "faults", status=2).err
    assert (guidart.folder / "index.html").read_text() == PAGE


CLASSES = """#define TWICE(x) ((x) + (x) + 3)
enum Side { left, right };
struct Box {
  int width, height;
  void set_width(int);
  void set_height(int);
  void put(Side, const char *, bool);
};
int area(int, int);
int change(Box box, int low, int high) {
  if (low < high && high)
    box.set_width(box.height);
  box.put(left, "name", true);
  return area(TWICE(low * 4), high | 1);
}
"""


def test_the_seeder_knows_the_twelve_classes(tmp_path):
    (tmp_path / "a.cpp").write_text(CLASSES)
    unit = {"directory": str(tmp_path), "file": "a.cpp", "command": "g++ -c a.cpp -o a.o"}
    (tmp_path / "compile_commands.json").write_text(json.dumps([unit]))
    subprocess.run([BUILD / "lib/guidart/seeder", ".", tmp_path / "out"], cwd=tmp_path, check=True)
    found = {}
    for place in json.loads((tmp_path / "out").read_text())["opportunities"]:
        text = CLASSES[place["begin"]:place["end"]]
        found.setdefault(place["kind"] + 1, set()).add(f"{text} → {place['replacements'][0]}")
    assert found == {
        1: {"< → >"},
        2: {"low < high && high → !(low < high && high)"},
        3: {"* → +"},
        4: {"&& → ||"},
        5: {"true → false"},
        6: {"set_width → set_height"},
        7: {"height → width", "left → right"},
        8: {"| → &"},
        9: {"low → high", "high → low"},
        10: {"4 → 5", "1 → 2"},
        11: {"TWICE(low * 4), high | 1 → high | 1, TWICE(low * 4)"},
        12: {'"name" → "nameX"'},
    }
