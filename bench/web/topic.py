"""The npm package beside its peers, in Node. The races are in web/bench."""

import json
import subprocess
import sys
from collections.abc import Iterator

from bench.harness import DATA, ELBOWROOM, ROOT, Row


def rows() -> Iterator[Row]:
    survey = DATA / "small-survey.dxf"
    subprocess.run([sys.executable, ROOT / "bench" / "drawing" / "survey.py", survey, "3000"], check=True)
    printed = subprocess.check_output(
        ["node", ROOT / "web" / "bench" / "main.js", ELBOWROOM, survey], cwd=DATA, text=True
    )
    return (Row(**json.loads(line)) for line in printed.splitlines())
