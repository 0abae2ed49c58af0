"""Each engine's cost for a cell at ten times the size."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import binary
from harness.programs import execute

# Caches alone can account for this much.
TARGET = 1.5

Start = Callable[[int], list[str]]


def torus(side: int) -> list[str]:
    return ["--space", f"torus:{side}x{side}", "--soup", "full"]


def plane(side: int) -> list[str]:
    return ["--soup", f"{side}x{side}"]


def solid(side: int) -> list[str]:
    return ["--rule", "B5..9/S5..9", "--space", "open:3", "--soup", f"{side}x{side}x{side}", "--density", "0.3"]


def sphere(frequency: int) -> list[str]:
    return ["--rule", "B2/S34", "--space", f"sphere:{frequency}", "--soup", "full"]


# The name, the engine, the one that checks it, the start, its usual size, its dimensions and the generations.
CASES: list[tuple[str, str, str, Start, int, int, int]] = [
    ("dense", "dense", "tiles", torus, 1792, 2, 500),
    ("tiles", "tiles", "hashlife", plane, 1024, 2, 128),
    ("tiles in 3D", "tiles", "reference", solid, 40, 3, 4),
    ("hashlife", "hashlife", "tiles", plane, 512, 2, 512),
    ("changes", "changes", "dense", torus, 512, 2, 100),
    ("changes on a sphere", "changes", "reference", sphere, 60, 2, 20),
    ("reference", "reference", "dense", torus, 128, 2, 10),
]


def rows() -> Iterator[Row]:
    for case in CASES:
        yield Row(f"ten times the cells: {case[0]}", partial(growth, *case[1:]))


def run(engine: str, start: list[str], generations: int) -> tuple[float, int]:
    flags = ["--engine", engine, "--generations", generations, "--seed", 1, "--threads", 1, "--json"]
    result = json.loads(execute(binary(), "run", *start, *flags).output)
    return result["step_seconds"], result["population"]


def growth(engine: str, other: str, start: Start, size: int, axes: int, generations: int, bench: Bench) -> Outcome:
    larger = round(size * 10 ** (1 / axes))
    small, large = (min(run(engine, start(it), generations) for _ in range(bench.repeats(3))) for it in (size, larger))
    check = Check(other, [large[1]], [run(other, start(larger), generations)[1]])
    ratio = large[0] / small[0] / (larger / size) ** axes
    detail = f"{small[0]:.3f} s, then {large[0]:.3f} s"
    return Outcome(ratio, TARGET, "times the cost a cell", [check], detail, lower_is_better=True)
