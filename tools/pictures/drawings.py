"""Pictures of DXF drawings. Linework is what `read` finds, and each text stands in the box that a report gives it."""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ezdxf
from ezdxf.enums import TextEntityAlignment
from ezdxf.layouts import Modelspace
from matplotlib import rc_context
from matplotlib.figure import Figure

import elbowroom as er
from elbowroom.matplotlib import untangle
from tools.pictures.figure import (
    BLUE,
    EXAMPLES,
    FRAME,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    Panel,
    Window,
    dashed,
    figure,
    filled,
    line,
)

COLOURS = {"clear": INK, "overlapping": RED, "moved": BLUE, "placed": GREEN, "unresolved": "#a21caf"}
SITE = (EXAMPLES / "demo" / "site.dxf").read_bytes()


def new_sheet() -> Modelspace:
    drawing = ezdxf.new("R2010")
    drawing.styles.get("Standard").dxf.font = "arial.ttf"
    return drawing.modelspace()


def write(sheet: Modelspace, words: str, at: tuple[float, float], turn: float = 0, height: float = 1) -> None:
    sheet.add_text(words, height=height, rotation=turn).set_placement(at)


def saved(sheet: Modelspace) -> bytes:
    stream = io.StringIO()
    sheet.doc.write(stream)
    return stream.getvalue().encode()


def features(dxf: bytes) -> er.Geometries:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "drawing.dxf"
        path.write_bytes(dxf)
        return er.read(path).shapes


def with_linework(panel: Panel, dxf: bytes, colour: str = GREY) -> Panel:
    window = er.box(*panel.window)
    panel.draw(line(FRAME, 2), window)
    for shape in features(dxf):
        if er.intersects(shape, window):
            panel.draw(line(colour, 1), er.simplify(shape, 0.2 / panel.scale))
            if len(shape.points):
                panel.dots(INK, shape.points, 5)
    return panel


def in_view(panel: Panel, outcome: er.Outcome) -> list[dict[str, Any]]:
    return [label for label in outcome.labels if label["box"] and er.intersects(label["box"], er.box(*panel.window))]


def with_texts(panel: Panel, outcome: er.Outcome, origins: bool = False) -> Panel:
    for label in in_view(panel, outcome):
        if origins and "move" in label:
            panel.draw(dashed(RED), er.shift(label["box"], [-step for step in label["move"]]))
        if label["leader"]:
            panel.draw(line(ORANGE), er.line(label["leader"]))
        panel.text(COLOURS[label["status"]], label["box"], label["text"])
    return panel


def shown(caption: str, window: Window, in_row: int, dxf: bytes, outcome: er.Outcome, origins: bool = False) -> Panel:
    return with_texts(with_linework(Panel(caption, window, in_row), dxf), outcome, origins)


def mending() -> str:
    window = (431_204, 5_874_305.7, 431_228, 5_874_321.8)
    return figure([shown("Before", window, 2, SITE, er.check(SITE)), shown("After", window, 2, SITE, er.fix(SITE))])


def flow() -> str:
    window = (431_204.1, 5_874_311, 431_218.1, 5_874_319.8)
    checked = er.check(SITE)
    read = with_linework(Panel("Read: linework,\nand a box for each text", window, 3), SITE)
    inspected = shown("Inspect: what overlaps, what is one\nlabel, and whose it is", window, 3, SITE, checked)
    groups: dict[int, list[dict[str, Any]]] = {}
    for label in in_view(read, checked):
        read.draw(filled(GREY, width=0.8), label["box"])
        if {"group", "anchor"} <= label["meaning"].keys():
            groups.setdefault(label["meaning"]["group"], []).append(label)
    for group in groups.values():
        outline = er.convex_hull([corner for label in group for corner in label["box"]])
        inspected.draw(dashed(BLUE), er.offset(outline, 0.1, join="miter")).dots(BLUE, [group[0]["meaning"]["anchor"]])
    return figure([read, inspected, shown("Solve, and splice the moves\ninto the file", window, 3, SITE, er.fix(SITE))])


