"""Geometry files."""

import json
import math
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from . import _core
from ._types import Error, PathLike, ShapesLike

__all__ = ["Features", "read", "write"]


class Features(NamedTuple):
    """The shapes of a file, and the properties of each. `write(path, *features)` keeps all of it."""

    shapes: _core.Geometries
    properties: list[dict[str, Any]]
    ids: list[str | float | None]
    """Of GeoJSON's features."""
    crs: Any
    """GeoJSON's "crs", which is carried along and never interpreted, or None."""


def existing(path: PathLike) -> str:
    """Raises the usual OSError for a file that is not there."""
    os.stat(os.fspath(path))
    return os.path.join(os.curdir, path) if os.fspath(path) == "-" else os.fspath(path)


def in_existing_folder(path: PathLike) -> str:
    existing(os.path.dirname(path) or os.curdir)
    return os.path.abspath(path)


def names(given: str | Iterable[str]) -> list[str]:
    return [name.strip() for name in given.split(",") if name.strip()] if isinstance(given, str) else list(given)


def name_options_as_keywords(error: Error) -> None:
    """The library's messages name an option as the command does, as in `"POND" (--keep-out)` or `--columns id,y,x`."""
    message = re.sub(r'(?<=" \()--([a-z-]+)(?=\);)', lambda found: found[1].replace("-", "_"), str(error))
    error.args = (re.sub(r"(?<= )--columns (\S*\w)", r'columns="\1"', message),)


def parse_json(text: str) -> list[Any]:
    """The values that the C++ half has gathered from a file."""
    return [None] if text == "[null]" else json.loads(text)


def read(path: PathLike, *, columns: str | Iterable[str] = (), layers: str | Iterable[str] = ()) -> Features:
    """Reads WKT, WKB, GeoJSON, CSV or DXF. `columns` names those of a CSV file, and `layers` chooses from a DXF file.

    >>> er.write("wells.csv", er.points([(1, 2)]))
    >>> er.read("wells.csv").shapes.wkt
    ['POINT (1 2)']
    """
    try:
        return Features(*_core._read_features(existing(path), names(columns), names(layers)))
    except Error as error:
        name_options_as_keywords(error)
        raise


def _cell(name: object, value: Any) -> tuple[str, str, bool]:
    if isinstance(value, str):
        return str(name), value, False
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return str(name), repr(value), True
    missing = isinstance(value, float) and value != value
    return str(name), json.dumps(None if missing else value, allow_nan=False, default=_listed), True


def _listed(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a property cannot be a {type(value).__name__}")
    return value.tolist()


def _json_or_nothing(value: Any) -> str:
    return "" if value is None else json.dumps(value, allow_nan=False, default=_listed)


def write(
    path: PathLike,
    shapes: ShapesLike,
    properties: Iterable[Mapping[str, Any]] | None = None,
    ids: Iterable[str | float | None] = (),
    crs: Any = None,
) -> None:
    """Writes .wkt, .wkb, .geojson, .csv, .dxf or .svg. The file appears whole or not at all.

    >>> er.write("plots.geojson", [er.box(0, 0, 1, 1)], [{"plot": 7}])
    >>> er.read("plots.geojson").properties
    [{'plot': 7}]
    """
    rows = None if properties is None else [[_cell(*item) for item in row.items()] for row in properties]
    _core._write_features(
        in_existing_folder(path), shapes, rows, list(map(_json_or_nothing, ids)), _json_or_nothing(crs)
    )
