"""The rows of a topic as a file: a line of JSON that names the machine, and one for each row."""

import json
import os
import platform
import re
import subprocess
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from bench.harness import BUILD, ROOT, Row

MEASURED = BUILD / "results"  # by the latest run of each topic
PUBLISHED = ROOT / "bench" / "_results"  # what the manual shows


@dataclass(frozen=True)
class Results:
    machine: str
    rows: list[Row]

    @classmethod
    def load(cls, path: Path) -> Self:
        heading, *rows = map(json.loads, path.read_text().splitlines())
        return cls(heading["machine"], [Row(**row) for row in rows])

    def save(self, path: Path) -> None:
        lines = [{"machine": self.machine}, *map(asdict, self.rows)]
        path.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines))


def this_machine() -> str:
    processor = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    flags = processor.get("flags", "").split()
    vectors = next((name for flag, name in (("avx512f", " with AVX-512"), ("avx2", " with AVX2")) if flag in flags), "")
    virtual = "virtual " if "hypervisor" in flags else ""
    cores = f"{len(os.sched_getaffinity(0))} {virtual}cores of {processor.get('model name', platform.machine())}"
    [compiler] = re.findall(r"^CMAKE_CXX_COMPILER:\w+=(.+)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    version = subprocess.check_output([compiler, "--version"], text=True).splitlines()[0]
    return f"{cores}{vectors}; {platform.freedesktop_os_release()['PRETTY_NAME']}; `{version}`"