def ties() -> str:
    point, far, along, frame = (new_sheet() for _ in range(4))
    for sheet in (point, far):
        sheet.add_point((7, 5))
        write(sheet, "41.73", (7.6, 5.3))
    point.add_line((7, 11), (9.3, 0))
    for offset in range(-3, 6):
        far.add_line((7.5 + offset * 1.1, 0.5), (7.5 + offset * 1.1, 9.5 - max(abs(offset - 1) - 2, 0)))
    along.add_line((0, 3), (16, 7))
    along.add_line((7, 11), (9, 0))
    write(along, "GAS", (6.6, 4.95), 14)
    frame.add_circle((8, 5.5), 2)
    frame.add_line((0, 4.5), (16, 6.5))
    frame.add_text("B2", height=1.4).set_placement((8, 5.5), align=TextEntityAlignment.MIDDLE_CENTER)
    sheets = {
        "A point's label\ngoes round its point,": point,
        "or further off,\nwith a leader": far,
        "A line's label\nslides along it": along,
        "A tag stays,\nand is reported": frame,
    }
    drawings = {caption: saved(sheet) for caption, sheet in sheets.items()}
    return figure(shown(caption, (0.5, 1, 14.5, 11), 4, dxf, er.fix(dxf), True) for caption, dxf in drawings.items())


def boxes() -> str:
    def crossed(caption: str, level: float, job: Callable[..., er.Outcome]) -> Panel:
        sheet = new_sheet()
        write(sheet, "Égypte", (0.6, 0))
        sheet.add_line((-9, level), (15, level))
        outcome = job(saved(sheet), free="0")
        panel = shown(caption, (0, -0.7, 5.4, 2.4), 3, saved(sheet), outcome)
        return panel.draw(filled(COLOURS[outcome.labels[0]["status"]], 0.1, 0.8), outcome.labels[0]["box"])

    return figure(
        [
            crossed("A line through the tails alone\nis no overlap", -0.17, er.check),
            crossed("One through the core is", 0.2, er.check),
            crossed("Moved text gets room for\nits tails, and a clearance", 0.2, er.fix),
        ]
    )


def entities() -> str:
    curves, hatch, array, dimension = (new_sheet() for _ in range(4))
    curves.add_lwpolyline([(1, 8, 0), (6, 8, -0.6), (11, 8, 0.6), (15, 8, 0)], format="xyb")
    curves.add_spline([(1, 2), (4, 5), (8, 2), (12, 4), (15, 1)])
    paths = hatch.add_hatch().paths
    paths.add_polyline_path([(2, 1, 0), (12, 1, 0.6), (12, 10, 0), (2, 10, 0)])
    paths.add_polyline_path([(5, 5.5, 1), (9, 5.5, 1)], flags=0)
    chair = array.doc.blocks.new("CHAIR")
    chair.add_lwpolyline([(0, 0, 0), (2.4, 0, 0), (2.4, 2, 0.5), (0, 2, 0)], format="xyb", close=True)
    array.add_blockref("CHAIR", (2.5, 1), {"rotation": 10}).grid(size=(2, 4), spacing=(4, 3.4))
    style = {"dimtxt": 1, "dimasz": 1.2, "dimexe": 0.6, "dimgap": 0.4, "dimtad": 1, "dimlfac": 1, "dimdsep": 46}
    dimension.add_aligned_dim((3, 2), (15, 4), 4, dimstyle="Standard", override=style).render()
    sheets = {"Bulges and splines": curves, "A hatch and its island": hatch, "A turned array": array}
    panels = []
    for caption, sheet in (sheets | {"A dimension's block": dimension}).items():
        shapes = [er.simplify(shape, 0.02) for shape in features(saved(sheet))]
        panel = Panel(caption, (0, 0, 16, 11), 4).draw(filled(BLUE) if sheet is hatch else line(BLUE), *shapes)
        panels.append(with_texts(panel, er.check(saved(sheet))))
    return figure(panels)


