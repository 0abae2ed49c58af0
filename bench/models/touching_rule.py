"""A rule that counts touching cells on a torus, in NumPy, sharing nothing with Lifeloom.

Usage: touching_rule.py FILE.csv SIDE GENERATIONS TILING BIRTH_LOW BIRTH_HIGH SURVIVAL_LOW SURVIVAL_HIGH.
TILING is `square`, of as many dimensions as the file has columns, `hex` or `triangle`. Prints the population.
"""

import sys
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.uint8]
HEX = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)]
# Where x + y is even. The other triangles are upside down.
TRIANGLE = [(x, 0) for x in (-2, -1, 1, 2)] + [(x, 1) for x in range(-2, 3)] + [(x, -1) for x in range(-1, 2)]


def count_at(field: Field, offsets: Iterable[tuple[int, int]]) -> Field:
    total = np.zeros_like(field)
    for x, y in offsets:
        total += np.roll(field, (-x, -y), (0, 1))
    return total


def count(field: Field, tiling: str) -> Field:
    if tiling == "hex":
        return count_at(field, HEX)
    if tiling == "triangle":
        is_odd = np.indices(field.shape).sum(axis=0) % 2
        return np.where(is_odd, count_at(field, [(x, -y) for x, y in TRIANGLE]), count_at(field, TRIANGLE))
    block = field
    for axis in range(field.ndim):
        block = block + np.roll(block, 1, axis) + np.roll(block, -1, axis)
    return block - field


def main(path: str, side: int, generations: int, tiling: str, limits: list[int]) -> None:
    cells = np.loadtxt(path, dtype=int, delimiter=",", skiprows=1, unpack=True)
    field: Field = np.zeros((side,) * len(cells), dtype=np.uint8)
    field[tuple(cells)] = 1
    for _ in range(generations):
        near = count(field, tiling)
        born, survives = ((near >= low) & (near <= high) for low, high in (limits[:2], limits[2:]))
        field = np.where(field, survives, born).astype(np.uint8)
    print(np.count_nonzero(field))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4], [int(limit) for limit in sys.argv[5:]])
