"""Job arrays on a real Slurm. scripts/test-slurm gives it a network and processes of its own."""

import json
import os
import socket
import subprocess

import pytest
from conftest import APPS, wait_until

SETTINGS = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge
StateSaveLocation={folder}
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/%n.pid
SlurmdSpoolDir={folder}/%n
SlurmctldLogFile={folder}/controller.log
SlurmdLogFile={folder}/%n.log
JobCompType=jobcomp/filetxt
JobCompLoc={folder}/jobs
ProctrackType=proctrack/linuxproc
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=one NodeHostname={host} NodeAddr=127.0.0.2 Port=17001
NodeName=two NodeHostname={host} NodeAddr=127.0.0.3 Port=17002
PartitionName=all Nodes=one,two Default=YES
"""


def ask(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.split()


@pytest.fixture(scope="module", autouse=True)
def cluster(tmp_path_factory):
    assert os.getpid() == 1, "run this through scripts/test-slurm"
    folder = tmp_path_factory.mktemp("cluster")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    # Without an address beside loopback's, the C library resolves no name.
    subprocess.run(["ip", "address", "add", "192.0.2.1/32", "dev", "lo"], check=True)
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
    host = socket.gethostname().partition(".")[0]
    (folder / "slurm.conf").write_text(SETTINGS.format(host=host, folder=folder))
    subprocess.run(["mungekey", "--keyfile", folder / "key"], check=True)
    files = [f"--{name}-file={folder}/{name}" for name in ["key", "pid", "seed", "log"]]
    subprocess.run(["munged", "--force", f"--socket={folder}/munge", *files], check=True)
    for daemon in [["slurmctld"], ["slurmd", "-N", "one"], ["slurmd", "-N", "two"]]:
        subprocess.run(daemon, check=True)
    wait_until(lambda: ask("sinfo", "--Node", "--noheader", "--format=%t") == ["idle", "idle"])
    return folder


def outcome(report):
    return {key: report[key] for key in ["tests", "findings", "coverage"]}


@pytest.mark.parametrize("mishap", [None, "requeue", "kill"])
def test_a_job_array_equals_one_machine(guidart, cluster, mishap):
    guidart("record", f"{APPS}/panel", "--length", "3", status=0)
    faulty = [f"{APPS}/panel bug", "--fresh", "--json", "-j", "1"]
    whole = guidart("run", *faulty, status=1).json
    (cluster / "jobs").write_text("")
    with guidart.start("run", *faulty, "--slurm", "3") as run:
        if mishap:
            wait_until((guidart.folder / ".guidart/slurm/1/history.db").exists)
            task = ask("squeue", "--noheader", "--format=%F")[0] + "_1"
            if mishap == "kill":
                subprocess.run(["scancel", "--signal=KILL", "--full", task], check=True)
            else:
                subprocess.run(["scontrol", "requeue", task], check=True)
                # Slurm holds a requeued task back for two minutes.
                release = ["scontrol", "update", f"JobId={task}", "StartTime=now"]
                wait_until(lambda: ask("squeue", "-h", "-j", task, "--format=%t") == ["PD"])
                subprocess.run(release, check=True)
        out, err = run.communicate()
    assert run.returncode == 1, err
    assert outcome(json.loads(out)) == outcome(whole)
    jobs = (cluster / "jobs").read_text()
    assert "NodeList=one" in jobs and "NodeList=two" in jobs
    assert len(jobs.splitlines()) == (4 if mishap else 3)
