"""The lab in Chromium, on a 1920x1080 screen: its speed beside a headless run, and how soon it answers."""

import json
import statistics
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from harness import peers
from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import Job, binary
from harness.programs import BENCH, BenchError, execute

SIDE = 2048
# Life calms down as it runs. Under 34 Life every part of every frame changes.
RULES = {"Life": "life", "34 Life": "B34/S34"}
ACTIONS = ["pause", "stroke"]


def rows() -> Iterator[Row]:
    for name, rule in RULES.items():
        title = f"lab: {name} flat out at {SIDE}x{SIDE}"
        yield Row(f"{title}, rate", partial(rate, rule))
        yield Row(f"{title}, frames", partial(frames, rule))
        for action in ACTIONS:
            yield Row(f"{title}, {action}", partial(answer_flat_out, rule, action))
    for action in ACTIONS:
        yield Row(f"lab: metacatacryst in a long `hashlife` step, {action}", partial(answer_in_long_step, action))


@cache
def in_browser(*arguments: object) -> dict[str, Any]:
    execute(BENCH.parent / "scripts/browser-tools")
    driver = execute("env", f"LIFELOOM={binary()}", "node", BENCH / "harness/lab.js", *arguments)
    return dict(json.loads(driver.output))


def flat_out(rule: str, bench: Bench) -> tuple[dict[str, Any], float, Check]:
    """The lab's run, and the seconds that the same generations take headless."""
    lab = in_browser("flat-out", rule, SIDE, 2 if bench.quick else 5, 3 if bench.quick else 10)
    headless = bench.fastest(Job(rule, SIDE, int(lab["generation"]), engine="auto"), repeats=3)
    return lab, headless.step_seconds, Check("the headless run", [int(lab["population"])], [headless.population])


def rate(rule: str, bench: Bench) -> Outcome:
    lab, seconds, check = flat_out(rule, bench)
    detail = f"{int(lab['generation']):,} generations in {lab['seconds']:.2f} s against {seconds:.2f} s"
    return Outcome(seconds / lab["seconds"], 0.7, "times headless", [check], detail)


def frames(rule: str, bench: Bench) -> Outcome:
    lab, _, check = flat_out(rule, bench)
    return Outcome(lab["frames"] / lab["seconds"], 30, "a second", [check])


def slowest(times: list[float], checks: list[Check]) -> Outcome:
    detail = f"slowest of {len(times)}, median {statistics.median(times):.0f} ms"
    return Outcome(max(times), 100, "ms", checks, detail, lower_is_better=True)


def answer_flat_out(rule: str, action: str, bench: Bench) -> Outcome:
    lab, _, check = flat_out(rule, bench)
    return slowest(lab[action], [check])


def answer_in_long_step(action: str, bench: Bench) -> Outcome:
    """Each sample comes a second into a jump that would take far longer."""
    lab = in_browser("long-step", peers.golly_pattern("HashLife/metacatacryst.mc"), "2^60", 3 if bench.quick else 10)
    if set(lab["engines"]) != {"hashlife"}:
        raise BenchError(f"the long step did not stay on hashlife: {lab['engines']}")
    return slowest(lab[action], [])
