"""Times the Python package, and prints the figures as JSON. Run as: python_package.py step RLE | cluster SOUPS."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from distributed import Client, LocalCluster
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


def step(start: str) -> dict[str, tuple[float, int]]:
    cells = lifeloom.Pattern.read(start).to_array().astype(np.uint8)
    around = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
    counts = convolve(cells, around, mode="wrap")
    return {
        "many": best(9, lambda: lifeloom.step(cells, LIFE, 1000, threads=1)),
        "one": best(100, lambda: lifeloom.step(cells, LIFE, threads=1)),
        "scipy": (
            best(9, lambda: convolve(cells, around, mode="wrap"))[0],
            int(np.count_nonzero((counts == 3) | (cells == 1) & (counts == 2))),
        ),
    }


def cluster(workers: int, soups: int) -> tuple[float, int]:
    """The seconds, and the number of objects."""
    api: Any = (LocalCluster, Client)
    with api[0](n_workers=workers, threads_per_worker=1, dashboard_address=None) as local, api[1](local) as client:
        result = lifeloom.census(LIFE, soups, seed=1, client=client)
    return result.seconds, sum(result.counts.values())


if __name__ == "__main__":
    mode, argument = sys.argv[1:]
    print(json.dumps(step(argument) if mode == "step" else [cluster(workers, int(argument)) for workers in (1, 2)]))
