"""The Python of the manual and the site prints what it says. `./run test-python` names this file."""

import sys

import pytest
from manual import assert_true, scripts


@pytest.mark.parametrize("example", scripts("python"), ids=str)
def test_a_script_prints_what_it_says(example, tmp_path):
    assert_true(example, [sys.executable, "-c", example.code], tmp_path)
