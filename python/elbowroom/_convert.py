"""From other packages' types to the few that the C++ half reads, and back. Only NumPy is required."""

import json
import sys
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from . import _core
from ._types import Error, Floats, ShapesLike

_OWN = (_core.Geometry, _core.Geometries)


def _loaded_shapely() -> Any:
    """Nobody can hold a Shapely geometry without having imported it."""
    return sys.modules.get("shapely")


def _is_shapely(source: object) -> bool:
    return (shapely := _loaded_shapely()) is not None and isinstance(source, shapely.Geometry)


def _is_geopandas(source: object) -> bool:
    return type(source).__name__ in ("GeoSeries", "GeoDataFrame", "GeometryArray")


def _objects(column: Any) -> Any:
    return np.asarray(getattr(column, "geometry", column), dtype=object)


def _holds_shapely(source: object) -> bool:
    if isinstance(source, np.ndarray) and (source.dtype != object or source.ndim != 1):
        return False
    if _loaded_shapely() is None or not isinstance(source, np.ndarray | list | tuple):
        return False
    return _is_shapely(next((item for item in source if item is not None), None)) and bool(
        _loaded_shapely()
        .is_valid_input(source if isinstance(source, np.ndarray) else np.fromiter(source, object))
        .all()
    )


def numbers(source: Any) -> Floats:
    """Doubles, side by side."""
    try:
        array = np.asarray(source)
        if array.dtype.kind not in "biufO" or source is None:
            raise TypeError(f"found {source!r:.60}")
        if hasattr(source, "filled"):  # a masked array
            array = source.astype(np.float64).filled(np.nan)
        return np.require(array, np.float64, ["C", "A"])
    except (TypeError, ValueError, OverflowError) as error:
        raise Error(f"expected numbers: {error}") from None


def integers(source: Any) -> Any:
    array = np.asarray(source)
    if array.size and array.dtype.kind not in "iu":
        raise Error(f"expected whole numbers, not {source!r:.60}")
    return np.require(array, np.int64, ["C", "A"])


def _shapely_coordinates(points: Any) -> Floats:
    """A row for each, with NaN for one that is missing or empty, so that rows keep their places."""
    shapely = _loaded_shapely()
    if (shapely.get_type_id(points) > shapely.GeometryType.POINT).any():
        raise Error("expected points, but the sequence has other shapes")
    found: Floats = shapely.get_coordinates(points)
    if len(found) == len(points):
        return found
    rows = np.full((len(points), 2), np.nan)
    rows[shapely.get_num_coordinates(points) == 1] = found
    return rows


def _vertices(source: Any) -> Floats:
    shape = _core.Geometry(source)
    if shape.wkb[1] == 1 and not shape.is_empty:  # a point, and no multipoint
        point: Floats = shape.points[0]
        return point
    return np.concatenate([shape.points, *shape.lines, *(ring[:-1] for rings in shape.polygons for ring in rings)])


def _is_shape(source: object) -> bool:
    return isinstance(source, str | bytes | Mapping) or hasattr(type(source), "__geo_interface__")


def _by_heading(source: Any) -> Any:
    """The columns x and y of a table or structured array, wherever they stand. Anything else stays as it is."""
    headings = source.dtype.names if isinstance(source, np.ndarray) else getattr(source, "columns", None)
    if headings is None:
        return source
    found = {str(heading).lower(): heading for heading in headings}
    if found.keys() >= {"x", "y"}:
        return np.column_stack([source[found[name]] for name in ("x", "y", "angle") if name in found])
    if any(isinstance(heading, str) for heading in headings):
        raise Error(
            f"a table of points needs the columns x and y, not {', '.join(found)}; rename them or give an array"
        )
    return source


def coordinates(source: Any) -> Floats:
    """A point or rows of points. One shape gives its vertices, and a sequence of shapes must be of points."""
    if _is_geopandas(source):
        return _shapely_coordinates(_objects(source))
    if _holds_shapely(source):
        return _shapely_coordinates(np.asarray(source, dtype=object))
    if isinstance(source, Iterable) and not hasattr(source, "__len__"):
        source = list(source)
    if isinstance(source, _core.Geometries) or (isinstance(source, list | tuple) and source and _is_shape(source[0])):
        shapes = _core.Geometries(source)
        if (shapes.vertex_count > 1).any():
            raise Error("expected points, but the sequence has other shapes")
        return shapes.bounds[:, :2]
    if _is_shape(source):
        return _vertices(source)
    array = numbers(_by_heading(source))
    return array.reshape(0, 2) if array.shape == (0,) else array


def is_box(source: Any) -> bool:
    if isinstance(source, np.ndarray):
        return source.shape == (4,) and source.dtype.kind in "iuf"
    return isinstance(source, tuple | list) and len(source) == 4 and isinstance(source[0], Real)


def positions(count: int, chosen: Any) -> Any:
    return np.arange(*chosen.indices(count)) if isinstance(chosen, slice) else np.arange(count)[chosen]


def _is_coordinates(items: Any) -> bool:
    """Whether a list is a point or a ring, rather than a list of shapes."""
    first = items[0]
    if first is None or _is_shape(first):
        return False
    if isinstance(first, np.ndarray):
        return first.ndim <= 1
    return isinstance(first, Real) or (isinstance(first, Iterable) and isinstance(next(iter(first), None), Real))


def one(source: Any) -> Any:
    """A shape as WKB, text or coordinates."""
    if _is_shapely(source):
        return source.wkb
    if isinstance(source, bytearray):
        return bytes(source)
    mapping = getattr(source, "__geo_interface__", source)
    if isinstance(mapping, Mapping):
        return json.dumps(dict(mapping), default=lambda value: np.asarray(value, dtype=float).tolist())
    return source


def plain(source: Any) -> Any:
    """One shape, or a list of them."""
    if _is_geopandas(source):
        return _objects(source).tolist()
    if type(source).__name__ == "Series" and getattr(source.dtype, "kind", None) == "O":
        source = source.to_numpy(object, copy=True, na_value=None)  # pandas marks a missing text with NaN or NA
    if type(source) is np.ndarray and source.ndim == 1 and source.dtype.kind == "O":
        source = source.tolist()
    elif _is_shape(source) or isinstance(source, bytearray):
        return source
    if hasattr(source, "__array__") or isinstance(source, memoryview):
        source = np.asanyarray(_by_heading(source))
        if source.dtype.kind in "biuf":
            return list(source) if source.ndim == 3 else source
    if not isinstance(source, Iterable):
        raise TypeError(f"expected a shape or a sequence of shapes, not {type(source).__name__}")
    items = list(source)
    return numbers(items) if items and _is_coordinates(items) else items


def geo_interface(shapes: Any) -> dict[str, Any]:
    collection: dict[str, Any] = json.loads(_core._to_geojson(shapes), parse_int=float)
    if isinstance(shapes, _core.Geometries):
        return collection
    return collection["features"][0]["geometry"] or {"type": "Polygon", "coordinates": []}


def to_shapely(shapes: ShapesLike) -> Any:
    """One shape as a Shapely geometry, or a sequence as an array of them.

    >>> er.to_shapely([er.box(0, 0, 1, 2)])[0].area
    2.0
    """
    if isinstance(shapes, _OWN):
        return shapes.to_shapely()
    source = plain(shapes)
    return (_core.Geometries(source) if isinstance(source, list) else _core.Geometry(source)).to_shapely()
