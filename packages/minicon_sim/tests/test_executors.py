"""A search's result does not depend on where it runs, or on a worker that is killed."""

import json
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import dask
import pytest
from distributed import Client, LocalCluster
from minicon_builders import minicon

from minicon_sim import Match, builtin_roster
from minicon_sim.analysis import balance, counter, play_many

ROSTER = builtin_roster()
SEARCHES = {
    "counter": lambda **how: counter("Cinder, Brine, Gravel", **how),
    "balance": lambda **how: balance(matches=6000, seed=4, **how),
    "play_many": lambda **how: play_many([Match([a], [d]) for a in ROSTER for d in ROSTER], **how),
}


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(("workers", "chunk_size"), [(1, 10**9), (3, 101)])
def test_any_chunking_on_threads(search, workers, chunk_size):
    with ThreadPoolExecutor(workers) as pool:
        assert SEARCHES[search](executor=pool, chunk_size=chunk_size) == SEARCHES[search]()


def killing(victims):
    """Return a progress callback that kills a worker of ours after the first chunk."""
    return lambda done, total: victims and os.kill(victims.pop(), signal.SIGKILL)


@pytest.mark.parametrize("search", ["counter", "balance"])
@pytest.mark.slow
def test_a_process_pool_that_loses_a_worker(search):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        progress = killing([pool.submit(os.getpid).result()])
        with pytest.warns(RuntimeWarning, match="a worker died"):
            found = SEARCHES[search](executor=pool, chunk_size=30, progress=progress)
    assert found == SEARCHES[search]()


@pytest.fixture(scope="module")
def client():
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False},
    }
    with (
        # The scheduler tries a killed worker for this long before it has its chunks played again.
        dask.config.set({"distributed.comm.timeouts.connect": "10s"}),
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        # Closing cancels what is awaited, so a cluster that stalls fails a test instead of hanging.
        watchdog = threading.Timer(300, client.close)
        watchdog.start()
        yield client
        watchdog.cancel()


@pytest.mark.slow
def test_the_command_runs_on_a_dask_scheduler(client):
    def executed():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    before = executed()
    run = minicon(
        "balance",
        "--matches",
        6000,
        "--seed",
        4,
        "--chunk-size",
        1000,
        "--json",
        "--scheduler",
        client.scheduler.address,
    )
    assert json.loads(run.stdout) == SEARCHES["balance"]().to_json()
    assert executed() - before >= 6


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker(client):
    victims = [min(client.run(os.getpid).values())]
    for search in SEARCHES.values():
        found = search(
            executor=client.get_executor(pure=False), chunk_size=200, progress=killing(victims)
        )
        assert (found, victims) == (search(), [])
