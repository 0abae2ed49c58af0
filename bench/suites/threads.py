"""The gain from more threads, on as many as the machine has cores for."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from harness import peers
from harness.bench import Bench, Outcome, Row, fastest_of
from harness.lifeloom import Job, Run

from . import census, dense

REPEATS = 3
THREADS = [count for count in (2, 4, 8, 16) if count <= max(2, os.cpu_count() or 1)]
# Each takes some seconds on one thread.
POWERS = {"metapixel-p216-gun.mc.gz": 30, "unlimited-novelty.mc": 21, "metacatacryst.mc": 37}


def hashlife(file: str, _: Bench) -> Job:
    start = peers.golly_pattern(f"HashLife/{file}")
    return Job(rule=None, side=0, start=start, generations=2 ** POWERS[file], engine="hashlife")


def tiles(_: Bench) -> Job:
    return Job(side=0, start="4096x4096", generations=3000, engine="tiles")


def bricks(_: Bench) -> Job:
    return Job("B5..7/S4..8", side=0, start="150x150x150", generations=100, engine="tiles", dimensions=3, density="0.2")


def rows() -> Iterator[Row]:
    for count in THREADS:
        name = f"{count} threads"
        for file, power in POWERS.items():
            case = f"{name}: `hashlife`, {file.split('.')[0]} to 2^{power}"
            yield Row(case, partial(gain, partial(hashlife, file), count, 1.6))
            yield Row(f"{case}, against gol_engines", partial(against_gol_engines, file, count))
        yield Row(f"{name}: `tiles`, a 4096x4096 soup to 3,000", partial(gain, tiles, count, 1.7))
        yield Row(f"{name}: `tiles`, a 150x150x150 soup to 100", partial(gain, bricks, count, 1.7))
        yield Row(f"{name}: `dense`, Life at 16384x16384", partial(gain, dense.large_job, count, 1.7))
        yield Row(f"{name}: a census of Life", partial(census_gain, count))


def target_for(count: int, on_two: float) -> float:
    """Each doubling of the threads should gain as much as the first."""
    return float(on_two ** (count.bit_length() - 1))


@cache
def in_turns(job: Job, count: int, repeats: int) -> list[Run]:
    """The best run on one thread, and on `count`."""
    rounds = [[replace(job, threads=threads).run() for threads in (1, count)] for _ in range(repeats)]
    return [fastest_of(runs) for runs in zip(*rounds, strict=True)]


def gain(case: Callable[[Bench], Job], count: int, on_two: float, bench: Bench) -> Outcome:
    one, many = in_turns(case(bench), count, bench.repeats(REPEATS))
    return bench.speedup(many, "one thread", (one.step_seconds, one.population), target_for(count, on_two))


def against_gol_engines(file: str, count: int, bench: Bench) -> Outcome:
    job = hashlife(file, bench)
    _, ours = in_turns(job, count, bench.repeats(REPEATS))
    runs = range(bench.repeats(2))
    theirs = min(peers.gol_engines(Path(job.start), POWERS[file], count, bench.folder / "peer.mc") for _ in runs)
    return bench.speedup(ours, "gol_engines", theirs, 2)


def census_gain(count: int, bench: Bench) -> Outcome:
    rounds = [[census.timed(bench, "life", threads) for threads in (1, count)] for _ in range(bench.repeats())]
    one, many = map(census.fastest, zip(*rounds, strict=True))
    checks = [census.same_counts("one thread", many, one)]
    detail = f"{many.rate:,.0f} soups a second"
    return Outcome(many.rate / one.rate, target_for(count, 1.8), "times one thread", checks, detail)
