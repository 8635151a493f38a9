import os
import signal
from concurrent.futures import ThreadPoolExecutor

import dask.array as da
import numpy as np
import pytest
from dask.distributed import Client, WorkerPlugin

import dask_solve
import dungeon

CELLS = np.random.default_rng(3).integers(-100, 30, (700, 900), np.int32)


@pytest.fixture(scope="module")
def client():
    with dask_solve.local_cluster() as cluster, Client(cluster) as client:
        assert len(set(client.run(os.getpid).values()) - {os.getpid()}) == 2
        yield client


@pytest.mark.parametrize("chunks", [(700, 900), (256, 300), ((1, 0, 699), (450, 449, 1, 0))])
@pytest.mark.parametrize("rules", [{}, {"wall": -100, "max_health": 10**6}, {"costs": True}])
def test_any_chunking_matches_the_direct_solve(client, chunks, rules):
    expected = dungeon.min_health(CELLS, **rules)
    assert expected is not None
    assert dask_solve.min_health(client, da.from_array(CELLS, chunks), **rules) == expected


def test_no_route_and_errors_come_back(client):
    cells = da.full((40, 40), -1, chunks=10, dtype=np.int8)
    assert dask_solve.min_health(client, cells, max_health=79) is None
    with pytest.raises(dungeon.DungeonError, match="overflow"):
        dask_solve.min_health(client, cells.astype(np.int64) * 2**62)
    with pytest.raises(ValueError, match="shape"):
        dask_solve.min_health(client, cells[:0])


def test_only_edges_travel(client):
    cells = da.random.default_rng(4).integers(-100, 30, (2000, 2000), dtype=np.int32, chunks=500)
    client.run(lambda dask_worker: dask_worker.transfer_incoming_log.clear())
    health = dask_solve.min_health(client, cells)
    logs = client.run(
        lambda dask_worker: [list(e["keys"]) for e in dask_worker.transfer_incoming_log]
    )
    moved = [key for log in logs.values() for keys in log for key in keys]
    assert moved and all(str(key).startswith("solve_chunk") for key in moved)
    assert health == dungeon.min_health(cells.compute())


def test_a_worker_that_dies_in_mid_solve_is_survived(tmp_path):
    marker = tmp_path / "killed"

    class DieOnce(WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if str(key).startswith("solve_chunk") and finish == "memory" and not marker.exists():
                marker.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    # The pool is left last, as closing the client is what would end a call that hangs.
    with (
        ThreadPoolExecutor() as pool,
        dask_solve.local_cluster() as cluster,
        Client(cluster) as client,
    ):
        client.register_plugin(DieOnce())
        solving = pool.submit(dask_solve.min_health, client, da.from_array(CELLS, 150))
        assert solving.result(timeout=120) == dungeon.min_health(CELLS)
    assert marker.exists()
