"""Files of CSV, WKB and DXF."""
# ruff: noqa: ANN401 (the peers have no types)

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import ezdxf
import numpy as np
import shapely
from ezdxf.addons import r12writer

import elbowroom as er
from bench.harness import DATA, Row
from bench.python.race import Size, discs, points, same, same_area


def anew(path: Path, write: Any) -> Path:
    """Replacing a file is another race, in which ours alone waits for the disk."""
    path.unlink(missing_ok=True)
    write(path)
    return path


def race_writing(size: Size, form: str, what: str, shapes: Any, peer_name: str, peer: Any) -> Iterator[Row]:
    yield from size.race(
        f"write a new .{form} file, {what}",
        partial(anew, DATA / f"ours.{form}", partial(er.write, shapes=er.Geometries(shapes))),
        peer_name,
        partial(anew, DATA / f"theirs.{form}", peer),
        lambda ours, theirs: np.allclose(er.read(ours).shapes.bounds, er.read(theirs).shapes.bounds, atol=1e-6),
    )


def tables(size: Size) -> Iterator[Row]:
    xy = points(size.of(10, 100_000))
    path, what = DATA / "points.csv", f"{len(xy):,} points"
    save = partial(np.savetxt, X=xy, fmt="%.17g", delimiter=",", header="x,y", comments="")
    yield from race_writing(size, "csv", what, er.points(xy), "NumPy", save)
    save(path)
    yield from size.race(
        f"read a .csv file, {what}",
        partial(er.read, path),
        "NumPy and Shapely",
        lambda: shapely.points(np.loadtxt(path, delimiter=",", skiprows=1)),
        lambda ours, theirs: same(ours.shapes.centroid, shapely.get_coordinates(theirs)),
    )


def polygons(size: Size) -> Iterator[Row]:
    shapes = discs(size.of(1, 5000))
    what = "5,000 polygons" if size.large else "a polygon"
    rings = [shapely.get_coordinates(shape)[:-1].tolist() for shape in shapes]

    def write_wkb(path: Path) -> None:
        path.write_bytes(b"".join(shapely.to_wkb(shapes)))

    def write_wkt(path: Path) -> None:
        path.write_text("\n".join(shapely.to_wkt(shapes, rounding_precision=-1)))

    def write_dxf(path: Path) -> None:
        with r12writer(path) as drawing:
            for ring in rings:
                drawing.add_polyline_2d(ring, closed=True)

    yield from race_writing(size, "wkb", what, shapes, "Shapely", write_wkb)
    yield from race_writing(size, "wkt", what, shapes, "Shapely", write_wkt)
    yield from race_writing(size, "dxf", what, shapes, "ezdxf", write_dxf)

    binary, drawing = DATA / "polygons.wkb", DATA / "polygons.dxf"
    binary.write_bytes(shapely.to_wkb(shapely.multipolygons(shapes)))
    sheet = ezdxf.new()
    for ring in rings:
        sheet.modelspace().add_lwpolyline(ring, close=True)
    sheet.saveas(drawing)

    def read_dxf() -> Any:
        lines: Any = ezdxf.readfile(drawing).modelspace().query("LWPOLYLINE")
        return [line.get_points("xy") for line in lines]

    yield from size.race(
        f"read a .wkb file, {what}",
        partial(er.read, binary),
        "Shapely",
        lambda: shapely.from_wkb(binary.read_bytes()),
        lambda ours, theirs: ours.shapes.wkb == [theirs.wkb],
    )
    yield from size.race(
        f"read a .dxf file, {what}",
        partial(er.read, drawing),
        "ezdxf",
        read_dxf,
        lambda ours, theirs: same_area()(ours.shapes, shapely.polygons(theirs)),
    )
