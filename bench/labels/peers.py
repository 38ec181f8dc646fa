"""Places a set of labels with a peer, and prints the seconds and the boxes as JSON.

Usage: peers.py textalloc|qgis POINTS.csv

It is a program of its own, because QGIS runs only in the system's Python.
"""

import csv
import json
import os
import sys
import time
from typing import Any

PAGE_WIDTH, PAGE_HEIGHT = 792, 612
WIDTH, HEIGHT = 30, 7
# Labels may hang over the page's edge, so a peer that keeps them within its frame gets a wider one.
FRAME = (-50, -50, PAGE_WIDTH + 50, PAGE_HEIGHT + 50)

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, bottom, right, top


def with_textalloc(points: list[Point]) -> tuple[float, list[Box]]:
    """textalloc cannot make a label touch its point, so it may stand up to 12 away, and it need not avoid points."""
    from textalloc.non_overlapping_boxes import get_non_overlapping_boxes

    left, bottom, right, top = FRAME
    start = time.perf_counter()
    placed, _ = get_non_overlapping_boxes(
        [(x, y, WIDTH, HEIGHT, "") for x, y in points],
        xlims=(left, right),
        ylims=(bottom, top),
        aspect_ratio=(right - left) / (top - bottom),
        margin=0,
        min_distance=0,
        max_distance=12 / (right - left),
        verbose=False,
        nbr_candidates=200,
        draw_all=False,
        scatter_xy=None,
        lines_xyxy=None,
        scatter_sizes=None,
        scatter_plot_bbs=None,
        text_scatter_sizes=None,
        direction=None,
        draw_lines=False,
        avoid_label_lines_overlap=False,
        avoid_crossing_label_lines=False,
        priority_strategy=None,
    )
    return time.perf_counter() - start, [(x, y, x + width, y + height) for x, y, width, height, *_ in placed]


def with_qgis(points: list[Point]) -> tuple[float, list[Box]]:
    """QGIS labels only text, so the size and spacing of the letters are fitted until the label has the wanted box."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from qgis import core
    from qgis.PyQt.QtCore import QSize
    from qgis.PyQt.QtGui import QFont

    application = core.QgsApplication([], False)
    application.initQgis()

    def render(where: list[Point], size: float, spacing: float) -> tuple[float, list[Box]]:
        layer = core.QgsVectorLayer("Point", "points", "memory")
        features = [core.QgsFeature() for _ in where]
        for feature, point in zip(features, where, strict=True):
            feature.setGeometry(core.QgsGeometry.fromPointXY(core.QgsPointXY(*point)))
        layer.dataProvider().addFeatures(features)
        layer.setRenderer(core.QgsNullSymbolRenderer())

        font = QFont()
        font.setLetterSpacing(QFont.AbsoluteSpacing, spacing)
        style = core.QgsTextFormat()
        style.setFont(font)
        style.setSize(size)
        style.setSizeUnit(core.QgsUnitTypes.RenderMapUnits)
        labels = core.QgsPalLayerSettings()
        labels.setFormat(style)
        labels.fieldName, labels.isExpression = "'HHHH'", True
        labels.placement = core.QgsPalLayerSettings.AroundPoint
        labels.obstacleSettings().setIsObstacle(False)
        layer.setLabeling(core.QgsVectorLayerSimpleLabeling(labels))
        layer.setLabelsEnabled(True)

        page = core.QgsMapSettings()
        page.setLayers([layer])
        page.setExtent(core.QgsRectangle(*FRAME))
        page.setOutputSize(QSize(2 * (FRAME[2] - FRAME[0]), 2 * (FRAME[3] - FRAME[1])))
        job = core.QgsMapRendererSequentialJob(page)
        start = time.perf_counter()
        job.start()
        job.waitForFinished()
        seconds = time.perf_counter() - start
        results = job.takeLabelingResults()
        return seconds, [box_of(label.labelRect) for label in results.labelsWithinRect(page.extent())]

    def box_of(rectangle: Any) -> Box:  # noqa: ANN401
        return rectangle.xMinimum(), rectangle.yMinimum(), rectangle.xMaximum(), rectangle.yMaximum()

    size, spacing = float(HEIGHT), 0.0
    for _ in range(10):
        [(left, bottom, right, top)] = render([(100, 100)], size, spacing)[1]
        size *= HEIGHT / (top - bottom)
        spacing += (WIDTH - (right - left)) / 4
    return render(points, size, spacing)


if __name__ == "__main__":
    with open(sys.argv[2], newline="") as table:
        given = [(float(row["x"]), float(row["y"])) for row in csv.DictReader(table)]
    print(json.dumps({"textalloc": with_textalloc, "qgis": with_qgis}[sys.argv[1]](given)), flush=True)
    os._exit(0)  # QGIS crashes if Python takes it apart.
