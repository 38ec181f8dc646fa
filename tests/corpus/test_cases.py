"""Runs the corpus's small hard cases, whose answers are exact, through the command."""

import subprocess
import sys

from test_corpus import COMMAND, CORPUS, pytestmark  # noqa: F401


def test_hard_cases():
    command = [sys.executable, "-B", CORPUS.parent / "tools/run_cases.py", COMMAND]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
