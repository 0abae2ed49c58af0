"""The benchmark's wide rule on a torus, in NumPy, sharing nothing with Lifeloom.

Usage: wide_rule.py FILE.csv SIDE GENERATIONS. Prints the population.
"""

import sys
from itertools import product

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.uint8]
REACH = 5


def count(field: Field, outside: int, within: int) -> Field:
    """The live cells in the disc of radius `within`, but not in that of radius `outside`."""
    side = len(field)
    wrapped = np.pad(field, REACH, mode="wrap")
    total = np.zeros_like(field)
    for x, y in product(range(-REACH, REACH + 1), repeat=2):
        if outside**2 + outside < x**2 + y**2 <= within**2 + within:
            total += wrapped[REACH + y : REACH + y + side, REACH + x : REACH + x + side]
    return total


def step(field: Field) -> Field:
    a, b = count(field, 0, 2), count(field, 2, 5)
    born = (a >= 7) & (a <= 9) & (b <= 40)
    survives = (a >= 6) & (a <= 12) & (b >= 10) & (b <= 45)
    return np.where(field, survives, born).astype(np.uint8)


def main(path: str, side: int, generations: int) -> None:
    x, y = np.loadtxt(path, dtype=int, delimiter=",", skiprows=1, unpack=True)
    field: Field = np.zeros((side, side), dtype=np.uint8)
    field[y, x] = 1
    for _ in range(generations):
        field = step(field)
    print(np.count_nonzero(field))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
