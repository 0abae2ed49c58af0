"""A census, a survey or a study: numbered pieces of work whose results go to a store."""

import json
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import FilePath, fresh_seed, thread_count, write_whole
from ._progress import Progress

if TYPE_CHECKING:
    from distributed import Client

UNITS = {"census": "soups", "survey": "rules"}


class Job:
    """Options that are None take the values in `db`, or else their defaults. With no `db`, the store is temporary."""

    def __init__(self, kind: str, options: Mapping[str, Any], db: FilePath | None) -> None:
        self.kind = kind
        self.seconds = 0.0
        self._scratch = tempfile.TemporaryDirectory(prefix="lifeloom-")
        self.store = Path(self._scratch.name, "store.db") if db is None else Path(db).absolute()
        stored = json.loads(_native.Job.options_at(kind, self.store)) or {}
        given = {key: value for key, value in options.items() if value is not None}
        self.native = _native.Job(kind, json.dumps({"seed": fresh_seed(), **stored, **given}), self.store)

    def run(
        self, first: int, count: int | None, threads: int | None, client: "Client | None", progress: bool | None
    ) -> None:
        """Does the pieces that the store lacks. On a cluster, `threads` is for each task."""
        began = time.perf_counter()
        threads = thread_count(1 if threads is None and client is not None else threads)
        missing = [range(*ends) for ends in self.native.missing(first, count)]
        with Progress(sum(part.stop - part.start for part in missing), UNITS.get(self.kind, "runs"), progress) as bar:
            if client is not None:
                from ._cluster import spread

                spread(self, missing, threads, client, bar)
            else:
                done = 0
                for part in missing:
                    self._run_here(part, threads, bar, done)
                    done += part.stop - part.start
        self.seconds = time.perf_counter() - began

    def _run_here(self, part: range, threads: int, bar: Progress, before: int) -> None:
        self.native.run(part.start, part.stop, threads, lambda done: bar(before + done))

    def absorb(self, store: bytes) -> None:
        """Merges in the store that a task sent back."""
        path = Path(self._scratch.name, "part.db")
        path.write_bytes(store)
        self.native.merge(path)

    def report(self, form: str, top: int = 20) -> str:
        return self.native.report(form, top, self.seconds)

    def save(self, path: FilePath, top: int = 20) -> None:
        form = Path(path).suffix.lower().removeprefix(".")
        if form not in ("html", "json", "csv") or Path(path).resolve() == self.store.resolve():
            raise ValueError(f"cannot write {path}: a report is .html, .json or .csv, and is not the store")
        write_whole(path, self.report(form, top).encode())

    def __getstate__(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "options": self.native.options(),
            "seconds": self.seconds,
            "store": self.store.read_bytes(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Job.__init__(self, state["kind"], json.loads(state["options"]), None)
        self.store.write_bytes(state["store"])
        self.seconds = state["seconds"]
