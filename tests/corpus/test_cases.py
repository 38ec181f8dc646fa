"""Runs the corpus's small hard cases, whose answers are exact, through the command."""

import subprocess
import sys

import pytest
from test_corpus import COMMAND, CORPUS, pytestmark  # noqa: F401

OPERATIONS = ["locate", "is_convex", "is_valid", "area", "centroid", "circumcircle", "convex_hull", "delaunay", "place"]
OPERATIONS += ["union", "intersection", "difference", "xor", "offset"]
OPERATIONS += ["voronoi"]
OPERATIONS += ["minkowski"]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_hard_cases(operation):
    command = [sys.executable, "-B", CORPUS.parent / "tools/run_cases.py", COMMAND, "--ops", operation]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
