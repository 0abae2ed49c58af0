"""The 3x3 rules that several suites run."""

import base64
import hashlib

from .programs import BENCH, BenchError

HENSEL = "B34-w/S34-z"


def catalogue() -> list[str]:
    """The built-in rules' names, which are those of their files."""
    names = sorted(path.stem for path in (BENCH.parent / "crates" / "lifeloom").glob("**/catalogue/*.loom"))
    if not names:
        raise BenchError("found no catalogue/*.loom files under crates/lifeloom")
    return names


def random_map(seed: int) -> str:
    """A table of 512 random bits. Birth from nothing is left out, since bgolly only emulates it."""
    table = bytearray(hashlib.sha512(str(seed).encode()).digest())
    table[0] &= 0x7F
    return "MAP" + base64.b64encode(table).decode().rstrip("=")
