import datetime
import doctest
import io
import itertools
import subprocess
import sys

import numpy as np
import pytest
import shapely
from matplotlib.figure import Figure
from matplotlib.text import Text

import elbowroom as er
from elbowroom.matplotlib import untangle


def crowd(write=lambda axes, x, y, name: axes.text(x, y, name), count=60, **settings):
    axes = Figure(figsize=(8, 6)).subplots(subplot_kw=settings)
    points = np.random.default_rng(3).normal(5, 1, (count, 2))
    axes.scatter(*points.T, s=16)
    return axes, points, [write(axes, x, y, f"site {number}") for number, (x, y) in enumerate(points)]


def boxes(axes, texts):
    axes.figure.draw_without_rendering()
    return [Text.get_window_extent(text) for text in texts]


def overlapping(axes, texts):
    return sum(a.fully_overlaps(b) for a, b in itertools.combinations(boxes(axes, texts), 2))


WAYS_TO_WRITE = {
    "text": lambda axes, x, y, name: axes.text(x, y, name),
    "centred and turned": lambda axes, x, y, name: axes.text(x, y, name, ha="center", va="top", rotation=10),
    "annotation": lambda axes, x, y, name: axes.annotate(name, (x, y)),
    "arrow": lambda axes, x, y, name: axes.annotate(
        name, (x, y), (3, 3), textcoords="offset points", arrowprops={"arrowstyle": "-"}
    ),
}


@pytest.mark.parametrize("way", WAYS_TO_WRITE)
@pytest.mark.parametrize("scale", ["linear", "log"])
def test_labels_end_clear_and_in_the_frame_at_any_dpi(way, scale):
    axes, points, texts = crowd(WAYS_TO_WRITE[way], count=40, xscale=scale)
    limits = axes.axis()
    assert overlapping(axes, texts) > 5
    stuck = untangle(axes)
    assert len(stuck) <= (4 if way == "centred and turned" else 0)  # their upright bounds are half as tall again
    for dpi in 100, 300:
        axes.figure.set_dpi(dpi)
        assert overlapping(axes, texts) == overlapping(axes, stuck)
        for box in boxes(axes, [text for text in texts if text not in stuck]):
            assert axes.bbox.padded(2).count_contains(box.corners()) == 4
            assert box.count_contains(axes.transData.transform(points)) == 0
    assert axes.axis() == limits
    axes.figure.savefig(io.BytesIO(), format="svg")


def test_lines_captions_and_the_legend_are_avoided_and_stay():
    axes, _, texts = crowd(count=30)
    [line] = axes.plot([3, 5, np.nan, 5, 7], [3, 5, 5, 6, 4], label="trend")
    fixed = [axes.legend(loc="upper right"), axes.text(0.1, 0.5, "A caption", transform=axes.transAxes)]
    axes.figure.draw_without_rendering()
    before = [artist.get_window_extent().frozen() for artist in fixed]
    assert untangle(axes) == []
    drawn = shapely.MultiLineString(list(axes.transData.transform(line.get_xydata())[[[0, 1], [3, 4]]]))
    for box in boxes(axes, texts):
        assert not drawn.intersects(shapely.box(*box.extents))
        assert not any(box.fully_overlaps(other) for other in before)
    assert [artist.get_window_extent().bounds for artist in fixed] == [box.bounds for box in before]


def test_a_second_call_changes_nothing():
    axes, _, texts = crowd()
    stuck = untangle(axes)
    first = [box.bounds for box in boxes(axes, texts)], len(axes.lines)
    assert len(axes.lines) > 0
    assert untangle(axes) == stuck
    assert ([box.bounds for box in boxes(axes, texts)], len(axes.lines)) == first


def test_dates_and_categories():
    axes = Figure().subplots()
    days = [datetime.date(2020, 1, day) for day in (1, 14, 15, 30)]
    kinds = ["low", "middle", "middle", "high"]
    axes.scatter(days, kinds)
    texts = [axes.text(day, kind, str(day)) for day, kind in zip(days, kinds, strict=True)]
    assert untangle(axes) == []
    assert overlapping(axes, texts) == 0


def test_clear_hidden_and_unplaceable_texts_stay():
    axes = Figure().subplots()
    assert untangle(axes) == []
    texts = [axes.text(0.1, 0.1, "clear"), axes.text(9, 9, "outside"), axes.text(np.nan, 0, "nowhere")]
    texts += [axes.text(0.5, 0.5, ""), axes.text(0.5, 0.8, "far too long " * 20)]
    assert untangle(axes) == texts[-1:]
    assert all(text.get_transform() is axes.transData for text in texts)
    with pytest.raises(er.Error, match="not a text at a data point"):
        untangle(axes, [axes.title])


def test_the_example_runs():
    result = doctest.testmod(sys.modules[untangle.__module__])
    assert result.attempted > 0
    assert result.failed == 0


def test_the_package_imports_no_optional_one():
    code = "import elbowroom, sys; print(sys.modules.keys() & {'matplotlib', 'shapely', 'pandas', 'scipy'})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
