"""Times lifelib's HashLife on a macrocell file. Run as: lifelib_hashlife.py FILE GENERATIONS MEGABYTES.

It prints the seconds of loading and stepping, which leave out compiling and starting Python, and the population.
"""

import gzip
import importlib
import sys
import tempfile
import time
from pathlib import Path

source, generations, megabytes = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
tree = importlib.import_module("lifelib").load_rules("b3s23").lifetree(memory=megabytes, n_layers=1)
with tempfile.NamedTemporaryFile(suffix=".mc") as file:
    file.write(gzip.decompress(source.read_bytes()) if source.suffix == ".gz" else source.read_bytes())
    file.flush()
    began = time.perf_counter()
    population = tree.load(file.name)[generations].population
    print(time.perf_counter() - began, population)
