"""The lab's work on a real dask cluster of two workers, on loopback. In a full run they are processes."""

import logging
import os
import sys
from itertools import count

import dask
import pytest
from distributed import Client, LocalCluster

from krampus import load
from krampus.cli.terminal import progress
from krampus.core import extras
from krampus.core.errors import ClusterError, OptionError
from krampus.lab import cluster as dask_executor
from krampus.lab.balance.study import Study
from krampus.lab.executor import open_executor
from krampus.lab.simulate import Plan, simulate
from krampus.lab.tune.decks import Cell
from krampus.lab.tune.run import tune
from tests.command import as_json, refusal
from tests.lab.balance_packs import QUICK
from tests.scale import FULL, scaled


def local_cluster(workers):
    """Workers in this process start far sooner. Over TCP, their jobs and results must still be pickled."""
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    place = {"host": "127.0.0.1", "protocol": "tcp", "processes": FULL}
    return LocalCluster(n_workers=workers, threads_per_worker=1, scheduler_kwargs=quiet, **place)


@pytest.fixture(autouse=True)
def no_profiler():
    """It samples every thread a hundred times a second, which costs more than the games do."""
    with dask.config.set({"distributed.worker.profile.enabled": False}):
        yield


def timeless(figures):
    return figures | {"seconds": None}


# One test, as each of pytest's workers that took a part of it would start a cluster of its own.
def test_a_cluster_gives_the_local_results_even_when_a_worker_is_lost(tmp_path, monkeypatch):
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        address = cluster.scheduler_address
        check_a_simulation(cluster, client)
        check_the_commands(address, tmp_path)
        with open_executor(cluster=address) as executor:
            with open_executor(1) as alone:
                kill = kill_once(cluster, client)
                assert study_and_tuning(executor, kill) == study_and_tuning(alone, lambda _: None)
                assert not kill.victims
            check_few_jobs_are_out_at_once(executor)
            with pytest.raises(OptionError, match="no bot 'santa'"):
                list(executor.map_unordered(simulate, [Plan(load("mall"), "santa")]))
            monkeypatch.setattr(dask_executor, "_fingerprint", count().__next__)  # never the same twice
            with pytest.raises(ClusterError, match="a worker has another Krampusnacht"):
                list(executor.map_unordered(abs, [1]))


def check_few_jobs_are_out_at_once(executor):
    """Which is what keeps memory flat, however many games there are."""
    taken, results = [], []
    for result in executor.map_unordered(abs, (taken.append(job) or -job for job in range(60))):
        results.append(result)
        assert len(taken) - len(results) <= 3 * executor.size
    assert sorted(results) == taken == list(range(60))


@pytest.mark.parametrize("workers", [1, 2])
def test_a_local_executor_takes_few_jobs_at_once(workers):
    with open_executor(workers) as executor:
        check_few_jobs_are_out_at_once(executor)


def kill_once(cluster, client):
    """For a progress bar: at its first step, a worker is lost, with whatever it held."""

    def kill(_):
        if kill.victims and FULL:
            os.kill(kill.victims.pop()[1], 9)
        elif kill.victims:
            cluster.sync(cluster.scheduler.remove_worker, kill.victims.pop()[0], stimulus_id="test")

    client.wait_for_workers(2)
    kill.victims = [min(client.run(os.getpid).items())]
    return kill


def check_a_simulation(cluster, client):
    """Only a process is started again, so only a full run can spare a worker here too."""
    plan = Plan(load("mall", players=2, pack="little-ones"), games=scaled(20, 320), seed=5)
    kill = kill_once(cluster, client) if FULL else lambda _: None
    there = simulate(plan, progress=kill, cluster=cluster.scheduler_address)
    assert timeless(there) == timeless(simulate(plan, workers=1))
    assert not (FULL and kill.victims)


def study_and_tuning(executor, advance):
    study = Study(QUICK, players=2, games=40, bots=())
    study.size_up(executor)
    study.finish(executor, advance)
    return study.tallies, tune(executor, QUICK, {Cell("normal", 2): 0.5}, 32, 0, progress)


def check_the_commands(address, folder):
    command = ("simulate", "sleigh", "--games", 4, "--records")
    there = as_json(*command, folder / "there", "--cluster", address)
    assert timeless(there) == timeless(as_json(*command, folder / "here", "--workers", 1))
    here, there = ({file.name: file.read_bytes() for file in (folder / side).iterdir()} for side in ("here", "there"))
    assert len(here) == 4 and here == there


def test_a_cluster_with_no_workers_or_no_scheduler_is_reported(monkeypatch):
    monkeypatch.setattr(dask_executor, "WORKERLESS_SECONDS", 0.2)
    monkeypatch.setattr(dask_executor, "CONNECT_SECONDS", 0.5)
    with local_cluster(0) as cluster:
        address = cluster.scheduler_address
        assert "has had no workers" in refusal("simulate", "mall", "--cluster", address)
    assert "cannot reach a dask scheduler" in refusal("simulate", "mall", "--cluster", address)


def test_a_scheduler_that_stops_is_reported_with_none_of_dasks_tracebacks(monkeypatch):
    monkeypatch.setattr(dask_executor, "CONNECT_SECONDS", 0.5)
    told = []
    listener = logging.Handler()
    listener.emit = told.append
    monkeypatch.setattr(logging.getLogger("distributed.client"), "handlers", [listener])
    logging.getLogger("distributed.client").setLevel(logging.WARNING)  # as dask sets it
    with local_cluster(0) as cluster, open_executor(cluster=cluster.scheduler_address) as executor:
        cluster.close()
        with pytest.raises(ClusterError, match="was lost"):
            list(executor.map_unordered(abs, [1]))
    assert told == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--cluster", ""], "needs a scheduler's address"),
        (["--cluster", "pigeon://127.0.0.1:1"], "cannot reach a dask scheduler"),
        (["--cluster", "pigeon://127.0.0.1:1", "--workers", 2], "not both"),
    ],
)
def test_a_bad_address_is_refused(words, message):
    assert message in refusal("simulate", "mall", *words)


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ("cluster", ["simulate", "mall", "--cluster", "pigeon://127.0.0.1:1"]),
        ("lab", ["balance", "--out", "report.html"]),
        ("lab", ["balance", "--json"]),
        ("lab", ["print", "sleigh", "--out", "game.pdf"]),
    ],
)
def test_a_missing_extra_gives_the_command_that_installs_it(monkeypatch, tmp_path, extra, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(extras, "find_spec", lambda module: module == "pip")
    message = refusal(*words)
    assert sys.executable in message and message.endswith(f' -m pip install "krampusnacht[{extra}]"\n')
