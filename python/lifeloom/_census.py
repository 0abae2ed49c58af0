"""Counting what soups leave."""

import json
from typing import TYPE_CHECKING, Any

from ._arguments import FilePath, maybe_whole, share, text, whole
from ._job import Job
from ._objects import COLUMNS, Object, frame
from ._rule import Rule, RuleLike, rule_options

if TYPE_CHECKING:
    from distributed import Client


class Census:
    """What `census` found. `objects` are the unbiased counts; `finds` come from soups that did not settle."""

    def __init__(self, job: Job) -> None:
        report = json.loads(job.report("json"))
        self._job = job
        self.rule = Rule(report["rule"])
        self.space: str = report["space"]
        self.seed: int = report["seed"]
        self.soups: int = report["soups"]
        self.unsettled: int = report["unsettled"]
        self.seconds: float = report["seconds"]
        self.objects = Object._all(report["objects"], report["rule"], self.space)
        self.finds = Object._all(report["finds"], report["rule"], self.space)

    @property
    def counts(self) -> dict[str, int]:
        """How often each code occurred, the commonest first."""
        return {each.code: each.count or 0 for each in self.objects}

    def to_pandas(self) -> Any:
        """A row for each of the `objects`."""
        return frame((each._record() for each in self.objects), COLUMNS)

    def save(self, path: FilePath) -> None:
        """Writes a report: .html, .json or .csv."""
        self._job.save(path)

    def __repr__(self) -> str:
        return self._job.report("table")


def census(
    rule: RuleLike | None = None,
    soups: int | None = None,
    *,
    seed: int | None = None,
    space: str | None = None,
    soup: str | None = None,
    density: float | None = None,
    symmetry: str | None = None,
    first: int = 0,
    db: FilePath | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
) -> Census:
    """Runs `soups` random soups and counts what they leave. The options are those of `lifeloom census`.

    With `db`, results are kept in that store, only the missing soups are run, and the answer covers all that it
    holds. With `client`, the soups run on a Dask cluster.
    """
    count, first = maybe_whole("soups", soups), whole("first", first)
    options = {
        **rule_options(rule, space),
        "soup": text("soup", soup),
        "density": share("density", density),
        "symmetry": text("symmetry", symmetry),
        "seed": maybe_whole("seed", seed),
    }
    job = Job("census", options, db)
    if count is None and not job.store.exists():
        raise ValueError("say how many soups to run, or name an existing store as db")
    job.run(first, count, threads, client, progress)
    return Census(job)
