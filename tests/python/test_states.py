"""Cells with many states, and Golly's tables."""

import copy
import pickle

import numpy as np
import pytest

import lifeloom
from lifeloom import Pattern, Rule, World

pytestmark = pytest.mark.filterwarnings("error")

BRAIN = "/2/3"
# A ship of Brian's Brain, which flies to the right.
SHIP = Pattern.parse("BA$BA!", BRAIN)
# Each cell takes the state of its western neighbour.
DRIFT = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
DRIFT += "var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n@NAMES\n2 red\n"


def generations_step(cells, birth, survival, states):
    live = (cells == 1).astype(int)
    count = sum(np.roll(live, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - live
    lives = np.where(cells == 0, np.isin(count, birth), (cells == 1) & np.isin(count, survival))
    return np.where(lives, 1, np.where(cells == 0, 0, (cells + 1) % states))


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("states", [3, 4, 7, 256])
@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.uint64])
def test_step_takes_and_returns_states(states, dtype):
    random = np.random.default_rng(states)
    start = np.where(random.random((21, 77)) < 0.7, random.integers(2, size=(21, 77)), random.integers(states, size=77))
    expected = start
    for _ in range(6):
        expected = generations_step(expected, [2], [3, 4, 5], states)
    result = lifeloom.step(np.asfortranarray(start, dtype), f"345/2/{states}", 6)
    assert result.dtype == dtype and np.array_equal(result, expected)


def test_a_type_too_small_for_the_states_is_widened():
    counting = "states 200; 1-199 -> next"
    for start, generations in [(np.array([True, False]), 1), (np.array([1, 0], np.int8), 150)]:
        result = lifeloom.step(start, counting, generations)
        assert (result.dtype, result.tolist()) == (np.uint8, [1 + generations, 0])


def test_a_pattern_keeps_its_states():
    assert SHIP.to_array().tolist() == [[2, 1], [2, 1]] and SHIP.to_array().dtype == np.uint8
    assert (SHIP.cell_states.tolist(), SHIP.by_state, SHIP.population) == ([2, 1, 2, 1], {1: 2, 2: 2}, 4)
    assert SHIP == Pattern.from_array(SHIP.to_array(), BRAIN) == Pattern(SHIP, BRAIN)
    assert SHIP == Pattern(SHIP.cells, BRAIN, states=SHIP.cell_states) != Pattern(SHIP.cells, BRAIN)
    moved = SHIP.translated(1, 0)
    combined = [SHIP | moved, SHIP & moved, SHIP - moved, SHIP ^ moved]
    assert [each.to_array()[0].tolist() for each in combined] == [[2, 2, 1], [1], [2], [2, 0, 1]]


def test_a_world_runs_paints_and_shows_states():
    world = World(SHIP).step(3)
    assert (world.pattern, world.by_state) == (SHIP.translated(3, 0), {1: 2, 2: 2})
    assert world.paint("B2.2B$!").to_array()[0].tolist() == [2, 0, 0, 2, 2]
    assert world.paint(SHIP, alive=False).by_state == {1: 1, 2: 3}
    assert SHIP.to_png() != Pattern(SHIP.cells, BRAIN).to_png()


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.csv", "a.rle.gz"])
def test_files_keep_states(tmp_path, name):
    SHIP.write(tmp_path / name)
    assert Pattern.read(tmp_path / name, BRAIN) == SHIP


@pytest.mark.parametrize("space", ["plane", "open:3", "klein:9x9", "cairo/plane", "sphere:5", "hyperbolic:7,3"])
def test_soups_and_pickles_keep_states_in_every_space(space):
    rule = "states 4; birth touching=1; survive touching=1-2"
    start = Pattern.soup("disc:3", rule, space, density=[0.3, 0, 0.3], seed=3)
    assert set(start.by_state) == {1, 3}
    world = World(start).step(1)
    assert 2 in world.by_state and pickled(world.pattern) == world.pattern
    assert pickled(world).step(1).pattern == world.step(1).pattern


def test_a_rule_of_many_states_comes_from_data():
    transitions = ["wire -> head if heads=1-2", "head -> tail", "tail -> wire"]
    names = ["empty", "head", "tail", "wire"]
    rule = Rule(states=names, groups={"heads": "moore(1) of head"}, transitions=transitions)
    assert (rule.states, rule.state_names) == (4, names) and pickled(rule) == rule
    assert lifeloom.step([[2, 1, 3, 3]], rule, boundary="box").tolist() == [[3, 2, 1, 3]]
    assert Rule(states=4, birth={"touching": 2}, survive={"touching": "3-5"}).golly == "345/2/4"
    assert Rule("birth touching=3; name after.rule").states == 2


def test_a_table_is_found_by_path_or_by_name(tmp_path, monkeypatch):
    monkeypatch.delenv("LIFELOOM_RULE_PATH", raising=False)
    (tmp_path / "Drift.rule").write_text(DRIFT)
    (tmp_path / "a.rle").write_text("x = 2, y = 1, rule = Drift\nAB!")
    rule = Rule(DRIFT)
    assert (str(rule), rule.states, rule.state_names) == ("Drift", 3, [None, None, "red"])
    assert rule._repr_svg_().startswith("<svg")
    assert rule == Rule(str(tmp_path / "Drift.rule")) == Rule("Drift", rule_path=tmp_path)
    assert rule == Pattern.read(tmp_path / "a.rle").rule == Pattern.parse("A$A!", "Drift", rule_path=[tmp_path]).rule
    with pytest.raises(ValueError, match=r"Drift\.rule"):
        Rule("Drift")
    monkeypatch.setenv("LIFELOOM_RULE_PATH", str(tmp_path))
    assert lifeloom.step([[1, 2, 0]], "Drift").tolist() == [[0, 1, 2]]
    (tmp_path / "Drift.rule").write_text(DRIFT.replace("a,b,c,b", "a,b,c,c"))
    assert lifeloom.step([[1, 2, 0]], "Drift").tolist() == [[2, 0, 1]]


