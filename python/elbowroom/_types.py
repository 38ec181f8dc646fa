"""The exception, the records that functions return, and the names that signatures use.

Where a function was given a sequence, each field of its record is an array with a row for each item, and a missing
point is NaN rather than None.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from ._core import Collider, Geometries, Geometry

__all__ = [
    "Circle",
    "CircleFit",
    "Collision",
    "Error",
    "Flaw",
    "Impact",
    "LabelLayout",
    "Nearest",
    "Placement",
    "Polar",
    "Pole",
    "RayHit",
    "Route",
    "Triangulation",
    "Voronoi",
    "VoronoiDiagram",
]


class HasGeoInterface(Protocol):
    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.integer[Any]]
Locations: TypeAlias = NDArray[np.int8]
PathLike: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = Callable[[str, float], object]
BoxLike: TypeAlias = Sequence[float] | Floats
NumbersLike: TypeAlias = ArrayLike
PointLike: TypeAlias = Sequence[float] | Floats | HasGeoInterface
PointsLike: TypeAlias = ArrayLike | Iterable[PointLike] | HasGeoInterface
ShapeLike: TypeAlias = "Geometry | str | bytes | Mapping[str, Any] | PointLike | Sequence[Sequence[float]]"
ShapesLike: TypeAlias = "ShapeLike | Geometries | Iterable[ShapeLike | None]"
CollidersLike: TypeAlias = "ShapesLike | Collider | Sequence[Collider]"


class Error(ValueError):
    """Bad input. The message says what is wrong, and where.

    >>> er.Region("POLYGON ((0 0, 1 oops))")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    elbowroom.Error: the WKT, line 1...
    """

    __module__ = "elbowroom"


class Circle(NamedTuple):
    """A centre and a radius."""

    centre: tuple[float, float]
    radius: float


class CircleFit(NamedTuple):
    """A circle, the root of the mean squared distance to it, and the degrees of the arc that spans the points."""

    centre: tuple[float, float]
    radius: float
    residual: float
    sweep: float


class Flaw(NamedTuple):
    """Why a shape is not valid, and a place where that shows."""

    reason: str
    at: tuple[float, float]


class Polar(NamedTuple):
    """A distance, and an angle above -180 degrees and up to 180."""

    distance: Any
    degrees: Any


class Pole(NamedTuple):
    """A point inside, and its distance to the outline."""

    point: Any
    distance: Any


class Triangulation(NamedTuple):
    """Rows of three positions in `points`, anticlockwise.

    For the edge from each of `triangles.flat`, `half_edges` has its reverse (on the outline, `len(half_edges)` or more)
    and `constrained` says whether it is part of a line or ring.
    """

    points: Floats
    triangles: Indices
    half_edges: Indices
    constrained: Flags


class Voronoi(NamedTuple):
    """The cells, and for each the first position of its site in the input."""

    cells: Geometries
    sites: Indices


class VoronoiDiagram(NamedTuple):
    """Each edge is a row of left site, right site, first vertex and last vertex. An endless side has the vertex -1."""

    vertices: Floats
    edges: Indices


class Placement(NamedTuple):
    """Where the shape's origin goes after it is turned by `angle`, and the shape as it then stands."""

    found: Any
    position: Any
    angle: Any
    shape: Any


class Route(NamedTuple):
    """A line and its length. Where none is found, the line is empty and the length infinite.

    The status is "found", "start blocked", "goal blocked" or "no passage". Those of many routes are a list.
    """

    found: Any
    path: Any
    length: Any
    status: Any


class LabelLayout(NamedTuple):
    """For each label: whether it has room, its position, its leader (x, y, x, y, or NaN) and its status.

    The statuses are 0 for stayed, 1 for placed, 2 for no room even alone, and 3 for crowded out by other labels.
    """

    placed: Flags
    position: Floats
    leader: Floats
    status: Indices


class Collision(NamedTuple):
    """Moving the first shape by `depth` along `normal` parts the two. `on_a` and `on_b` are their nearest points."""

    intersects: Any
    overlaps: Any
    distance: Any
    depth: Any
    normal: Any
    on_a: Any
    on_b: Any


class Impact(NamedTuple):
    """The share of the step that is free, the point of contact, the normal there, and in a `World` the body."""

    hit: Any
    share: Any
    point: Any
    normal: Any
    body: Any = None


class RayHit(NamedTuple):
    """Where a ray meets something, and which shape or body that is. For a miss, infinity and -1."""

    hit: Any
    distance: Any
    point: Any
    item: Any


class Nearest(NamedTuple):
    """The nearest body or -1, the distance to it, and the nearest point on it."""

    body: Any
    distance: Any
    point: Any
