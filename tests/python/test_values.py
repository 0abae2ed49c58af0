"""Rules, patterns and worlds."""

import copy
import multiprocessing
import os
import pickle
import xml.dom.minidom

import numpy as np
import pytest

from lifeloom import Pattern, Rule, World, identify

GLIDER = Pattern.parse("bo$2bo$3o!")
GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"


def test_a_rule_from_data_is_the_rule_of_its_text(tmp_path):
    rule = Rule(
        name="<mine>",
        groups={"a": [(-1, 0), (1, 0)], "b": {(0, 1): -2, (0, -1): 1}, "c": "moore(2)"},
        birth=[{"a": 1, "b": range(-2, 0)}, {"c": "3-4"}],
        survive={},
    )
    text = "name <mine>; group a = (-1,0) (1,0); group b = (0,1)*-2 (0,-1); group c = moore(2)\n"
    (tmp_path / "a.loom").write_text(text + "birth a=1 b=-2..-1; birth c=3-4; survive")
    assert rule == Rule(tmp_path / "a.loom") == pickle.loads(pickle.dumps(rule))
    assert "<mine>" in xml.dom.minidom.parseString(rule._repr_svg_()).toprettyxml().replace("&lt;", "<").replace(
        "&gt;", ">"
    )
    assert Rule(groups={"a": "moore(1)"}, birth={"a": 3}, survive={"a": np.array([2, 3])}).golly == "B3/S23"
    assert len(Rule("life").symmetry()) == 8
    assert all(Rule(name)._repr_svg_().startswith("<svg") for name in Rule.catalogue())


