"""The results as Markdown, printed a row at a time."""

import os
import platform
import re
from pathlib import Path

from .bench import Bench, Check, Outcome
from .lifeloom import Job


def processor() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"^model name\s*: (.*)$", info.read_text(), re.MULTILINE) if info.exists() else None
    return found[1] if found else platform.processor()


def print_heading(bench: Bench) -> None:
    rate, kernel = bench.yardstick.rate, Job(side=64, generations=1).run().kernel
    print(f"{processor()}, {os.cpu_count()} logical cores, {platform.system()} {platform.machine()}, {kernel} kernel.")
    print(f"L = {rate / 1e9:.1f} billion cell updates a second (lifelib, Life, one core), at the start.")
    print("Quick run: each row is timed once." if bench.quick else "Times are the best of several runs.")
    print("One thread, and unless a row says otherwise: `dense`, a 50% soup on a 1792x1792 torus, 1,000 generations.\n")
    print("| work | result | target | verdict | population |\n|---|---|---|---|---|", flush=True)


def describe(check: Check) -> str:
    if check.ours == check.theirs:
        return f"matches {check.source}"
    return f"**WRONG**: {check.ours}, against {check.theirs} from {check.source}"


def print_row(name: str, outcome: Outcome) -> bool:
    """Prints a row, and says whether its populations are right."""
    right = all(check.ours == check.theirs for check in outcome.checks)
    result = f"{outcome.value:.2f} {outcome.unit}" + (f" ({outcome.detail})" if outcome.detail else "")
    target = f"{'≤' if outcome.lower_is_better else '≥'} {outcome.target:g} {outcome.unit}"
    verdict = "met" if right and outcome.met else "**missed**"
    print(f"| {name} | {result} | {target} | {verdict} | {'; '.join(map(describe, outcome.checks))} |", flush=True)
    return right
