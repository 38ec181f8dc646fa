"""Draws site.dxf: an imaginary site survey as it comes from the field, with every text where the software put it.

Usage: make_site.py OUT.dxf

Points are complex numbers, in metres from the south-west corner of the sheet.
"""

import cmath
import math
import random
import sys
from collections.abc import Iterable
from itertools import groupby, pairwise

import ezdxf
from ezdxf.enums import TextEntityAlignment as Align
from ezdxf.math import Vec2, is_point_in_polygon_2d

GRID = complex(431_200, 5_874_300)
HEIGHT = 0.55  # of a level: 2.2 mm on paper
MAP = complex(96, 72)
SHEET = complex(124, 72)
COLOURS = {
    "BUILDING": 1, "KERB": 8, "FENCE": 32, "CONTOUR": 43, "CONTOUR_TEXT": 43, "DRAIN": 4, "DRAIN_TEXT": 4, "TREE": 3,
    "TREE_TEXT": 3, "SPOT": 7, "SPOT_NUMBER": 8, "SPOT_LEVEL": 7, "SPOT_CODE": 5, "NOTES": 7, "STREET_NAME": 7,
    "DIMENSION": 6, "SHEET": 7,
}  # fmt: skip
SPOT_ROWS = {"SPOT_NUMBER": 0.45 + 0.55j, "SPOT_LEVEL": 0.45 - 0.27j, "SPOT_CODE": 0.45 - 1.09j}
LEGEND = {
    "GL": "Ground level", "TK": "Top of kerb", "CH": "Channel", "RC": "Road crown", "BC": "Building corner",
    "FP": "Fence post", "CL": "Cover level", "IL": "Invert level",
}  # fmt: skip
HOUSES = {
    "No. 12": [9 + 13j, 22 + 13j, 22 + 20j, 17 + 20j, 17 + 26j, 9 + 26j],
    "No. 14": [32 + 12j, 47 + 12j, 47 + 25j, 41 + 25j, 41 + 21j, 32 + 21j],
    "Workshop": [71 + 14j, 90 + 14j, 90 + 26j, 71 + 26j],
}
PLOT_TURN = cmath.rect(1, math.radians(6))


def on_grid(point: complex) -> tuple[float, float]:
    return round((GRID + point).real, 3), round((GRID + point).imag, 3)


def on_plot(point: complex) -> complex:
    """The plots and the lane in front of them lie askew to the grid."""
    return 12j + point * PLOT_TURN


def ground(point: complex) -> float:
    return 41 + 0.05 * point.imag + 0.35 * math.sin(point.real / 15) + 0.004 * point.real


def is_open_ground(point: complex) -> bool:
    """Contours stop at roads, buildings and the edge of the map."""
    at = (point - on_plot(0)) / PLOT_TURN
    on_road = abs(at.imag) < 4.15 or (at.imag > 0 and abs(at.real - 59) < 3.15)
    outlines = ([Vec2(wall.real, wall.imag) for wall in walls] for walls in HOUSES.values())
    indoors = any(is_point_in_polygon_2d(Vec2(at.real, at.imag), outline) > 0 for outline in outlines)
    return 0 < point.imag < MAP.imag and not on_road and not indoors


def rectangle(low: complex, high: complex) -> list[complex]:
    return [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]


