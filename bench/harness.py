"""What a topic that is written in Python needs: rows, paths and a stopwatch for whole processes."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "bench"
ELBOWROOM = BUILD / "elbowroom"
DATA = BUILD / "data"  # generated input, kept between runs


@dataclass(frozen=True)
class Row:
    """One measurement. The unit says what the goal means.

    seconds: ours is at least `goal` times as fast as the peer.
    bytes: ours is at most `goal` times the peer.
    percent: ours is at least `goal`.
    """

    work: str
    ours: float  # on one thread
    peer_name: str
    peer: float
    goal: float | None = None
    threaded: float | None = None  # ours, on all threads
    unit: Literal["seconds", "bytes", "percent"] = "seconds"

    @property
    def ratio(self) -> float:
        return self.peer / self.ours if self.unit == "seconds" else self.ours / self.peer

    @property
    def met(self) -> bool | None:
        if self.goal is None:
            return None
        if self.unit == "bytes":
            return self.ratio <= self.goal
        return (self.ratio if self.unit == "seconds" else self.ours) >= self.goal


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def require(agreed: bool, what: str) -> None:
    """A time for a wrong answer means nothing, so a disagreement ends the run."""
    if not agreed:
        raise SystemExit(f"the answers differ: {what}")


def run_elbowroom(*arguments: str | Path, threads: int | None = None, repeats: int = 1) -> Cost:
    """The best time and the highest peak memory of the whole process. Its standard output is dropped."""
    command = [ELBOWROOM, *arguments, *(["--threads", str(threads)] if threads else [])]
    costs = []
    for _ in range(repeats):
        with tempfile.TemporaryFile("w+") as messages:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages)
            _, status, usage = os.wait4(process.pid, 0)
            costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss * 1024))
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in (0, 1):
                messages.seek(0)
                raise SystemExit(f"elbowroom ended with {process.returncode}: {messages.read()}")
    return Cost(min(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs))
