"""The programs that Lifeloom is compared with. Each is installed under bench/.peers on first use."""

import re
import shutil
import sys
from functools import cache
from pathlib import Path

from .programs import BENCH, BenchError, ExitError, Finished, announce, execute

PEERS = BENCH / ".peers"
MODELS = BENCH / "models"
LIFELIB = "python-lifelib==2.5.6"
# Enough that Golly never stops to collect garbage, as it would under its default.
GOLLY_MEGABYTES = 2000
GOL_ENGINES = "0.2.0"
# Its tables do not grow, and with less it would split a jump.
GOL_ENGINES_GIB = 8
# Now and then it never ends. After so many seconds it is stopped, and run once more.
GOL_ENGINES_PATIENCE = 60


@cache
def python() -> Path:
    """An interpreter that has lifelib and NumPy."""
    venv = PEERS / "venv"
    interpreter, installed = venv / "bin" / "python", venv / LIFELIB
    if not installed.exists():
        announce("installing lifelib and NumPy")
        execute(sys.executable, "-m", "venv", venv)
        execute(interpreter, "-m", "pip", "install", LIFELIB, "numpy")
        installed.touch()
    return interpreter


@cache
def lifelib_timer() -> Path:
    source, program = MODELS / "lifelib_life.cpp", PEERS / f"life-{LIFELIB}"
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        generate = "import lifelib; lifelib.set_rules('b3s23'); print(lifelib.lifelib_dir)"
        headers = execute(python(), "-c", generate).output.splitlines()[-1]
        announce("compiling lifelib")
        execute("g++", "-std=c++11", "-O3", "-march=native", "-I", headers, source, "-o", program)
    return program


@cache
def bgolly() -> Path:
    """The system's bgolly, or else Debian's package, unpacked so that no privileges are needed."""
    if found := shutil.which("bgolly"):
        return Path(found)
    folder = PEERS / "golly"
    if not any(folder.glob("usr/*/bgolly")):
        if not shutil.which("apt-get"):
            raise BenchError("install Golly, and put its bgolly on the PATH")
        announce("installing Golly")
        folder.mkdir(parents=True, exist_ok=True)
        execute("apt-get", "download", "golly", folder=folder)
        execute("dpkg-deb", "--extract", max(folder.glob("golly_*.deb")), folder)
    return next(folder.glob("usr/*/bgolly"))


@cache
def gol_engines_program() -> Path:
    program = PEERS / "gol_engines" / "bin" / "gol_engines_cli"
    if not program.exists():
        announce("installing gol_engines")
        package = ["gol_engines", "--version", GOL_ENGINES, "--features", "cli_deps", "--bin", program.name]
        execute("cargo", "install", *package, "--root", program.parent.parent)
    return program


def gol_engines(macrocell: Path, power: int, workers: int, output: Path) -> tuple[float, int]:
    """The seconds that its parallel HashLife says it took over 2^`power` generations, and the population."""
    options = ["--output", output, "--mem-limit-gib", GOL_ENGINES_GIB, "--workers", workers, "--gens-log2", power]
    command = [gol_engines_program(), "update", macrocell, *options, "--population"]
    try:
        printed = execute(*command, limit=GOL_ENGINES_PATIENCE).output
    except ExitError:
        printed = execute(*command, limit=GOL_ENGINES_PATIENCE).output
    found = re.search(r"generations in ([\d.]+) secs.*Population: ([\d_]+)", printed, re.DOTALL)
    if not found:
        raise BenchError(f"gol_engines gave no time and population:\n{printed}")
    return float(found[1]), int(found[2])


def lifelib_life(rle: Path, side: int, generations: int) -> tuple[float, int]:
    """The seconds that lifelib takes to step Life on a torus (the plane, if `side` is 0), and the population."""
    seconds, population = execute(lifelib_timer(), rle, side, generations).output.split()
    return float(seconds), int(population)


def lifelib_hashlife(macrocell: Path, generations: int) -> tuple[float, int]:
    """The seconds that lifelib's HashLife takes to load and step a file, and the population."""
    script = MODELS / "lifelib_hashlife.py"
    seconds, population = execute(python(), script, macrocell, generations, GOLLY_MEGABYTES).output.split()[-2:]
    return float(seconds), int(population)


def golly_rules() -> Path:
    """The folder of rule files that is installed with bgolly."""
    return bgolly().resolve().parent.parent / "share" / "golly" / "Rules"


def golly_pattern(name: str) -> Path:
    """A file of the collection that is installed with bgolly."""
    path = golly_rules().parent / "Patterns" / name
    if not path.exists():
        raise BenchError(f"Golly's collection has no {path}")
    return path


def golly(pattern: Path, generations: int, algorithm: str = "QuickLife") -> tuple[Finished, int]:
    """Runs a file in one step, under the rule and the grid in its header. Gives the process and the population."""
    steps = ["-m", generations, "-i", max(generations, 1)]
    process = execute(bgolly(), "-a", algorithm, "-s", f"{golly_rules()}/", "-M", GOLLY_MEGABYTES, *steps, pattern)
    found = re.search(rf"^{generations:,}: ([\d,]+)$", process.output, re.MULTILINE)
    if not found:
        raise BenchError(f"bgolly gave no population for generation {generations}:\n{process.output}")
    return process, int(found[1].replace(",", ""))


def golly_stepping(pattern: Path, generations: int, algorithm: str) -> tuple[float, int]:
    """The seconds that bgolly takes beyond loading the file, and the population."""
    process, population = golly(pattern, generations, algorithm)
    return process.seconds - golly(pattern, 0, algorithm)[0].seconds, population


def model_population(model: str, csv: Path, side: int, generations: int, *more: int | str) -> int:
    """Runs one of the NumPy models."""
    return int(execute(python(), MODELS / f"{model}.py", csv, side, generations, *more).output)
