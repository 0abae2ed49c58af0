"""Regular patterns from Golly's collection, timed as whole processes."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from harness import peers
from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import Job
from harness.programs import Finished

REPEATS = 3
POWERS = {"metapixel-p216-gun.mc.gz": 20, "unlimited-novelty.mc": 16, "metacatacryst.mc": 31}


def job_for(file: str, _: Bench) -> Job:
    start = peers.golly_pattern(f"HashLife/{file}")
    return Job(rule=None, side=0, start=start, generations=2 ** POWERS[file], engine="hashlife")


CASES = {f"{file.split('.')[0]} to 2^{power}": partial(job_for, file) for file, power in POWERS.items()}


def rows() -> Iterator[Row]:
    for name in CASES:
        yield Row(f"`hashlife`: {name}", partial(speed, name))
        yield Row(f"`hashlife`: {name}, against lifelib", partial(against_lifelib, name))
        yield Row(f"`hashlife`: {name}, peak memory", partial(memory, name))


@cache
def golly_run(start: Path, generations: int, repeats: int) -> tuple[Finished, int]:
    return min((peers.golly(start, generations, "HashLife") for _ in range(repeats)), key=lambda run: run[0].seconds)


def both(name: str, bench: Bench) -> tuple[Finished, Finished, Check]:
    job = CASES[name](bench)
    golly, population = golly_run(Path(job.start), job.generations, bench.repeats(REPEATS))
    ours = bench.fastest(job, REPEATS)
    return ours.process, golly, Check("bgolly", [ours.population], [population])


def speed(name: str, bench: Bench) -> Outcome:
    ours, golly, check = both(name, bench)
    detail = f"whole process, {ours.seconds:.2f} s against {golly.seconds:.2f} s"
    return Outcome(golly.seconds / ours.seconds, 3, "times Golly", [check], detail)


def against_lifelib(name: str, bench: Bench) -> Outcome:
    job = CASES[name](bench)
    ours, tries = bench.fastest(job, REPEATS), range(bench.repeats(REPEATS))
    seconds, population = min(peers.lifelib_hashlife(Path(job.start), job.generations) for _ in tries)
    check = Check("lifelib", [ours.population], [population])
    detail = f"{ours.process.seconds:.2f} s in all against {seconds:.2f} s of loading and stepping"
    return Outcome(seconds / ours.process.seconds, 1, "times lifelib", [check], detail)


def memory(name: str, bench: Bench) -> Outcome:
    ours, golly, check = both(name, bench)
    detail = f"{ours.peak_bytes / 2**20:.0f} MiB against {golly.peak_bytes / 2**20:.0f} MiB"
    return Outcome(ours.peak_bytes / golly.peak_bytes, 1, "times Golly's", [check], detail, lower_is_better=True)
