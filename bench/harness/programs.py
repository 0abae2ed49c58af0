"""Running other programs."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent


class BenchError(Exception):
    """A failure whose message is whole, for the user."""


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    peak_bytes: int


def execute(*command: object, folder: Path | None = None) -> Finished:
    """Runs a command that must succeed, and measures its wall time and peak resident memory."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        except OSError as error:
            raise BenchError(f"cannot run {words[0]}: {error.strerror}") from error
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise BenchError(f"`{shlex.join(words)}` exited with {process.returncode}:\n{errors.read()}")
        return Finished(output.read(), seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def announce(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
