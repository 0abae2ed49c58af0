"""A pattern in motion."""

from typing import Any, Self

from numpy.typing import NDArray

from . import _native
from ._arguments import engine_threads, flag, fresh_seed, maybe_whole, text, warn, whole
from ._pattern import Pattern, document, fitting, pattern_of
from ._progress import Progress
from ._rule import RuleLike, wrapped


class World:
    """Runs a `Pattern`, or a pattern's text, under its own rule and in its own space unless others are given.

    `engine` is auto, reference, changes, dense, tiles, hashlife or gpu. One thread at a time may use a world.
    `memory` is the most bytes that the engine may hold. By default it is half of the machine's.
    `seed` fixes the draws of a rule with chance. By default it is the pattern's, or else a new one.
    """

    def __init__(
        self,
        pattern: Pattern | str,
        rule: RuleLike | None = None,
        space: str | None = None,
        *,
        engine: str = "auto",
        threads: int | None = None,
        memory: int | None = None,
        seed: int | None = None,
    ) -> None:
        start, seed = document(pattern, rule, space), maybe_whole("seed", seed)
        if start.rule().has_chance() and (seed is not None or start.seed() is None):
            start = start.seeded(fresh_seed() if seed is None else seed)
        self._settings = {"engine": engine, "threads": threads, "memory": memory}
        self._empty = start.emptied()
        self._native = _native.World(
            start, text("engine", engine), engine_threads(threads), maybe_whole("memory", memory)
        )
        warn(start.warnings())

    def step(self, generations: int = 1, *, progress: bool | None = None) -> Self:
        """Goes on. After `KeyboardInterrupt` or `MemoryError`, the world is whole at the generation reached."""
        count = whole("generations", generations, most=None)
        with Progress(count, "generations", progress) as bar:
            self._native.advance(count, bar)
        return self

    def paint(self, cells: Pattern | str, alive: bool = True) -> Self:
        """Adds or removes cells. Those past a joined edge land where it leads, and those past a wall are dropped.

        Cells are added in the states that they have.
        """
        own = self._empty.rule()
        # Text with no header would be read under Life, which lacks the states.
        rule = wrapped(own) if isinstance(cells, str) and own.states() > 2 else None
        self._native.paint(fitting(document(cells, rule, None), self._empty), flag("alive", alive))
        return self

    def to_array(self) -> NDArray[Any]:
        """As `Pattern.to_array`."""
        return self.pattern.to_array()

    @property
    def pattern(self) -> Pattern:
        """The cells that differ from the background now."""
        return pattern_of(self._native.snapshot())

    @property
    def generation(self) -> int:
        return self._native.generation()

    @property
    def seed(self) -> int | None:
        """That of the draws, if the rule makes any."""
        return self._native.seed()

    @property
    def population(self) -> int:
        return self._native.population()

    @property
    def by_state(self) -> dict[int, int]:
        """As `Pattern.by_state`."""
        return self.pattern.by_state

    @property
    def background(self) -> bool:
        """Whether empty space is alive now, which takes a rule with birth from nothing (B0)."""
        return self._native.background()

    @property
    def engine(self) -> str:
        return self._native.engine()

    def __repr__(self) -> str:
        return f"<World of {self.population} cells at generation {self.generation}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"pattern": self.pattern, **self._settings}

    def __setstate__(self, state: dict[str, Any]) -> None:
        World.__init__(self, **state)

    def _repr_png_(self) -> bytes:
        return self._native.png(None, None)
