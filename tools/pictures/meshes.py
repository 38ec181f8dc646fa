"""Pictures of triangles, cells and roads."""

import subprocess
import sys
import tempfile
from pathlib import Path

import elbowroom as er
from tools.pictures.figure import BLUE, EXAMPLES, GIVEN, INK, RED, RESULT, Panel, dashed, figure, filled, line

FINE = filled(BLUE, 0.12, 0.8)


def triangles() -> str:
    window = (0, 0, 16, 12)
    sites = er.scatter(22, (0, 0, 16, 12), seed=3)
    mesh = er.delaunay(sites)
    plain = Panel("Delaunay: no point\nis in a triangle's circle", window, 4).draw(FINE, *sites[mesh.triangles])
    plain.circle(dashed(RED), *mesh.circumcircle(mesh.locate((8, 6)))).dots(INK, sites, 4)
    kerb = er.line([(2.5, 3), (12.5, 9)])
    forced = er.constrained_delaunay([*er.points(sites), kerb])
    broken = Panel("With a line\nas a constraint", window, 4).draw(FINE, *forced.points[forced.triangles])
    yard = er.Region("POLYGON ((1 1, 15 1, 15 6, 11 7, 12 11, 6 9, 1 11), (4 4, 8 3, 7 6))")
    inner = er.triangulate(yard)
    interior = Panel("Filling a polygon", window, 4).draw(FINE, *inner.points[inner.triangles])
    pieces = Panel("Its convex pieces", window, 4).draw(FINE, *er.convex_pieces(yard))
    broken.draw(line(RED, 2), kerb).dots(INK, sites, 4)
    return figure([plain, broken, interior.draw(line(INK), yard), pieces.draw(line(INK), yard)])


def cells() -> str:
    window = (-2, -2, 92, 50)
    land = er.union_all(er.read(EXAMPLES / "data" / "districts.geojson").shapes)
    sites = er.scatter(36, land.bounds, seed=5, spacing="uniform")
    sites = sites[er.locate(land, sites) > 0]
    even = er.relax(sites, land, 8)
    town = er.RoadNetwork(er.scatter(14, (1, 1, 89, 47), seed=1), (1, 1, 89, 47), 2.5)
    roads = Panel("Roads, and the shortest drive", window, 3).draw(GIVEN, er.simplify(town.surface(), 0.05))
    return figure(
        [
            Panel("Cells in a region", window, 3).draw(RESULT, *er.voronoi(sites, land).cells).dots(INK, sites, 4),
            Panel("After relaxation", window, 3).draw(RESULT, *er.voronoi(even, land).cells).dots(INK, even, 4),
            roads.draw(line(RED, 2), town.shortest_drive((8, 1), (80, 47))),
        ]
    )


def by_command(*arguments: str | Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "picture.svg"
        subprocess.run([sys.executable, "-m", "elbowroom", *arguments, "-o", picture], check=True)
        return picture.read_text()


def town() -> str:
    return by_command("roads", "--sites", "24", "--width", "8", "--box", "LINESTRING (0 0, 560 170)")


def setback() -> str:
    return by_command("offset", EXAMPLES / "data" / "districts.geojson", "--distance", "-3", "--each")


PICTURES = [triangles, cells, town, setback]
