"""Three measurements of why Life is born on three. The options are those of `lifeloom study`."""

import json
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import FilePath, flag, maybe_share, maybe_text, maybe_whole, text, whole, write_whole
from ._job import Job
from ._objects import frame
from ._pattern import Pattern
from ._rule import Counts, RuleLike, counts_text, rule_options

if TYPE_CHECKING:
    from distributed import Client


class Study:
    """What a study found: `findings` in sentences, and the `rows` that they were computed from."""

    def __init__(self, job: Job) -> None:
        report = json.loads(job.report("json"))
        self._files: dict[str, str] = {"results.csv": report["csv"], "report.html": report["html"]}
        self.seed: int = json.loads(job.native.options())["seed"]
        self.findings: list[str] = report["findings"]
        self.rows: list[dict[str, Any]] = report["rows"]

    def to_pandas(self) -> Any:
        return frame(self.rows)

    def save(self, folder: FilePath) -> None:
        """Writes `report.html` and `results.csv`."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, content in self._files.items():
            write_whole(Path(folder, name), content.encode())

    def __repr__(self) -> str:
        return _native.printable("\n".join(self.findings))

    def _repr_html_(self) -> str:
        return f'<iframe sandbox width="100%" height="700" srcdoc="{escape(self._files["report.html"])}"></iframe>'


def study_births(
    *,
    births: Counts | None = None,
    survival: Counts | None = None,
    space: str | None = None,
    patterns: Iterable[Pattern | str] = (),
    generations: int | None = None,
    soups: int | None = None,
    soup: str | None = None,
    density: float | None = None,
    seed: int | None = None,
    quick: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
) -> Study:
    """What each birth count does to a glider, a Gosper gun and soups.

    Each count in `births` is tried with `survival`, by default all with 2 and 3, on `space`, by default torus:100x100.
    `patterns` replace the glider and the gun, and run for `generations`. `quick` takes seconds, with fewer runs.
    """
    options = {
        **_soup_options(births, survival, soups, soup, density),
        "space": maybe_text("space", space),
        "pattern": [_pattern_text(each) for each in ([patterns] if isinstance(patterns, Pattern | str) else patterns)],
        "generations": maybe_whole("generations", generations),
    }
    return _run("births", options, seed, quick, None, threads, None, progress)


def study_edges(
    *,
    rule: RuleLike | None = None,
    pattern: Pattern | str | None = None,
    spaces: Iterable[str] = (),
    sizes: int | Iterable[int] = (),
    samples: int | None = None,
    block: int | None = None,
    coverage: float | None = None,
    seed: int | None = None,
    quick: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
) -> Study:
    """The time to chaos in a box, on a torus and on a Klein bottle, by position and size.

    `pattern`, by default a glider under B2/S23, starts from `samples` random positions on each of `spaces`, such as
    "box", at each side in `sizes`. Chaos has come when it reaches the share `coverage` of the blocks of side `block`.
    """
    options = {
        "rule": rule_options(rule, None)["rule"],
        "pattern": None if pattern is None else _pattern_text(pattern),
        "space": _names(spaces),
        "size": [whole("a size", size, most=2**32) for size in (sizes if isinstance(sizes, Iterable) else [sizes])],
        "samples": maybe_whole("samples", samples),
        "block": maybe_whole("block", block),
        "coverage": maybe_share("coverage", coverage),
    }
    return _run("edges", options, seed, quick, None, threads, None, progress)


def study_spaces(
    *,
    spaces: Iterable[str] = (),
    births: Counts | None = None,
    survival: Counts | None = None,
    soups: int | None = None,
    hunt: int | None = None,
    soup: str | None = None,
    density: float | None = None,
    seed: int | None = None,
    quick: bool = False,
    db: FilePath | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
) -> Study:
    """The best birth count of each space, under two scores.

    `spaces` are by default twelve, flat and curved. Each rule gets `soups` soups, or up to `hunt` if it may have rare
    ships. The other options are as in `study_births` and `census`.
    """
    options = {
        **_soup_options(births, survival, soups, soup, density),
        "space": _names(spaces) or None,
        "hunt": maybe_whole("hunt", hunt),
    }
    return _run("spaces", options, seed, quick, db, threads, client, progress)


def _run(
    kind: str,
    options: Mapping[str, Any],
    seed: int | None,
    quick: bool,
    db: FilePath | None,
    threads: int | None,
    client: "Client | None",
    progress: bool | None,
) -> Study:
    job = Job(kind, {**options, "seed": maybe_whole("seed", seed), "quick": flag("quick", quick) or None}, db)
    job.run(0, None, threads, client, progress)
    return Study(job)


def _soup_options(
    births: Counts | None, survival: Counts | None, soups: int | None, soup: str | None, density: float | None
) -> dict[str, Any]:
    return {
        "births": None if births is None else counts_text(births),
        "survival": None if survival is None else counts_text(survival),
        "soups": maybe_whole("soups", soups),
        "soup": maybe_text("soup", soup),
        "density": maybe_share("density", density),
    }


def _names(spaces: Iterable[str]) -> list[str]:
    return [text("a space", space) for space in ([spaces] if isinstance(spaces, str) else spaces)]


def _pattern_text(pattern: Pattern | str) -> str:
    return pattern.to_text("csv") if isinstance(pattern, Pattern) else text("a pattern", pattern)
