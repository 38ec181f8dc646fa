"""Untangles the text of a Matplotlib axes. `import elbowroom` does not import this module, or Matplotlib.

The work is done in pixels. Moves are stored as lengths on paper, so a label keeps to its point at any zoom and dpi.
"""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox, CompositeGenericTransform, ScaledTranslation, Transform

import elbowroom as er

from ._types import Flags, Floats

__all__ = ["untangle"]

_POINTS_PER_INCH = 72
_STAYED, _PLACED = 0, 1


class _Beside(CompositeGenericTransform):
    """Data coordinates and then a step on paper. It has a class so that a later call knows the text for a label."""


class _Leader(Line2D):
    """A later call removes it if it moves the label again."""

    label: Text


def untangle(
    axes: Axes,
    texts: Iterable[Text] | None = None,
    *,
    avoid: Iterable[Artist] | None = None,
    leaders: bool = True,
    effort: int = 5,
    seed: int = 0,
) -> list[Text]:
    """Moves the labels that overlap something or cross the frame, and returns those that found no room and stayed.

    A label is a text or annotation at a data point within the frame: by default all of them, or else `texts`. It keeps
    off other text, the legend, and the markers, lines and outlines of `avoid`, by default everything plotted. If it
    cannot stand by its point it gets a leader. Call this last, once the figure has its size, limits and layout.

    >>> from matplotlib.figure import Figure
    >>> from elbowroom.matplotlib import untangle
    >>> axes = Figure().subplots()
    >>> ash, birch = axes.text(0.5, 0.5, "Ash"), axes.text(0.51, 0.5, "Birch")
    >>> untangle(axes)
    []
    >>> bool(ash.get_window_extent().overlaps(birch.get_window_extent()))
    False
    """
    labels = _labels(axes, texts)
    if not labels:
        return []
    chosen = set(labels)
    plotted = [*axes.lines, *axes.collections, *axes.patches] if avoid is None else avoid
    shown = [artist for artist in plotted if artist.get_visible()]
    markers = np.concatenate([np.empty((0, 3)), *(_markers(axes, artist) for artist in shown)])
    markers = markers[_in_frame(axes, markers)]
    anchors = axes.transData.transform([_anchor(axes, label) for label in labels])
    extents = np.array([_extent(label).extents for label in labels])
    fixed = [text for text in [*axes.texts, axes.get_legend()] if text and text not in chosen and text.get_visible()]
    obstacles = [_surround(axes), *_discs(markers), *(line for artist in shown for line in _lines(axes, artist))]
    captions = [er.box(*box.extents) for box in map(_extent, fixed) if box.width > 0 and np.isfinite(box.width)]
    sizes, radii = extents[:, 2:] - extents[:, :2], _radii_at(anchors, markers)
    # A plot has no linework to tie a label to its point, so a gap of one line's height already calls for a leader.
    near = float(np.median(sizes[:, 1]))
    solve = partial(er.place_labels, obstacles=obstacles, near=near, leaders=leaders, effort=effort, seed=seed)
    layout = solve(anchors, sizes, home=extents[:, :2], texts=captions, radius=radii)
    if not np.isin(layout.status, (_STAYED, _PLACED)).all():
        # Labels in a heap can bar each other's way out. Lifted off the plot together, they may all find room.
        loose = layout.status != _STAYED
        afresh = solve(
            anchors[loose], sizes[loose], texts=[*captions, *er.box(*extents[~loose].T)], radius=radii[loose]
        )
        if afresh.placed.all():
            for whole, part in zip(layout, afresh, strict=True):
                whole[loose] = part
    old_leaders = {line.label: line for line in axes.lines if isinstance(line, _Leader)}
    for index in np.flatnonzero(layout.status == _PLACED):
        if labels[index] in old_leaders:
            old_leaders[labels[index]].remove()
        _move(axes, labels[index], anchors[index], layout.position[index] - extents[index, :2])
        if np.isfinite(layout.leader[index]).all():
            _lead(axes, labels[index], layout.leader[index].reshape(2, 2) - anchors[index])
    return [label for label, status in zip(labels, layout.status, strict=True) if status not in (_STAYED, _PLACED)]


def _labels(axes: Axes, texts: Iterable[Text] | None) -> list[Text]:
    if axes.name == "3d":
        raise er.Error("the text of a 3D axes cannot be untangled")
    given = [text for text in axes.texts if _is_at_data(axes, text)] if texts is None else list(dict.fromkeys(texts))
    for text in given:
        if not _is_at_data(axes, text):
            raise er.Error(f"{text!r} is not a text at a data point of this axes")
    # Limits and layout are settled only by drawing.
    axes.get_figure(root=True).draw_without_rendering()  # type: ignore[union-attr]
    anchors = axes.transData.transform(np.reshape([_anchor(axes, text) for text in given], (-1, 2)))
    framed = (text for text, inside in zip(given, _in_frame(axes, anchors), strict=True) if inside)
    return [text for text in framed if text.get_visible() and text.get_text().strip()]


