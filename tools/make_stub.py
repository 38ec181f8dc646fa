"""Prints python/elbowroom/_core.pyi, from the built package on PYTHONPATH."""

import importlib
import inspect
import re

HEAD = '''"""Made by tools/make_stub.py."""

# A single shape may be a sequence too, of coordinates. The first overload that fits is the one that is meant.
# mypy: disable-error-code="overload-overlap"

import os
from collections.abc import Iterator, Sequence
from typing import Any, overload

from numpy.typing import ArrayLike

'''
SINGLE = {"ShapesLike": "ShapeLike", "PointsLike": "Sequence[float]", "NumbersLike": "float"}
SINGLE["CollidersLike"] = "ShapeLike | Collider"


def overloads(match: re.Match[str]) -> str:
    """A function that returns Each[One, Many] gives the first for single arguments, and otherwise the second."""
    indent, signature, one, many = match.groups()
    single = re.sub("|".join(SINGLE), lambda name: SINGLE[name[0]], signature)
    forms = ((single, one), (signature, many))
    return "\n".join(f"{indent}@overload\n{indent}{head} -> {result}: ..." for head, result in forms)


def main() -> None:
    core = importlib.import_module("elbowroom._core")
    types = importlib.import_module("elbowroom._types")
    generator = importlib.import_module("nanobind.stubgen").StubGen(
        core, include_docstrings=False, include_private=True
    )
    generator.put(core)
    text = re.sub(r"^(from collections.abc|from typing) import .*\n", "", generator.get(), flags=re.M)
    text = re.sub(r"^( *)(def .*) -> Each\[(.*), (\w+)\]: \.\.\.", overloads, text, flags=re.M)
    text = re.sub(
        r": (list|dict)(?=[,)])", lambda bare: {"list": ": list[Any]", "dict": ": dict[str, Any]"}[bare[1]], text
    )
    text = re.sub(r"os\.PathLike(?!\[)", "os.PathLike[str]", text)
    text = re.sub(r"^import os\n", "", text, flags=re.M).lstrip()
    ours = {*re.findall(r"^(?:class )?([A-Z]\w+)[(:]", inspect.getsource(types), flags=re.M)}
    used = sorted(ours & {*re.findall(r"\w+", text)})
    print(f"{HEAD}from ._types import {', '.join(used)}\n\n{text}\n__version__: str")


if __name__ == "__main__":
    main()
