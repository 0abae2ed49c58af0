"""Times the Python package, and prints the figures as JSON. Arguments: many RLE | one RLE | cluster SOUPS."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from distributed import Client, LocalCluster
from numpy.typing import NDArray
from scipy.ndimage import convolve

import lifeloom

LIFE = "B3/S23"


def best(repeats: int, call: Callable[[], Any]) -> tuple[float, int]:
    """The least seconds, and the population of the array that `call` gives."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        cells = call()
        times.append(time.perf_counter() - began)
    return min(times), int(np.count_nonzero(cells))


def read(start: str) -> NDArray[np.uint8]:
    return lifeloom.Pattern.read(start).to_array().astype(np.uint8)


def many(start: str) -> tuple[float, int]:
    cells = read(start)
    return best(3, lambda: lifeloom.step(cells, LIFE, 1000, threads=1))


def one(start: str) -> list[tuple[float, int]]:
    """Lifeloom's figures, then SciPy's."""
    cells, around = read(start), np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
    counts = convolve(cells, around, mode="wrap")
    expected = int(np.count_nonzero((counts == 3) | (cells == 1) & (counts == 2)))
    theirs = best(9, lambda: convolve(cells, around, mode="wrap"))[0]
    return [best(100, lambda: lifeloom.step(cells, LIFE, threads=1)), (theirs, expected)]


def cluster(workers: int, soups: int) -> tuple[float, int]:
    """The seconds, and the number of objects."""
    api: Any = (LocalCluster, Client)
    with api[0](n_workers=workers, threads_per_worker=1, dashboard_address=None) as local, api[1](local) as client:
        result = lifeloom.census(LIFE, soups, seed=1, client=client)
    return result.seconds, sum(result.counts.values())


if __name__ == "__main__":
    mode, argument = sys.argv[1:]
    if mode == "cluster":
        print(json.dumps([cluster(workers, int(argument)) for workers in (1, 2)]))
    else:
        print(json.dumps({"many": many, "one": one}[mode](argument)))
