"""Solves a chunked Dask array as a wavefront of tile tasks.

Each task runs on the worker that holds its chunk, so only edges travel. Every worker needs
the dungeon package. Run as a script, this solves a random grid on two local processes.
"""

import argparse
from typing import Any, Unpack

import dask.array as da
import numpy as np
from dask.distributed import Client, Future, LocalCluster, futures_of, wait
from numpy.typing import NDArray

import dungeon


def solve_chunk(
    cells: NDArray[Any],
    below: dungeon.Edges | None,
    right: dungeon.Edges | None,
    rules: dungeon.Rules,
) -> dungeon.Edges:
    return dungeon.tile(cells, below.top if below else None, right.left if right else None, **rules)


def min_health(client: Client, cells: da.Array, **rules: Unpack[dungeon.Rules]) -> int | None:
    """The least health that crosses `cells`, or None where there is no route."""
    if cells.ndim != 2 or not cells.size > 0:
        raise ValueError(f"expected a grid of known shape with cells in it, not {cells.shape}")
    held = client.persist(cells)
    chunks = {future.key: future for future in futures_of(held)}
    wait(held)
    holders = client.who_has(list(chunks.values()))

    # Slicing can leave chunks with no cells.
    rows, cols = ([i for i, size in enumerate(sizes) if size > 0] for sizes in held.chunks)
    below: dict[int, Future[dungeon.Edges]] = {}
    for row in reversed(rows):
        right = None
        for col in reversed(cols):
            key = (held.name, row, col)
            inputs = chunks[key], below.get(col), right, rules
            # Only a preference: if the holder dies, its chunk is made again on another worker.
            near: dict[str, Any] = (
                {"workers": holders[key], "allow_other_workers": True} if holders[key] else {}
            )
            right = below[col] = client.submit(solve_chunk, *inputs, **near)
    need = int(below[cols[0]].result().top[0])
    return None if need == dungeon.UNREACHABLE else need


def local_cluster() -> LocalCluster:
    """Two processes on loopback. Given no host, Dask would look for its public address."""
    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=8000, help="rows and columns of the grid")
    parser.add_argument("--chunk", type=int, default=2000, help="rows and columns of a chunk")
    arguments = parser.parse_args()
    if arguments.side < 1 or arguments.chunk < 1:
        parser.error("--side and --chunk must be at least 1")
    shape = arguments.side, arguments.side
    random = da.random.default_rng(174)
    cells = random.integers(-100, 30, shape, dtype=np.int8, chunks=arguments.chunk)
    with local_cluster() as cluster, Client(cluster) as client:
        print(f"min health: {min_health(client, cells)}")


if __name__ == "__main__":
    main()
