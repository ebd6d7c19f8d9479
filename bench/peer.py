"""What a test costs with dogtail."""

import json
import random
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

from bare import Cost, desktop, mean


def clicking_tests(junit: Path) -> list[list[list[str]]]:
    """Pairs of the clicks that a run has tested, in a random order, each as the labels to click."""
    names = [case.attrib["name"] for case in ElementTree.parse(junit).iter("testcase")]
    clicks = [
        name.rpartition(" [")[0].removeprefix("click ").removeprefix("tool bar > ").split(" > ")
        for name in names
        if name.startswith("click ") and "; " not in name
    ]
    chance = random.Random(1)
    return [chance.choices(sorted(clicks), k=2) for _ in range(5000)]


def with_descendants(process: int) -> list[int]:
    lists = Path(f"/proc/{process}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    return [process, *(found for child in children for found in with_descendants(child))]


def dogtail_cost(app: str, junit: Path, delays: str, count: int) -> tuple[Cost, int]:
    """The mean of up to `count` tests, with the display server and both buses, and their number."""
    with desktop() as (environment, servers):
        del environment["NO_AT_BRIDGE"]
        environment.update(QT_LINUX_ACCESSIBILITY_ALWAYS_ON="1", USER="tester")
        launcher = ["/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=1"]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(launcher, env=environment, stdout=quiet, stderr=quiet) as bus:
            try:
                time.sleep(1)
                script = Path(__file__).with_name("dogtail_tests.py")
                command = [sys.executable, "-B", str(script), app, delays, str(count)]
                finished = subprocess.run(
                    command + [str(process) for process in [*servers, *with_descendants(bus.pid)]],
                    env=environment,
                    input=json.dumps(clicking_tests(junit)),
                    stdout=subprocess.PIPE,
                    text=True,
                    check=True,
                )
            finally:
                bus.terminate()
    costs = [Cost(*cost) for cost in json.loads(finished.stdout.splitlines()[-1])]
    return mean(costs), len(costs)
