"""Running other programs."""

import os
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent


class BenchError(Exception):
    """A failure whose message is whole, for the user."""


class ExitError(BenchError):
    """A program's exit status was not 0. A negative one is the signal that ended it."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    peak_bytes: int


def execute(*command: object, folder: Path | None = None, limit: float | None = None) -> Finished:
    """Runs a command that must succeed, and measures its wall time and peak resident memory.

    After `limit` seconds, it is killed.
    """
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        except OSError as error:
            raise BenchError(f"cannot run {words[0]}: {error.strerror}") from error
        timer = threading.Timer(limit or 0, process.kill)
        if limit is not None:
            timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        timer.cancel()
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            message = f"`{shlex.join(words)}` exited with {process.returncode}:\n{errors.read()}"
            raise ExitError(message, process.returncode)
        return Finished(output.read(), seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def announce(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