def test_patterns_combine_as_sets_do():
    ours, theirs = GLIDER, GLIDER.translated(1, 0)
    assert set(ours) == {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    for operator in ("__or__", "__and__", "__sub__", "__xor__"):
        assert set(getattr(ours, operator)(theirs)) == getattr(set(ours), operator)(set(theirs))
    assert (1, 0) in ours and (0, 0) not in ours and len(ours) == 5 and not Pattern()


def test_patterns_go_to_arrays_and_back():
    array = np.random.default_rng(1).random((3, 5, 200)) < 0.6
    pattern = Pattern.from_array(array)
    assert pattern.space == "open:3" and pattern == Pattern(np.argwhere(array)[:, ::-1])
    assert np.array_equal(pattern.translated(-77, 3, -9).to_array(), array)
    assert Pattern([(1, 0)], space="torus:3x2").to_array().tolist() == [[0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.csv", "a.lif", "a.cells", "A.RLE.gz"])
def test_files_keep_their_cells(tmp_path, name):
    GLIDER.write(tmp_path / name)
    assert Pattern.read(tmp_path / name) == GLIDER


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "space",
    [
        "plane",
        "open:1",
        "open:3",
        "box:5x5x5x5",
        "klein:9x9",
        "cairo/plane",
        "tetrakis/plane",
        "sphere:5",
        "hyperbolic:7,3",
    ],
)
def test_every_space_runs_pickles_and_shows(space):
    start = Pattern.soup("disc:2", "B1/S12", space, seed=3)
    later = World(start).step(2).pattern
    assert later and later == World(start, engine="reference").step(2).pattern
    back = pickle.loads(pickle.dumps(later))
    assert (back, back.space, back.rule, back.generation) == (later, space, Rule("B1/S12"), 2)
    assert back._repr_png_().startswith(b"\x89PNG")


def test_a_huge_pattern_is_exact_and_is_never_listed():
    far = World(GUN).step(2**100).pattern
    assert pickle.loads(pickle.dumps(far)).population == 211275100038038233582783867604
    for expand in (list, Pattern.to_array):
        with pytest.raises((ValueError, OverflowError)):
            expand(far)


def test_a_world_stops_whole_at_its_memory_limit():
    world = World(Pattern.soup("disc:2", "B2/S23", "hyperbolic:5,4", seed=1), memory=2_000_000)
    with pytest.raises(MemoryError, match="memory limit"):
        world.step(1000)
    assert 0 < world.generation < 1000 and world.population == len(world.pattern)


@pytest.mark.parametrize("rule", ["life", "B03/S23"])
def test_a_copied_world_goes_its_own_way(rule):
    world = World(GLIDER, rule).step(3)
    for other in (copy.copy(world), pickle.loads(pickle.dumps(world))):
        assert other.step(2).pattern == World(GLIDER, rule).step(5).pattern
        assert (world.generation, other.generation) == (3, 5)


def test_a_rule_brings_its_own_space():
    assert Pattern([(0, 0)], "hive").space == Pattern.from_array([[1]], "hive").space == "hex/plane"
    rule = Rule("B3/S23:T8,8")
    assert rule != Rule("B3/S23") and repr(rule) == "Rule('B3/S23:T8,8')"


def test_identify_names_things():
    glider, gun = identify(GLIDER), identify(GUN)
    assert (glider.kind, glider.period, glider.displacement, glider.code) == ("ship", 4, (1, 1), "xq4_153")
    assert (gun.kind, gun.period, gun.emits[0].name) == ("gun", 30, "glider")
    pentomino = identify("b2o$2o$bo!")
    assert (pentomino.settles_at, sum(each.count * len(each.pattern) for each in pentomino.leaves)) == (1103, 116)
    assert identify(GLIDER, "B/S").kind == "dies"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Rule(), TypeError, "either as text"),
        (lambda: Rule(birth={"a": 1}), ValueError, "`a`"),
        (lambda: Rule(birth=3), TypeError, "a dict"),
        (lambda: Rule(birth={"touching": "3; survive"}), ValueError, "semicolon"),
        (lambda: Rule(groups={"a": np.eye(3, dtype=int)}, birth={"a": 1}), TypeError, "not an array"),
        (lambda: Rule(groups={"a": [{1, 0}]}, birth={"a": 1}), TypeError, "an offset"),
        (lambda: Rule(birth={"touching": b"3"}), TypeError, "counts are"),
        (lambda: Rule(birth={"touching": range(10**12)}), ValueError, "too many"),
        (lambda: Pattern([(1, 2), (3,)]), ValueError, "same number"),
        (lambda: Pattern([(), ()]), TypeError, "tuples"),
        (lambda: Pattern([(2**70, 0)]), ValueError, "a coordinate"),
        (lambda: Pattern.soup(16), TypeError, "size"),
        (lambda: GLIDER | Pattern([(1, 1, 0)]), ValueError, "dimensions"),
        (lambda: World(GLIDER).paint(Pattern([(1, 1, 1)])), ValueError, "dimensions"),
        (lambda: World(GLIDER).step(progress="no"), TypeError, "progress"),
        (lambda: Pattern([(0.5, 1)]), TypeError, "integers"),
        (lambda: Pattern([(9, 9)], space="torus:4x4"), ValueError, "outside"),
        (lambda: Pattern([(1,)], space="plane"), ValueError, "2 coordinates"),
        (lambda: Pattern.parse("x = 1, y = 1\n3o%"), ValueError, "%"),
        (lambda: Pattern.soup("999999x999999"), ValueError, "999999"),
        (lambda: Pattern([(0, 0)], space="triangle/plane").translated(1, 0), ValueError, "like cells"),
        (lambda: World(np.zeros((2, 2))), TypeError, "from_array"),
        (lambda: World(GLIDER, engine="warp"), ValueError, "hashlife"),
        (lambda: GLIDER.to_text("gif"), ValueError, "no pattern format"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("space", ["open:4", "cairo/plane", "sphere:4", "hyperbolic:7,3"])
def test_a_world_file_holds_everything(tmp_path, space):
    saved = World(Pattern.soup("disc:1", "states 3; birth touching=1-2", space, seed=1)).step(1).pattern
    saved.write(tmp_path / "a.world.gz")
    loaded = Pattern.read(tmp_path / "a.world.gz")
    assert saved and (loaded, loaded.rule, loaded.space, loaded.generation) == (saved, saved.rule, space, 1)


def test_a_graph_in_a_world_file_needs_no_other_file(tmp_path):
    edges = tmp_path / "ring.csv"
    edges.write_text("".join(f"{cell},{(cell + 1) % 9}\n" for cell in range(9)))
    text = Pattern([(0,), (1,), (5,)], "B/S1", f"graph:{edges}").to_text("world")
    edges.unlink()
    loaded = pickle.loads(pickle.dumps(Pattern.parse(text)))
    assert list(World(loaded).paint(loaded).step(3).pattern) == [(0,), (1,)]
    (left,) = identify(loaded).leaves
    assert pickle.loads(pickle.dumps(left)).pattern.to_text("world") == text.replace("\n5\n", "\n")


def test_patterns_turn_and_flip_where_they_lie():
    cells = np.array([[1, 2, 0, 0, 1], [3, 0, 0, 0, 0], [0, 0, 1, 0, 0]])
    pattern = Pattern.from_array(cells, "345/2/4").translated(10, -7)
    assert np.array_equal(pattern.rotated().to_array(), np.rot90(cells, -1))
    assert pattern.rotated().bounds == ((11, -8), (13, -4))
    assert pattern.rotated().rotated().rotated().rotated() == pattern
    assert np.array_equal(pattern.flipped(0).to_array(), cells[:, ::-1])
    assert np.array_equal(pattern.flipped("y").to_array(), cells[::-1])
    assert pattern.flipped(0).bounds == pattern.bounds
    for refused, cause in [
        (lambda: pattern.flipped(2), "needs axis 2"),
        (Pattern([(0, 0), (4, 0)], space="box:5x2").rotated, "do not fit"),
        (Pattern([(0, 0)], space="hex/plane").rotated, "only squares"),
    ]:
        with pytest.raises(ValueError, match=cause):
            refused()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_world_that_has_used_threads_goes_on_in_a_forked_process():
    row = "2o2bo3b" * 150
    world = World(f"x = 1200, y = 1200\n{f'{row}$b{row}2$' * 400}!", engine="tiles", threads=2).step(2)
    child = multiprocessing.get_context("fork").Process(target=world.step, args=(2,), kwargs={"progress": False})
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0