class Site:
    def __init__(self) -> None:
        self.drawing = ezdxf.new("R2010", units=ezdxf.units.M)
        self.model = self.drawing.modelspace()
        self.chance = random.Random(5)
        self.spots = 0
        self.drawing.styles.get("Standard").dxf.font = "arial.ttf"
        for name, colour in COLOURS.items():
            self.drawing.layers.add(name, color=colour)
        self.drawing.set_modelspace_vport(SHEET.imag * 1.1, on_grid(SHEET / 2))

        spot = self.drawing.blocks.new("SPOT")
        spot.add_line((-0.2, -0.2), (0.2, 0.2))
        spot.add_line((-0.2, 0.2), (0.2, -0.2))
        for layer, offset in SPOT_ROWS.items():
            spot.add_attdef(layer, (offset.real, offset.imag), height=HEIGHT, dxfattribs={"layer": layer})
        manhole = self.drawing.blocks.new("MANHOLE")
        manhole.add_circle((0, 0), 0.5)
        manhole.add_circle((0, 0), 0.3)
        tree = self.drawing.blocks.new("TREE")
        tree.add_circle((0, 0), 0.25)
        lobes = [cmath.rect(0.9, math.tau * lobe / 7) for lobe in range(7)]
        tree.add_lwpolyline([(lobe.real, lobe.imag, 0.6) for lobe in lobes], format="xyb", close=True)

    def line(self, layer: str, points: Iterable[complex], closed: bool = False) -> None:
        self.model.add_lwpolyline(map(on_grid, points), close=closed, dxfattribs={"layer": layer})

    def text(
        self, layer: str, words: str, at: complex, height: float = HEIGHT, turn: complex = 1, align: Align = Align.LEFT
    ) -> None:
        angle = round(math.degrees(cmath.phase(turn)), 2)
        text = self.model.add_text(words, height=height, rotation=angle, dxfattribs={"layer": layer})
        text.set_placement(on_grid(at), align=align)

    def symbol(self, block: str, layer: str, at: complex) -> None:
        self.model.add_blockref(block, on_grid(at), dxfattribs={"layer": layer})

    def spot(self, at: complex, code: str, lift: float = 0) -> None:
        self.spots += 1
        level = ground(at) + lift + self.chance.gauss(0, 0.015)
        insert = self.model.add_blockref("SPOT", on_grid(at), dxfattribs={"layer": "SPOT"})
        for (layer, offset), words in zip(
            SPOT_ROWS.items(), [f"{100 + self.spots}", f"{level:.2f}", code], strict=True
        ):
            insert.add_attrib(layer, words, on_grid(at + offset), dxfattribs={"layer": layer, "height": HEIGHT})

    def scatter(self, spread: float) -> complex:
        return complex(self.chance.uniform(-spread, spread), self.chance.uniform(-spread, spread))

    def draw_roads(self) -> None:
        for inset in (0, 0.15):
            self.line("KERB", map(on_plot, [complex(0, -4 - inset), complex(95.8, -4 - inset)]))
            for end, mouth, way in ((0.8, 56 - inset, 1), (96.6, 62 + inset, -1)):
                corner = complex(mouth, 4 + inset)
                vertices = [(complex(end, corner.imag), 0), (corner - 4 * way, 0.4142 * way), (corner + 4j, 0)]
                vertices.append((complex(mouth, 54 if way > 0 else 53.4), 0))
                points = [(*on_grid(on_plot(at)), bulge) for at, bulge in vertices]
                self.model.add_lwpolyline(points, format="xyb", dxfattribs={"layer": "KERB"})
        for chainage in (7, 19, 31, 43, 72, 84):
            for offset, code, lift in ((-4.15, "TK", 0.12), (0, "RC", 0.08), (4, "CH", 0), (4.15, "TK", 0.12)):
                self.spot(on_plot(complex(chainage + (1.1 if code == "CH" else 0), offset)), code, lift)
        for chainage in (13, 25, 37, 48):
            self.spot(on_plot(complex(55.85, chainage)), "TK", 0.12)
            self.spot(on_plot(complex(62.15, chainage + 0.5)), "TK", 0.12)
        self.text("STREET_NAME", "MILL LANE", on_plot(33 - 2.4j), 1.2, PLOT_TURN)
        self.text("STREET_NAME", "ORCHARD CLOSE", on_plot(60.9 + 12.5j), 1.2, PLOT_TURN * 1j)

    def draw_plots(self) -> None:
        for name, walls in HOUSES.items():
            self.line("BUILDING", map(on_plot, walls), closed=True)
            for corner in walls[:3] + walls[-1:]:
                self.spot(on_plot(corner), "BC", 0.15)
            middle = on_plot((walls[0] + walls[1]) / 2 + 4.5j)
            self.text("NOTES", name, middle, 0.9, PLOT_TURN, Align.CENTER)
            self.text(
                "NOTES", f"FFL {ground(middle) + 0.3:.2f}", middle - 1.2j * PLOT_TURN, HEIGHT, PLOT_TURN, Align.CENTER
            )
            self.dimension(on_plot(walls[1]), on_plot(walls[0]))
        self.line("BUILDING", map(on_plot, rectangle(18 + 37j, 24 + 41j)), closed=True)
        self.text("NOTES", "Shed", on_plot(21 + 38.7j), 0.7, PLOT_TURN, Align.CENTER)
        for low, high in ((6 + 7j, 27 + 47j), (27 + 7j, 52 + 47j), (66 + 7j, 94 + 44j)):
            self.line("FENCE", map(on_plot, rectangle(low, high)), closed=True)
            self.spot(on_plot(complex(low.real, high.imag)), "FP")
            self.spot(on_plot(complex(low.real, 31)), "FP")
        self.text("NOTES", "Close-boarded fence 1.8 m", on_plot(33 + 46.8j), HEIGHT, PLOT_TURN)
        self.text("NOTES", "Chain-link fence 2.0 m", on_plot(72 + 43.8j), HEIGHT, PLOT_TURN)
        for words, at in (("Lawn", 13 + 34j), ("Orchard", 38 + 33j), ("Concrete yard", 76 + 35.5j)):
            self.text("NOTES", words, on_plot(at), 0.7, PLOT_TURN)
        for at in (9 + 31j, 20 + 30j, 10 + 42j, 23 + 24j, 33 + 27j, 47 + 30j, 72 + 31j, 74 + 39j, 82 + 31j, 87 + 39j):
            self.spot(on_plot(at + self.scatter(1.5)), "GL")
            if self.chance.random() < 0.5:
                self.spot(on_plot(at + 2 + self.scatter(1.2)), "GL")

    def dimension(self, start: complex, end: complex) -> None:
        style: dict[str, float] = {
            "dimtxt": HEIGHT,
            "dimtsz": 0.2,
            "dimexo": 0.5,
            "dimexe": 0.2,
            "dimgap": 0.2,
            "dimdec": 2,
            "dimtad": 1,
        }
        style |= {"dimlfac": 1, "dimdsep": ord("."), "dimzin": 0}
        self.model.add_aligned_dim(
            on_grid(end), on_grid(start), -2.6, dimstyle="Standard", override=style, dxfattribs={"layer": "DIMENSION"}
        ).render()

    def draw_drains(self) -> None:
        covers = [on_plot(at) for at in (13 + 1.6j, 38 + 1.6j, 58 + 1.6j, 79 + 1.6j, 58 + 31j)]
        for start, end in [*pairwise(covers[:4]), (covers[2], covers[4])]:
            step = (end - start) / abs(end - start) * 0.5
            self.line("DRAIN", [start + step, end - step])
        for number, cover in enumerate(covers, 1):
            self.symbol("MANHOLE", "DRAIN", cover)
            for row, words in enumerate([f"MH{number}", f"CL {ground(cover):.2f}", f"IL {ground(cover) - 1.65:.2f}"]):
                self.text("DRAIN_TEXT", words, cover + complex(0.8, 0.55 - 0.82 * row))

    def draw_trees(self) -> None:
        orchard = [complex(east, north) for north in (37.5, 43) for east in (31, 36.5, 42, 47.5)]
        for number, at in enumerate([*orchard, 9 + 38j, 15 + 44j, 24.5 + 10j, 91 + 33j, 68.5 + 10j], 1):
            trunk = on_plot(at + self.scatter(1))
            kind = self.chance.choice(["Apple", "Pear", "Plum"] if at in orchard else ["Oak", "Ash", "Birch"])
            self.symbol("TREE", "TREE", trunk)
            self.text("TREE_TEXT", f"T{number} {kind} {self.chance.randint(4, 12)} m", trunk + 1.3 + 0.2j)

    def draw_contours(self) -> None:
        for level in (41.5, 42, 42.5, 43, 43.5, 44, 44.5):
            course = (complex(step / 10, (level - ground(step / 10)) / 0.05) for step in range(961))
            for points in (list(run) for shown, run in groupby(course, is_open_ground) if shown):
                points = [*points[:-1:15], points[-1]]
                self.line("CONTOUR", points)
                if len(points) > 10:
                    start, end = points[len(points) // 2 :][:2]
                    self.text("CONTOUR_TEXT", f"{level:.1f}", start + 0.25j, HEIGHT, end - start)

    def table(self, top_left: complex, widths: list[float], rows: list[tuple[str, str]]) -> None:
        row_height = 2.2
        edges = [sum(widths[:column]) for column in range(len(widths) + 1)]
        for edge in edges:
            self.line("SHEET", [top_left + edge, top_left + complex(edge, -row_height * len(rows))])
        for row in range(len(rows) + 1):
            self.line("SHEET", [top_left + complex(edge, -row_height * row) for edge in (0, edges[-1])])
        for row, cells in enumerate(rows, 1):
            for edge, words in zip(edges, cells, strict=False):
                self.text("SHEET", words, top_left + complex(edge + 0.7, 0.75 - row_height * row), 0.75)

    def draw_sheet(self) -> None:
        self.line("SHEET", rectangle(0, SHEET), closed=True)
        self.line("SHEET", [MAP.real, MAP])
        self.line("SHEET", [110 + 67j, 111.2 + 61j, 110 + 62.3j, 108.8 + 61j], closed=True)
        self.text("SHEET", "N", 110 + 67.8j, 1.4, align=Align.CENTER)
        self.text("SHEET", "LEGEND", 98 + 56j, 1)
        self.table(98 + 55j, [5, 19], list(LEGEND.items()))
        self.text("SHEET", "NOTES", 98 + 33.5j, 1)
        notes = "1. Levels are in metres above the site datum.\\P2. Contours are at 0.5 m.\\P3. This site is imaginary."
        self.model.add_mtext(notes, {"layer": "SHEET", "char_height": 0.75, "width": 24, "insert": on_grid(98 + 32.5j)})
        self.line("SHEET", rectangle(98 + 10.8j, 122 + 18j), closed=True)
        self.text("SHEET", "TOPOGRAPHIC SURVEY", 110 + 14.9j, 1.3, align=Align.CENTER)
        self.text("SHEET", "Land at Mill Lane and Orchard Close", 110 + 12.4j, 0.85, align=Align.CENTER)
        facts = [("Drawing", "TS-01"), ("Scale", "1:250 at A2"), ("Revision", "A"), ("Status", "For information")]
        self.table(98 + 10.8j, [8, 16], facts)


def main(path: str) -> None:
    ezdxf.options.write_fixed_meta_data_for_testing = True  # no dates or random identifiers
    site = Site()
    site.draw_sheet()
    site.draw_contours()
    site.draw_roads()
    site.draw_plots()
    site.draw_drains()
    site.draw_trees()
    site.drawing.saveas(path)


if __name__ == "__main__":
    main(sys.argv[1])
