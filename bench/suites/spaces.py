"""Other dimensions, other tilings and the sphere."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from harness import peers, rules
from harness.bench import Bench, Check, Outcome, Row
from harness.lifeloom import Job, binary
from harness.programs import execute

from .dense import CHECKED_GENERATIONS, speed

# The census's target is for a machine with this L.
REFERENCE_L = 21e9
CENSUS_TARGET = 5000
# From one independent census of 12x12x12 soups at 25%, in which about one soup in 5,000 left a glider.
COMMONEST_CELLS, COMMONEST_SHARE, SHARE_TOLERANCE = 6, 0.48, 0.04
GLIDER_CELLS, GLIDER_PERIOD = 10, 4
CENSUS_SOUPS = 60_000
SPHERE = 316

# The torus for a catalogue rule of each space.
TORI = {
    "plane": Job(),
    "hex/plane": Job(tiling="hex"),
    "open:3": Job(side=128, dimensions=3),
    "open:4": Job(side=48, dimensions=4, generations=200),
}

# The lowest and highest counts for birth, and then for survival.
Limits = tuple[int, int, int, int]


def rows() -> Iterator[Row]:
    """The rules of three and four dimensions stay alive from a 50% soup, so their populations are worth checking."""
    yield Row("spaces: 26 neighbours at 128^3", partial(field, TORI["open:3"], (6, 8, 5, 10), 0.85))
    yield Row("spaces: 80 neighbours at 48^4", partial(field, TORI["open:4"], (18, 32, 20, 38), 0.3))
    yield Row("spaces: hexagons", partial(field, Job(tiling="hex"), (2, 2, 3, 4), 2))
    yield Row("spaces: triangles", partial(field, Job(tiling="triangle"), (4, 4, 4, 6), 1))
    for name, space in rules.catalogue().items():
        if space:
            yield Row(f"catalogue: {name}, for {space}", partial(catalogue_rule, replace(TORI[space], rule=name)))
    yield Row("spaces: census of 4555", census)
    yield Row(f"spaces: building sphere:{SPHERE}", sphere)


def field(job: Job, limits: Limits, target: float, bench: Bench) -> Outcome:
    job = replace(job, rule="B{}..{}/S{}..{}".format(*limits))
    ours = replace(job, generations=CHECKED_GENERATIONS).run().population
    start = job.save_start(bench.folder / "start.csv")
    tiling = job.tiling or "square"
    theirs = peers.model_population("touching_rule", start, job.side, CHECKED_GENERATIONS, tiling, *limits)
    check = Check(f"NumPy at generation {CHECKED_GENERATIONS}", [ours], [theirs])
    return speed(bench, job, target, check)


def catalogue_rule(job: Job, bench: Bench) -> Outcome:
    """Some of these die out in a 50% soup, so the check comes early."""
    ours, theirs = (replace(job, generations=2, engine=engine).run().population for engine in ("dense", "changes"))
    return speed(bench, job, 2.5, Check("`changes` at generation 2", [ours], [theirs]))


def census(bench: Bench) -> Outcome:
    soups = ["--soup", "12x12x12", "--density", 0.25, "--soups", CENSUS_SOUPS, "--seed", 1]
    command = [binary(), "census", "--rule", "bays-4555", *soups, "--threads", 1, "--json"]
    results, lifelib = bench.beside_lifelib(lambda: json.loads(execute(*command).output), 3)
    result = min(results, key=lambda result: result["seconds"])

    objects = result["objects"]
    commonest = max(objects, key=lambda entry: entry["count"])
    share = commonest["count"] / sum(entry["count"] for entry in objects)
    expected = share if math.isclose(share, COMMONEST_SHARE, abs_tol=SHARE_TOLERANCE) else COMMONEST_SHARE
    ships = [(len(entry["cells"]), entry["period"]) for entry in objects if entry["kind"] == "ship"]
    check = Check(
        "the commonest object's size and percentage, and Bays' glider",
        [len(commonest["cells"]), round(100 * share), ships.count((GLIDER_CELLS, GLIDER_PERIOD))],
        [COMMONEST_CELLS, round(100 * expected), 1],
    )
    rate = result["soups"] / result["seconds"]
    scaled = rate * REFERENCE_L / lifelib
    return Outcome(scaled, CENSUS_TARGET, "soups/s at L = 21 billion", [check], f"{rate:,.0f} soups a second here")


def sphere(bench: Bench) -> Outcome:
    """Times the whole process. From a full sphere, B/S5 leaves the pentagons and B/S6 the hexagons."""
    command = [binary(), "run", "--space", f"sphere:{SPHERE}", "--density", 1, "--seed", 1, "--threads", 1, "--json"]
    seconds = min(execute(*command, "--soup", "disc:0").seconds for _ in range(bench.repeats()))
    steps = (execute(*command, "--soup", "full", "--rule", rule, "--generations", 1) for rule in ("B/S5", "B/S6"))
    ours = [json.loads(process.output)["population"] for process in steps]
    check = Check("12 pentagons among 10N²+2 cells", ours, [12, 10 * SPHERE**2 - 10])
    return Outcome(seconds, 2, "s", [check], "whole process", lower_is_better=True)
