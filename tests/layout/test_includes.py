"""Includes run one way, in the order of the table in docs/architecture.md."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)


def includes(path):
    return re.findall(r'^#include [<"](.+)[>"]', path.read_text(), re.MULTILINE)


def test_a_folder_includes_only_from_those_above_it():
    sources = list((ROOT / "src").rglob("*.[ch]pp"))
    assert sources
    for path in sources:
        below = FOLDERS[FOLDERS.index(path.relative_to(ROOT / "src").parts[0]) + 1 :]
        assert [name for name in includes(path) if name.split("/")[0] in below] == [], path


def test_public_headers_include_only_each_other_and_the_standard_library():
    headers = list((ROOT / "include/elbowroom").glob("*.hpp"))
    assert headers
    for path in headers:
        assert [name for name in includes(path) if not re.fullmatch(r"\w+|elbowroom/\w+\.hpp", name)] == [], path