def _is_at_data(axes: Axes, text: object) -> bool:
    if not isinstance(text, Text) or text.axes is not axes:
        return False
    if isinstance(text, Annotation):
        return text.xycoords in ("data", axes.transData)
    return text.get_transform() is axes.transData or isinstance(text.get_transform(), _Beside)


def _anchor(axes: Axes, text: Text) -> tuple[float, float]:
    """In data coordinates, with dates and categories as numbers."""
    x, y = text.xy if isinstance(text, Annotation) else text.get_position()
    return float(axes.convert_xunits(x)), float(axes.convert_yunits(y))  # type: ignore[no-untyped-call]


def _in_frame(axes: Axes, rows: Floats) -> Flags:
    frame = axes.bbox.padded(0.5)  # for a point on the frame itself
    return np.asarray(((rows[:, :2] >= frame.min) & (rows[:, :2] <= frame.max)).all(axis=1))


def _extent(artist: Artist) -> Bbox:
    """Of a text with its background, and without its arrow."""
    if not isinstance(artist, Text):
        return artist.get_window_extent()
    background = artist.get_bbox_patch()
    return background.get_window_extent() if background else Text.get_window_extent(artist)


def _surround(axes: Axes) -> er.Geometry:
    """Filled, since a label with a leader would jump a mere line."""
    return er.Region(er.box(*axes.bbox.expanded(9, 9).extents), holes=[er.box(*axes.bbox.extents)])


def _markers(axes: Axes, artist: Artist) -> Floats:
    """Rows of x, y and radius."""
    if isinstance(artist, PathCollection) and len(artist.get_sizes()):
        centres = artist.get_offset_transform().transform(np.ma.filled(artist.get_offsets(), np.nan))
        widths = np.resize(np.sqrt(artist.get_sizes()), len(centres))
    elif isinstance(artist, Line2D) and str(artist.get_marker()).strip().lower() not in ("none", ""):
        centres = artist.get_transform().transform(artist.get_xydata())
        widths = np.full(len(centres), artist.get_markersize())
    else:
        return np.empty((0, 3))
    rows: Floats = np.column_stack([centres, widths / 2 * axes.figure.dpi / _POINTS_PER_INCH])[widths > 0]
    return rows


def _discs(markers: Floats) -> er.Geometries:
    turns = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    octagon = np.column_stack([np.cos(turns), np.sin(turns)])
    return er.Geometries(markers[:, None, :2] + markers[:, None, 2:] * octagon)


def _radii_at(anchors: Floats, markers: Floats) -> Floats:
    """Of the marker on each anchor, or 0."""
    if not len(markers):
        return np.zeros(len(anchors))
    nearest = markers[er.delaunay(markers[:, :2]).nearest(anchors)]
    return np.where(np.hypot(*(nearest[:, :2] - anchors).T) < 0.5, nearest[:, 2], 0)


def _lines(axes: Axes, artist: Artist) -> Iterator[er.Geometry]:
    paths: Iterable[Path] = []
    if isinstance(artist, Patch) or (isinstance(artist, Line2D) and artist.get_linestyle() != "None"):
        paths = [artist.get_path()]
    elif isinstance(artist, Collection) and not np.any(artist.get_offsets()) and not isinstance(artist, PathCollection):
        paths = artist.get_paths()
    for path in paths:
        yield from _polylines(axes, path, artist.get_transform())


def _polylines(axes: Axes, path: Path, transform: Transform) -> Iterator[er.Geometry]:
    """With curves flattened, and a break at each gap in the data."""
    flat = transform.transform_path(path).cleaned(remove_nans=True, curves=False)
    codes = np.asarray(flat.codes)
    starts = np.flatnonzero(codes == Path.MOVETO)
    for points, kinds in zip(np.split(np.array(flat.vertices), starts), np.split(codes, starts), strict=True):
        points[kinds == Path.CLOSEPOLY] = points[:1]
        if len(points := points[kinds != Path.STOP]) > 1:
            yield er.line(points)


def _move(axes: Axes, label: Text, anchor: Floats, step: Floats) -> None:
    x, y = (label.get_transform().transform(label.get_unitless_position()) + step - anchor) / axes.figure.dpi
    if isinstance(label, Annotation):
        label.set_anncoords("offset points")
        label.set_position((x * _POINTS_PER_INCH, y * _POINTS_PER_INCH))
    else:
        label.set_transform(_Beside(axes.transData, ScaledTranslation(x, y, axes.figure.dpi_scale_trans)))


def _lead(axes: Axes, label: Text, ends: Floats) -> None:
    """`ends` are in pixels from the anchor. An annotation's own arrow follows it, and needs no leader."""
    if isinstance(label, Annotation) and label.arrow_patch:
        return
    to_anchor = ScaledTranslation(*_anchor(axes, label), axes.transData)  # type: ignore[arg-type]
    on_paper = axes.figure.dpi_scale_trans + to_anchor
    leader = _Leader(*(ends / axes.figure.dpi).T, transform=on_paper, color=label.get_color(), linewidth=0.5)
    leader.label = label
    axes.add_artist(leader)