def labelling() -> str:
    points, pipe, flat = (new_sheet() for _ in range(3))
    poles = [(4, 4), (7, 11), (13, 7), (15, 7.5), (20, 12)]
    points.add_lwpolyline([(0, 5), (11, 6), (19, 14), (26, 13)])
    points.add_lwpolyline([(16, 1), (24, 1), (24, 8.5), (18, 8.5)], close=True)
    for pole in poles:
        points.add_point(pole)
    course = [(0, 3), (14, 4), (26, 12)]
    pipe.add_lwpolyline(course)
    pipe.add_circle((3, 4.5), 2)
    pipe.add_line((13, 14), (19, 1))
    flat.add_lwpolyline([(1, 1), (25, 1), (25, 15), (1, 15)], close=True)
    for wall in ([(12, 1), (12, 4)], [(12, 6.5), (12, 15)], [(12, 9), (20, 9)], [(22.5, 9), (25, 9)]):
        flat.add_lwpolyline(wall)
    flat.add_circle((5, 11), 2.4)
    rooms = {"Kitchen": "9,12", "Hall": "14,3", "Bath": "23,13"}
    jobs: list[tuple[str, Modelspace, list[dict[str, Any]]]] = [
        ("At points", points, [{"text": f"P{number}", "at": pole} for number, pole in enumerate(poles, 1)]),
        ("Along a guide, repeated", pipe, [{"text": "GAS", "along": er.line(course).wkt, "repeat": 9}]),
        ("Inside rooms", flat, [{"text": name, "inside": spot} for name, spot in rooms.items()]),
    ]
    return figure(
        shown(caption, (0, 0, 26, 16), 3, saved(sheet), er.label(saved(sheet), labels, height=1))
        for caption, sheet, labels in jobs
    )


def preview() -> str:
    """As `--preview` writes it."""
    sheet = new_sheet()
    sheet.add_lwpolyline([(0, 0), (30, 0), (30, 13), (0, 13)], close=True)
    sheet.add_lwpolyline([(0, 5), (14, 6), (30, 10)])
    for words, (x, y) in {"41.73": (3, 4.6), "41.88": (12, 9), "42.05": (13.5, 8.6), "42.10": (22, 2)}.items():
        sheet.add_point((x, y))
        write(sheet, words, (x + 0.5, y + 0.3))
    sheet.add_circle((25, 8.8), 1.5)
    sheet.add_text("B2", height=1).set_placement((25, 8.8), align=TextEntityAlignment.MIDDLE_CENTER)
    with tempfile.TemporaryDirectory() as folder:
        plan, picture = Path(folder) / "plan.dxf", Path(folder) / "preview.svg"
        plan.write_bytes(saved(sheet))
        er.fix(plan).save(picture)
        return picture.read_text()


def untangled() -> str:
    points = er.scatter(30, (0, 0, 10, 6), seed=4, spacing="uniform")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "", "font.family": "sans-serif"}):
        page = Figure(figsize=(9.15, 3))
        page.subplots_adjust(0.015, 0.03, 0.985, 0.89, 0.04)
        for axes, title in zip(page.subplots(1, 2), ["axes.text", "untangle(axes)"], strict=True):
            axes.set(title=title, xticks=[], yticks=[], xlim=(-0.5, 11), ylim=(-0.5, 6.5))
            axes.scatter(*points.T, s=14, color=BLUE)
            for number, (x, y) in enumerate(points, 1):
                axes.text(x, y, f"Well {number}", fontsize=9)
        untangle(axes)
        stream = io.StringIO()
        page.savefig(stream, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return stream.getvalue()


PICTURES = [mending, flow, ties, boxes, entities, labelling, preview, untangled]