def test_a_table_outlives_its_file(tmp_path):
    (tmp_path / "Drift.rule").write_text(DRIFT)
    rule = Rule("Drift:T8,8", rule_path=tmp_path)
    world = World(Pattern([(0, 0), (1, 0)], rule, states=[1, 2]))
    (tmp_path / "Drift.rule").unlink()
    assert pickled(rule) == copy.deepcopy(rule) == rule != Rule(DRIFT)
    assert pickled(world).step(9).to_array()[0].tolist() == [0, 1, 2, 0, 0, 0, 0, 0]
    assert Pattern.parse(world.pattern.to_text()).rule == Rule(DRIFT)


def test_a_rule_is_saved_for_golly_or_for_lifeloom(tmp_path):
    for name in ("Brain.rule", "brain.loom"):
        Rule(BRAIN).write(tmp_path / name)
        assert World(SHIP, tmp_path / name).step(2).pattern == SHIP.translated(2, 0)
    assert Rule(tmp_path / "Brain.rule").name == "Brain"


def test_history_is_kept_when_asked_for():
    text = "x = 3, y = 1, rule = LifeHistory\n3A!"
    with pytest.warns(UserWarning, match="no history is kept"):
        assert World(text).step().by_state == {1: 3}
    kept = Pattern.parse(text, history=True)
    assert World(pickled(kept)).step().by_state == {1: 3, 2: 2}
    assert kept.rule == pickled(Rule("LifeHistory", history=True)) == Rule(Rule("LifeHistory"), history=True)


def test_objects_have_their_states(tmp_path):
    ship = lifeloom.identify(SHIP)
    assert (ship.kind, ship.period, ship.displacement) == ("ship", 1, (1, 0))
    beside_a_spark = SHIP | Pattern([(0, 9)], BRAIN)
    Rule(BRAIN).write(tmp_path / "Brain.rule")
    for rule in (Rule(BRAIN), Rule(tmp_path / "Brain.rule")):
        (left,) = pickled(lifeloom.identify(beside_a_spark, rule)).leaves
        assert (left.pattern.by_state, left.pattern.rule) == ({1: 2, 2: 2}, rule)


def test_an_object_from_an_earlier_pickle_has_no_states():
    block = lifeloom.identify("2o$o!").leaves[0]
    del block.__dict__["_cell_states"]
    assert pickled(block).pattern.by_state == {1: 4}


def test_a_census_takes_densities_and_a_table(tmp_path):
    Rule("23/3/3").write(tmp_path / "Fade.rule")
    found = lifeloom.census(tmp_path / "Fade.rule", 20, seed=1, density=[0.3, 0.1], threads=1)
    (tmp_path / "Fade.rule").unlink()
    found = pickled(found)
    assert (found.density, str(found.rule), found.objects[0].pattern.rule) == ([0.3, 0.1], "Fade", found.rule)
    assert sum(found.counts.values()) > 0


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: lifeloom.step([[0, 1], [3, 0]], BRAIN), ValueError, r"3, at \[1, 0\], is no state"),
        (lambda: lifeloom.step(np.array([[-1]], np.int8), "/2/256"), ValueError, "-1, at"),
        (lambda: Pattern.from_array([[257]], BRAIN), ValueError, "from 0 to 2"),
        (lambda: Pattern([(0, 0)], BRAIN, states=[1, 2]), ValueError, "each of the 1 cells"),
        (lambda: Pattern([(0, 0)], BRAIN, states=[1.5]), TypeError, "integers"),
        (lambda: Pattern(SHIP), ValueError, "from 0 to 1"),
        (lambda: Pattern() | SHIP, ValueError, "state 2"),
        (lambda: World(SHIP, "life"), ValueError, "state 2"),
        (lambda: World("o!").paint(SHIP), ValueError, "state 2"),
        (lambda: SHIP.to_text("cells"), ValueError, "states"),
        (lambda: Pattern.soup(density=[0.2, 0.1]), ValueError, "from 0 to 1"),
        (lambda: Pattern.soup(rule=BRAIN, density=[0.7, 0.7]), ValueError, "more than 1"),
        (lambda: Rule(DRIFT.replace("a,b,c,b", "a,b,3,b")), ValueError, "9 \\| a,b,3,b"),
        (lambda: Rule("life", rule_path=3), TypeError, "rule_path"),
        (lambda: Rule("life", rule_path=__file__), ValueError, "not a folder"),
        (lambda: Rule(states="ab", transitions="a -> b"), TypeError, "a list of names"),
        (lambda: Rule(BRAIN).write("brain.txt"), ValueError, r"\.loom or \.rule"),
    ],
)
def test_states_are_never_lost_silently(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_the_gpu_engine_gives_the_cells_of_dense():
    start = "x = 5, y = 3, rule = 345/2/4:T70,33\n.A.A$ABACA$.2A!"
    gpu, dense = (lifeloom.World(start, engine=engine).step(23) for engine in ("gpu", "dense"))
    assert (gpu.engine, gpu.pattern, gpu.population) == ("gpu", dense.pattern, dense.population)
    assert gpu.population > 0
