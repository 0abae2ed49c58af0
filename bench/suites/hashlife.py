"""Regular patterns from Golly's collection, timed as whole processes. They are long, so each program runs once."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from harness import peers
from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import Job
from harness.programs import Finished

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
def golly_run(start: Path, generations: int) -> tuple[Finished, int]:
    return peers.golly(start, generations, "HashLife")


def both(name: str, bench: Bench) -> tuple[Finished, Finished, Check]:
    job = CASES[name](bench)
    golly, population = golly_run(Path(job.start), job.generations)
    ours = bench.fastest(job, repeats=1)
    return ours.process, golly, Check("bgolly", [ours.population], [population])


def speed(name: str, bench: Bench) -> Outcome:
    ours, golly, check = both(name, bench)
    detail = f"whole process, {ours.seconds:.2f} s against {golly.seconds:.2f} s"
    return Outcome(golly.seconds / ours.seconds, 3, "times Golly", [check], detail)


def against_lifelib(name: str, bench: Bench) -> Outcome:
    job = CASES[name](bench)
    ours, (seconds, population) = (
        bench.fastest(job, repeats=1),
        peers.lifelib_hashlife(Path(job.start), job.generations),
    )
    check = Check("lifelib", [ours.population], [population])
    detail = f"{ours.process.seconds:.2f} s in all against {seconds:.2f} s of loading and stepping"
    return Outcome(seconds / ours.process.seconds, 1, "times lifelib", [check], detail)


def memory(name: str, bench: Bench) -> Outcome:
    ours, golly, check = both(name, bench)
    detail = f"{ours.peak_bytes / 2**20:.0f} MiB against {golly.peak_bytes / 2**20:.0f} MiB"
    return Outcome(ours.peak_bytes / golly.peak_bytes, 1, "times Golly's", [check], detail, lower_is_better=True)
