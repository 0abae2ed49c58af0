"""The benchmark's disc rule on a torus, by Fourier transform, sharing nothing with Lifeloom.

Usage: disc_rule.py FILE.csv SIDE GENERATIONS RADIUS HALF. Prints the population.
A cell counts its disc, itself included, which must fit in the torus. It survives on 1 to HALF, and is born on
more, up to one and a half times HALF.
"""

import sys

import numpy as np


def main(path: str, side: int, generations: int, radius: int, half: int) -> None:
    x, y = np.loadtxt(path, dtype=int, delimiter=",", skiprows=1, unpack=True)
    field = np.zeros((side, side), dtype=bool)
    field[y, x] = True
    squares = np.minimum(np.arange(side), side - np.arange(side)) ** 2
    disc = np.fft.rfft2(np.add.outer(squares, squares) <= radius**2 + radius)
    for _ in range(generations):
        counts = np.rint(np.fft.irfft2(np.fft.rfft2(field) * disc, field.shape))
        field = np.where(field, (counts >= 1) & (counts <= half), (counts > half) & (counts <= 3 * half // 2))
    print(np.count_nonzero(field))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
