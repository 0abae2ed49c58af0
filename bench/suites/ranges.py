"""Larger than Life rules, near and far."""

import math
from collections.abc import Iterator

from harness import peers
from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import Job

ALGORITHM = "Larger than Life"
BOSCO = "Bosco's rule, 1024x1024 torus to 1,000"
NEAR, FAR = 50, 500


def bosco(_: Bench) -> Job:
    return Job("R5,C0,M1,S34..58,B34..45,NM", side=1024)


CASES = {BOSCO: bosco}


def rows() -> Iterator[Row]:
    yield Row(f"ranges: {BOSCO}", against_golly)
    yield Row(f"ranges: a disc of range {FAR}, 1024x1024 torus to 10", growth)


def against_golly(bench: Bench) -> Outcome:
    job = bosco(bench)
    start = job.save_start(bench.folder / "start.rle")
    theirs = min(peers.golly_stepping(start, job.generations, ALGORITHM) for _ in range(bench.repeats(2)))
    return bench.speedup(bench.fastest(job, 3), "Golly", theirs, 8)


def half_disc(radius: int) -> int:
    return int(math.pi * (radius**2 + radius) / 2)


def disc(radius: int) -> Job:
    """Cells flip where the disc is over half full, so the field stays about half full."""
    half = half_disc(radius)
    return Job(f"R{radius},C0,M1,S1..{half},B{half + 1}..{3 * half // 2},NC", side=1024, generations=10, engine="auto")


def modelled(bench: Bench, radius: int) -> int:
    """bgolly is too slow on the larger disc."""
    job = disc(radius)
    start = job.save_start(bench.folder / "start.csv")
    return peers.model_population("disc_rule", start, job.side, job.generations, radius, half_disc(radius))


def growth(bench: Bench) -> Outcome:
    runs = [bench.fastest(disc(radius), 3) for radius in (NEAR, FAR)]
    near, far = (run.step_seconds / disc(NEAR).updates for run in runs)
    detail = f"{1e9 * far:.1f} ns a cell against {1e9 * near:.1f} ns"
    check = Check("NumPy", [run.population for run in runs], [modelled(bench, NEAR), modelled(bench, FAR)])
    return Outcome(far / near, FAR / NEAR, f"times the cost at range {NEAR}", [check], detail, lower_is_better=True)
