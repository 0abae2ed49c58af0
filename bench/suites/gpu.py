"""The `gpu` engine, in cell updates a second. The targets are for an NVIDIA H100.

The times include compiling and trying the shaders, so the runs are long.
"""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from harness import rules
from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import Job

TRILLION = 1e12
# As long as a run would take at its target.
SECONDS = 30
# No pass has a multiple of this.
CHECKED_GENERATIONS = 101
# The sides, by dimensions. The quick ones suit a software adapter.
SIDES = {2: 65536, 3: 1024}
QUICK_SIDES = {2: 1024, 3: 96}


def rows() -> Iterator[Row]:
    yield Row("`gpu`: Life", partial(speed, "life", 2, 12))
    for name in rules.article():
        if name != "life":
            yield Row(f"`gpu`: {name}", partial(speed, name, 2, 4))
    yield Row("`gpu`: Star Wars", partial(speed, "345/2/4", 2, 3))
    yield Row("`gpu`: 26 neighbours", partial(speed, "B5..7/S4..8", 3, 1))


def speed(rule: str, dimensions: int, target: float, bench: Bench) -> Outcome:
    side = (QUICK_SIDES if bench.quick else SIDES)[dimensions]
    short = Job(rule, side, CHECKED_GENERATIONS, engine="gpu", dimensions=dimensions, density="0.3")
    dense = replace(short, engine="dense", threads=os.cpu_count() or 1)
    check = Check(f"`dense` at generation {short.generations}", [short.run().population], [dense.run().population])
    job = short if bench.quick else replace(short, generations=int(SECONDS * target * TRILLION / side**dimensions))
    run = job.run()
    detail = f"{job.space} to {job.generations:,}, on {run.adapter}"
    return Outcome(job.updates / run.step_seconds / TRILLION, target, "trillion a second", [check], detail)
