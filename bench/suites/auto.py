"""What it costs not to name an engine, on the other suites' cases."""

import signal
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import Job, Run
from harness.programs import ExitError

from . import hashlife, ranges, sparse, tiles

ENGINES = ("dense", "changes", "tiles", "hashlife")
OUT_OF_MEMORY, REFUSED = 1, 2
REPEATS = 2

CASES: dict[str, Callable[[Bench], Job]] = {
    "Life, 1792x1792 torus to 1,000": lambda _: Job(),
    "one glider at 4096x4096": sparse.glider_job,
    **tiles.CASES,
    **hashlife.CASES,
    **ranges.CASES,
}


def rows() -> Iterator[Row]:
    for name, case in CASES.items():
        yield Row(f"`auto`: {name}", partial(against_best, case))


def finishes(job: Job, seconds: float) -> bool:
    """Whether the job's engine takes the job, and is done in time."""
    try:
        job.run(limit=seconds)
    except ExitError as error:
        if error.status not in (OUT_OF_MEMORY, REFUSED, -signal.SIGKILL):
            raise
        return False
    return True


def best_run(bench: Bench, job: Job) -> Run:
    """Tries every engine, but waits for none much longer than for the job's own."""
    patience = 1.5 * bench.fastest(job, REPEATS).process.seconds
    rivals = [replace(job, engine=engine) for engine in ENGINES if engine != job.engine]
    runs = [bench.fastest(each, REPEATS) for each in [job, *(rival for rival in rivals if finishes(rival, patience))]]
    return min(runs, key=lambda run: run.step_seconds)


def against_best(case: Callable[[Bench], Job], bench: Bench) -> Outcome:
    job = case(bench)
    rival, automatic = replace(job, engine=best_run(bench, job).engine), replace(job, engine="auto")
    # The two take turns, so that a slow spell of the machine falls on both.
    pairs = [(rival.run(), automatic.run())]
    pairs += [(rival.run(), automatic.run()) for _ in range(bench.repeats(8 if pairs[0][0].step_seconds < 0.5 else 1))]
    best, auto = (min(runs, key=lambda run: run.step_seconds) for runs in zip(*pairs, strict=True))
    detail = f"{auto.step_seconds:.3f} s, ending on `{auto.engine}`, against {best.step_seconds:.3f} s"
    checks = [Check(f"`{best.engine}`", [auto.population], [best.population])]
    ratio = auto.step_seconds / best.step_seconds
    return Outcome(ratio, 1.5, "times the best engine", checks, detail, lower_is_better=True)
