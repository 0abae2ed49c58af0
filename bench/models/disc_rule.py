"""The benchmark's disc rule on a torus, by Fourier transform, sharing nothing with Lifeloom.

Usage: disc_rule.py FILE.csv SIDE GENERATIONS RADIUS MOST. Prints the population.
A cell lives if its disc, itself included, holds 1 to MOST live cells. The disc must fit in the torus.
"""

import sys

import numpy as np


def main(path: str, side: int, generations: int, radius: int, most: int) -> None:
    x, y = np.loadtxt(path, dtype=int, delimiter=",", skiprows=1, unpack=True)
    field = np.zeros((side, side), dtype=bool)
    field[y, x] = True
    squares = np.minimum(np.arange(side), side - np.arange(side)) ** 2
    disc = np.fft.rfft2(np.add.outer(squares, squares) <= radius**2 + radius)
    for _ in range(generations):
        counts = np.rint(np.fft.irfft2(np.fft.rfft2(field) * disc, field.shape))
        field = (counts >= 1) & (counts <= most)
    print(np.count_nonzero(field))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
