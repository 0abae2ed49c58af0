"""Chaos on the unbounded plane."""

from collections.abc import Callable, Iterator
from functools import partial

from harness import peers
from harness.bench import Bench, Outcome, Row
from harness.lifeloom import Job

REPEATS = 3


def soup(_: Bench) -> Job:
    return Job(side=0, start="1024x1024", generations=10_000, engine="tiles")


def rabbits(_: Bench) -> Job:
    return Job(side=0, start=peers.golly_pattern("Life/Methuselahs/rabbits.lif"), generations=30_000, engine="tiles")


def wire(_: Bench) -> Job:
    return Job("wire", side=0, start="512x512", generations=5_000, engine="tiles")


SOUP, RABBITS, WIRE = "Life, 1024x1024 soup to 10,000", "rabbits to 30,000", "wire, 512x512 soup to 5,000"
CASES = {SOUP: soup, RABBITS: rabbits, WIRE: wire}


def rows() -> Iterator[Row]:
    for name, target in ((SOUP, 2), (RABBITS, 2.5)):
        yield Row(f"`tiles`: {name}", partial(against_lifelib, CASES[name], target))
    yield Row(f"`tiles`: {WIRE}", against_quicklife)


def against_lifelib(case: Callable[[Bench], Job], target: float, bench: Bench) -> Outcome:
    job = case(bench)
    start = job.save_start(bench.folder / "start.rle")
    # The two take turns, so that a slow spell of the machine falls on both.
    pairs = [(job.run(), peers.lifelib_life(start, 0, job.generations)) for _ in range(bench.repeats(3 * REPEATS))]
    ours = min((run for run, _ in pairs), key=lambda run: run.step_seconds)
    return bench.speedup(ours, "lifelib", min(theirs for _, theirs in pairs), target)


def against_quicklife(bench: Bench) -> Outcome:
    job = wire(bench)
    start = job.save_start(bench.folder / "start.rle")
    theirs = min(peers.golly_stepping(start, job.generations, "QuickLife") for _ in range(bench.repeats(2)))
    return bench.speedup(bench.fastest(job, REPEATS), "QuickLife", theirs, 5)
