"""Searching rule space."""

import json
from typing import TYPE_CHECKING, Any

from ._arguments import FilePath, maybe_whole, share, text, whole
from ._job import Job
from ._objects import frame
from ._rule import RuleLike, rule_options

if TYPE_CHECKING:
    from distributed import Client


class Survey:
    """What `survey` found. `rules` has a dict for each rule, the best first; `classes` counts them by behaviour."""

    def __init__(self, job: Job) -> None:
        report = json.loads(job.report("json"))
        self._job = job
        self.space: str = report["space"]
        self.seed: int = report["seed"]
        self.classes: dict[str, int] = report["classes"]
        self.rules: list[dict[str, Any]] = report["rules"]

    def to_pandas(self) -> Any:
        """A row for each rule."""
        return frame(self.rules)

    def save(self, path: FilePath, top: int = 30) -> None:
        """Writes a gallery of the `top` rules as .html, or every rule as .json or .csv."""
        self._job.save(path, whole("top", top, 1))

    def __repr__(self) -> str:
        return self._job.report("table")


def survey(
    rule: RuleLike | None = None,
    rules: int | None = None,
    *,
    seed: int | None = None,
    space: str | None = None,
    search: str | None = None,
    soups: int | None = None,
    soup: str | None = None,
    density: float | None = None,
    first: int = 0,
    db: FilePath | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
) -> Survey:
    """Tries `rules` rules on the groups of `rule`, and ranks them. The options are those of `lifeloom survey`."""
    count, first = maybe_whole("rules", rules), whole("first", first)
    options = {
        **rule_options(rule, space),
        "search": text("search", search),
        "soups": maybe_whole("soups", soups),
        "soup": text("soup", soup),
        "density": share("density", density),
        "seed": maybe_whole("seed", seed),
    }
    job = Job("survey", options, db)
    job.run(first, count, threads, client, progress)
    return Survey(job)
