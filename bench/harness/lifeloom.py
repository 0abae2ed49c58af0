"""The release binary."""

import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from .programs import BENCH, Finished, announce, execute


@cache
def binary(features: str = "") -> str:
    announce("building lifeloom")
    # Each set of features has a folder of its own, or it would replace the other's program.
    extra = ["--features", features, "--target-dir", f"target/{features}"] if features else []
    command = ["cargo", "build", "--release", "--bin", "lifeloom", "--message-format=json", *extra]
    build = execute(*command, folder=BENCH.parent)
    messages = map(json.loads, build.output.splitlines())
    return str(next(message["executable"] for message in messages if message.get("executable")))


@dataclass(frozen=True)
class Run:
    population: int
    step_seconds: float
    engine: str
    kernel: str | None
    process: Finished
    adapter: str | None = None


@dataclass(frozen=True)
class Job:
    """A run on a square torus, or on the plane if `side` is 0, from a pattern file or a seeded soup."""

    rule: str | None = "life"
    side: int = 1792
    generations: int = 1000
    start: str | Path = "full"
    engine: str = "dense"
    threads: int = 1
    dimensions: int = 2
    tiling: str = ""
    density: str = "0.5"

    @property
    def space(self) -> str:
        unbounded = "plane" if self.dimensions == 2 else f"open:{self.dimensions}"
        grid = "torus:" + "x".join([str(self.side)] * self.dimensions) if self.side else unbounded
        return f"{self.tiling}/{grid}" if self.tiling else grid

    @property
    def updates(self) -> int:
        return int(self.side**self.dimensions) * self.generations

    def run(self, *more: object, limit: float | None = None) -> Run:
        soup = ["--soup", self.start, "--density", self.density, "--seed", "1"]
        start = [self.start] if isinstance(self.start, Path) else soup
        rule = ["--rule", self.rule] if self.rule else []
        world = [*rule, "--space", self.space]
        stepping = ["--generations", self.generations, "--engine", self.engine, "--threads", self.threads]
        program = binary("gpu") if self.engine == "gpu" else binary()
        process = execute(program, "run", *start, *world, *stepping, "--json", *more, limit=limit)
        result = json.loads(process.output)
        figures = result["population"], result["step_seconds"], result["engine"], result["kernel"]
        return Run(*figures, process, result.get("adapter"))

    def save_start(self, path: Path) -> Path:
        replace(self, generations=0).run("--output", path)
        return path
