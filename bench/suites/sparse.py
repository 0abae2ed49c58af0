"""Fields in which almost nothing happens."""

from collections.abc import Iterator

from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import Job

GLIDER = "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n"
GENERATIONS = 400_000


def rows() -> Iterator[Row]:
    yield Row("`changes`, one glider at 4096x4096", glider)


def glider_job(bench: Bench, side: int = 4096) -> Job:
    start = bench.folder / "glider.csv"
    start.write_text(GLIDER)
    return Job(side=side, generations=GENERATIONS, start=start, engine="changes")


def glider(bench: Bench) -> Outcome:
    small, large = (bench.fastest(glider_job(bench, side)) for side in (64, 4096))
    check = Check("a glider's five cells", [small.population, large.population], [5, 5])
    detail = f"{1e9 * large.step_seconds / GENERATIONS:.0f} ns a generation"
    ratio = large.step_seconds / small.step_seconds
    return Outcome(ratio, 2, "times the cost at 64x64", [check], detail, lower_is_better=True)
