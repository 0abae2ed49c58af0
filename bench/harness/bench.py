"""Rows, their outcomes, and the measurements that rows share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from . import peers
from .lifeloom import Job, Run
from .programs import BenchError

Result = TypeVar("Result")


@dataclass(frozen=True)
class Check:
    """Lifeloom's populations, and the ones that `source` gives."""

    source: str
    ours: list[int]
    theirs: list[int]


@dataclass(frozen=True)
class Outcome:
    value: float
    target: float
    unit: str
    checks: list[Check]
    detail: str = ""
    lower_is_better: bool = False

    @property
    def met(self) -> bool:
        return self.value <= self.target if self.lower_is_better else self.value >= self.target


@dataclass(frozen=True)
class Yardstick:
    """L: lifelib's cell updates a second on the standard job, and the population that it reached."""

    rate: float
    population: int


def fastest_of(runs: Sequence[Run]) -> Run:
    """The best of several runs of one job."""
    if len({run.population for run in runs}) > 1:
        raise BenchError("repeats of one job reached different populations")
    return min(runs, key=lambda run: run.step_seconds)


@dataclass
class Bench:
    folder: Path
    quick: bool
    fastest_runs: dict[Job, Run] = field(default_factory=dict)

    def repeats(self, usual: int = 5) -> int:
        return 1 if self.quick else usual

    @cached_property
    def yardstick(self) -> Yardstick:
        return max((self.time_lifelib() for _ in range(self.repeats())), key=lambda yardstick: yardstick.rate)

    @cached_property
    def standard_soup(self) -> Path:
        return Job().save_start(self.folder / "standard.rle")

    def time_lifelib(self) -> Yardstick:
        seconds, population = peers.lifelib_life(self.standard_soup, Job.side, Job.generations)
        return Yardstick(Job().updates / seconds, population)

    def beside_lifelib(self, measure: Callable[[], Result], repeats: int = 5) -> tuple[list[Result], float]:
        """Several results, and the best L from turns between them, so that a slow spell falls on both."""
        rounds = [(self.time_lifelib().rate, measure()) for _ in range(self.repeats(repeats))]
        return [result for _, result in rounds], max(rate for rate, _ in rounds)

    def fastest(self, job: Job, repeats: int = 5) -> Run:
        """The best of several runs, kept for any other row that needs it."""
        if job not in self.fastest_runs:
            self.fastest_runs[job] = fastest_of([job.run() for _ in range(self.repeats(repeats))])
        return self.fastest_runs[job]

    @staticmethod
    def speedup(ours: Run, peer: str, theirs: tuple[float, int], target: float) -> Outcome:
        """Compares a run's stepping with a peer's seconds and population."""
        seconds, population = theirs
        check = Check(peer, [ours.population], [population])
        detail = f"{ours.step_seconds:.3f} s against {seconds:.3f} s"
        return Outcome(seconds / ours.step_seconds, target, f"times {peer}", [check], detail)

    def against_golly(self, source: str, jobs: list[Job], generations: int) -> Check:
        """Repeats the jobs in both programs for a few generations, since bgolly is slow on a torus."""
        ours = [replace(job, generations=generations).run().population for job in jobs]
        theirs = [peers.golly(job.save_start(self.folder / "start.rle"), generations)[1] for job in jobs]
        return Check(f"{source} at generation {generations}", ours, theirs)


@dataclass(frozen=True)
class Row:
    name: str
    measure: Callable[[Bench], Outcome]
