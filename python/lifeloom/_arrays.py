"""NumPy arrays of cells, indexed [y, x] or [z, y, x]."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import warn, whole
from ._progress import Progress
from ._rule import RuleLike, native_rule


def step(
    array: ArrayLike, rule: RuleLike, generations: int = 1, boundary: str = "torus", *, threads: int | None = None
) -> NDArray[Any]:
    """Steps an array of 1 to 4 dimensions, and returns a new one of the same shape and type.

    Any cell that is not 0 is alive. `boundary` is "torus", which wraps round, or "box", which has walls.
    """
    cells = checked(array)
    if boundary not in ("torus", "box"):
        raise ValueError(f'boundary is "torus" or "box", not {boundary!r}')
    count, most_threads = whole("generations", generations, most=None), whole("threads", threads or 0, most=4096)
    space = f"{boundary}:{'x'.join(map(str, cells.shape[::-1]))}"
    with Progress(count, "generations") as progress:
        bits, (before, after) = _native.step(packed(cells), space, native_rule(rule), count, most_threads, progress)
    if before or after:
        warn(
            [
                (
                    "the rule has birth from nothing (B0): arrays hold the cells that differ from the background, which "
                    f"is {'alive' if before else 'dead'} at the start and {'alive' if after else 'dead'} at the end"
                )
            ]
        )
    result = unpacked(bits, cells.shape)
    return result.view(cells.dtype) if cells.dtype.itemsize == 1 else result.astype(cells.dtype)


def checked(array: ArrayLike) -> NDArray[Any]:
    cells = np.asarray(array)
    if cells.dtype.kind not in "biu":
        raise TypeError(f"an array of cells holds booleans or integers, not {cells.dtype}")
    if not 1 <= cells.ndim <= 4 or cells.size == 0:
        raise ValueError(f"an array of cells has 1 to 4 dimensions, none of them empty, not the shape {cells.shape}")
    return cells


def packed(cells: NDArray[Any]) -> bytes:
    # NumPy packs bytes several times faster than wider numbers.
    narrow = cells if cells.dtype.itemsize == 1 else cells != 0
    return np.packbits(narrow, axis=-1, bitorder="little").tobytes()


def unpacked(bits: bytes, shape: Sequence[int]) -> NDArray[np.uint8]:
    rows = np.frombuffer(bits, np.uint8).reshape(*shape[:-1], -1)
    return np.unpackbits(rows, axis=-1, count=shape[-1], bitorder="little")
