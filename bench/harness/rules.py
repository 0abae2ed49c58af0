"""The 3x3 rules that several suites run."""

import base64
import hashlib

from .programs import BENCH, BenchError

HENSEL = "B34-w/S34-z"


def catalogue() -> list[str]:
    """The names of Life and the article's built-in rules, which are those of their files."""
    paths = (BENCH.parent / "crates" / "lifeloom").glob("**/catalogue/*.loom")
    names = sorted(path.stem for path in paths if "# Space:" not in path.read_text())
    if not names:
        raise BenchError("found no catalogue/*.loom files under crates/lifeloom")
    return names


def random_map(seed: int) -> str:
    """A table of 512 random bits. Birth from nothing is left out, since bgolly only emulates it."""
    table = bytearray(hashlib.sha512(str(seed).encode()).digest())
    table[0] &= 0x7F
    return "MAP" + base64.b64encode(table).decode().rstrip("=")
