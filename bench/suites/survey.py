"""The survey of all Life-like rules."""

import json
from collections.abc import Iterator

from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import binary
from harness.programs import execute

RULES = 2**17
# The target is stated for a machine with this L.
TARGET_L = 21e9


def rows() -> Iterator[Row]:
    yield Row("survey of all Life-like rules, two threads", life_like)


def life_like(bench: Bench) -> Outcome:
    process = execute(binary(), "survey", "--seed", 1, "--threads", 2, "--json", "--top", RULES // 100)
    result = json.loads(process.output)
    ranks = [entry["rank"] for entry in result["rules"] if entry["rule"] == "B3/S23" and entry["rank"] <= RULES // 100]
    check = Check("every rule tried, and Life in the top 1%", [result["tried"], len(ranks)], [RULES, 1])
    target = 300 * TARGET_L / bench.yardstick.rate
    return Outcome(process.seconds, target, "s", [check], f"Life's rank is {ranks or 'lower'}", lower_is_better=True)
