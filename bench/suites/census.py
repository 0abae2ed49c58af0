"""Soups a second, and the memory of a long census."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import binary
from harness.programs import execute

# apgsearch 5.2 is not packaged, so its soups a second are scaled from a machine with this L.
APGSEARCH_L = 21e9
APGSEARCH_LIFE = 6400
APGSEARCH_HENSEL = 140
HENSEL = "B3/S2-i34q"

# The shares of Life's commonest objects in 16x16 soups at 50%, from the census by Catagolue's contributors.
CATAGOLUE_SHARES = {
    "xs4_33": 0.308876,
    "xp2_7": 0.286847,
    "xs6_696": 0.163687,
    "xq4_153": 0.087816,
    "xs7_2596": 0.048294,
    "xs5_253": 0.044649,
    "xs6_356": 0.030762,
    "xs4_252": 0.009722,
    "xs8_6996": 0.009457,
    "xs7_25ac": 0.003132,
    "xp2_7e": 0.002189,
    "xs12_g8o653z11": 0.001589,
}
# Objects come in clusters, such as four blinkers, so shares vary up to twice as much as independent draws would.
STANDARD_ERRORS = 8


@dataclass(frozen=True)
class Census:
    soups: int
    seconds: float
    counts: dict[str, int]
    peak_bytes: int

    @property
    def rate(self) -> float:
        return self.soups / self.seconds


def rows() -> Iterator[Row]:
    yield Row("census, Life", life)
    yield Row(f"census, {HENSEL}", hensel)
    yield Row("census, peak memory", memory)


def take(rule: str, soups: int, threads: int) -> Census:
    process = execute(binary(), "census", "--rule", rule, "--soups", soups, "--seed", 1, "--threads", threads, "--json")
    result = json.loads(process.output)
    counts = {entry["code"]: entry["count"] for entry in result["objects"]}
    return Census(result["soups"], result["seconds"], counts, process.peak_bytes)


def timed(bench: Bench, rule: str, threads: int = 1) -> Census:
    return take(rule, (30_000 if rule == "life" else 10_000) // (3 if bench.quick else 1), threads)


def fastest(runs: Iterable[Census]) -> Census:
    return min(runs, key=lambda census: census.seconds)


def against_catagolue(census: Census) -> Check:
    """A count within sampling error of Catagolue's share is taken to be the expected one."""
    total = sum(census.counts.values())
    ours = [census.counts.get(code, 0) for code in CATAGOLUE_SHARES]
    expected = [max(1, round(share * total)) for share in CATAGOLUE_SHARES.values()]
    theirs = [
        count if total and abs(count - mean) <= STANDARD_ERRORS * math.sqrt(mean) else mean
        for count, mean in zip(ours, expected, strict=True)
    ]
    return Check("Catagolue's twelve commonest shares, within sampling error", ours, theirs)


def same_counts(source: str, ours: Census, theirs: Census) -> Check:
    codes = sorted(ours.counts.keys() | theirs.counts.keys())
    return Check(source, [ours.counts.get(code, 0) for code in codes], [theirs.counts.get(code, 0) for code in codes])


def against_apgsearch(lifelib: float, census: Census, theirs: float, target: float, check: Check) -> Outcome:
    scaled = theirs * lifelib / APGSEARCH_L
    detail = f"{census.rate:,.0f} soups a second against {scaled:,.0f}, scaled by L"
    return Outcome(census.rate / scaled, target, "times apgsearch", [check], detail)


def life(bench: Bench) -> Outcome:
    runs, lifelib = bench.beside_lifelib(lambda: timed(bench, "life"))
    census = fastest(runs)
    return against_apgsearch(lifelib, census, APGSEARCH_LIFE, 2.5, against_catagolue(census))


def hensel(bench: Bench) -> Outcome:
    runs, lifelib = bench.beside_lifelib(lambda: timed(bench, HENSEL))
    census = fastest(runs)
    check = same_counts("two threads", census, take(HENSEL, census.soups, 2))
    return against_apgsearch(lifelib, census, APGSEARCH_HENSEL, 10, check)


def memory(bench: Bench) -> Outcome:
    """The target leaves a tenth for the kinds of object that only the longer run meets."""
    few = 10_000 if bench.quick else 100_000
    short, long = take("life", few, 2), take("life", 10 * few, 2)
    detail = "; ".join(
        f"{run.peak_bytes / 2**20:.1f} MiB for {run.soups:,} soups and {len(run.counts):,} kinds"
        for run in (short, long)
    )
    ratio, checks = long.peak_bytes / short.peak_bytes, [against_catagolue(long)]
    return Outcome(ratio, 1.1, "times that of a tenth of the soups", checks, detail, lower_is_better=True)
