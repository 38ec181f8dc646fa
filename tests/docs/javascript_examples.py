"""The JavaScript of the manual and the site prints what it says. `./run test-web` names this file."""

import pytest
from manual import ROOT, assert_true, scripts


@pytest.mark.parametrize("example", scripts("js"), ids=str)
def test_a_script_prints_what_it_says(example, tmp_path):
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/elbowroom").symlink_to(ROOT / "web/package")
    assert_true(example, ["node", "--input-type=module", "--eval", example.code], tmp_path)
