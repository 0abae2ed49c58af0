"""The speed and memory of the compiled kernel on full fields."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from harness import peers, rules
from harness.bench import Bench, Check, Outcome, Row, fastest_of
from harness.lifeloom import Job

WIDE_RULE = "group a = disc(2); group b = ring(3,5); birth a=7-9 b=0-40; survive a=6-12 b=10-45"
CHECKED_GENERATIONS = 50
LARGE_REPEATS = 3


def rows() -> Iterator[Row]:
    yield Row("Life", life)
    for name in rules.article():
        if name != "life":
            yield Row(f"catalogue: {name}", partial(small_rule, name, 2.5))
    yield Row(rules.HENSEL, partial(small_rule, rules.HENSEL, 0.8))
    yield Row("a random MAP rule", partial(small_rule, rules.random_map(0), 0.3))
    yield Row("wide rule: disc(2) and ring(3,5)", wide_rule)
    yield Row("Life at 16384x16384", large_life)
    yield Row("Life at 64x64", small_life)
    yield Row("memory at 32768x32768", memory)


def speed(bench: Bench, job: Job, target: float, check: Check, repeats: int = 5) -> Outcome:
    runs, lifelib = bench.beside_lifelib(job.run, repeats)
    rate = job.updates / fastest_of(runs).step_seconds
    detail = f"{rate / 1e9:.1f} billion/s against {lifelib / 1e9:.1f}"
    if job.generations != Job.generations:
        detail += f", {job.generations} generations"
    return Outcome(rate / lifelib, target, "L", [check], detail)


def life(bench: Bench) -> Outcome:
    job = Job()
    return speed(bench, job, 4, Check("lifelib", [job.run().population], [bench.yardstick.population]))


def small_rule(rule: str, target: float, bench: Bench) -> Outcome:
    job = Job(rule)
    return speed(bench, job, target, bench.against_golly("bgolly", [job], CHECKED_GENERATIONS))


def wide_rule(bench: Bench) -> Outcome:
    job = Job(WIDE_RULE)
    ours = replace(job, generations=CHECKED_GENERATIONS).run().population
    start = job.save_start(bench.folder / "start.csv")
    theirs = peers.model_population("wide_rule", start, job.side, CHECKED_GENERATIONS)
    check = Check(f"NumPy at generation {CHECKED_GENERATIONS}", [ours], [theirs])
    return speed(bench, job, 0.15, check, repeats=3)


def strips_against_golly(bench: Bench, job: Job) -> Check:
    """A full field is too large for bgolly, so check soups that circle the same torus, one each way."""
    strips = [replace(job, start=soup) for soup in (f"{job.side}x16", f"16x{job.side}")]
    return bench.against_golly("bgolly on two strips of soup", strips, 4)


def large_job(bench: Bench) -> Job:
    return Job(side=16384, generations=100 if bench.quick else 1000)


def large_life(bench: Bench) -> Outcome:
    job = large_job(bench)
    return speed(bench, job, 2.5, strips_against_golly(bench, job), LARGE_REPEATS)


def small_life(bench: Bench) -> Outcome:
    job = Job(side=64, generations=2_000_000)
    return speed(bench, job, 6, bench.against_golly("bgolly", [job], 1000))


def memory(bench: Bench) -> Outcome:
    job = Job(side=32768, generations=10)
    peak = job.run().process.peak_bytes
    detail = f"peak resident {peak / 2**20:.0f} MiB, {job.generations} generations"
    checks = [strips_against_golly(bench, job)]
    return Outcome(8 * peak / job.side**2, 3, "bits a cell", checks, detail, lower_is_better=True)
