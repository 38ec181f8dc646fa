"""Checks, mends and labels DXF drawings."""

import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeAlias, TypedDict, Unpack

import numpy as np

from . import _core
from ._features import existing, in_existing_folder, name_options_as_keywords, names
from ._monitoring import monitor
from ._types import Error, PathLike, Progress

__all__ = ["Outcome", "check", "fix", "label"]

Layers: TypeAlias = str | Iterable[str]


class LayerOptions(TypedDict, total=False):
    move: Layers
    lock: Layers
    ignore: Layers
    keep_out: Layers
    solid: Layers
    anchors: Layers
    walls: Layers
    together: Layers
    apart: Layers
    framed: Layers
    sliding: Layers
    free: Layers


class Options(LayerOptions, total=False):
    """Those of the command. A length is in drawing units, or in text heights as in "0.2h"."""

    clearance: float | str
    reach: float | str
    leaders: bool
    cover_anchors: bool
    effort: int
    seed: int
    explain: bool
    fonts: PathLike
    progress: Progress | None


_COLUMNS = [
    "text",
    "x",
    "y",
    "at",
    "along",
    "inside",
    "block",
    "height",
    "width",
    "angle",
    "side",
    "repeat",
    "each",
    "priority",
    "layer",
]
_VIEWS = (".json", ".csv", ".svg", ".html")


class Outcome:
    """What `check`, `fix` or `label` found and did.

    >>> outcome = er.check("plan.dxf")
    >>> sorted(outcome.labels[0].keys() & {"text", "status", "box"})
    ['box', 'status', 'text']
    >>> outcome.save("review.html")
    """

    def __init__(self, outcome: _core._Outcome) -> None:
        self._outcome = outcome

    @property
    def summary(self) -> dict[str, int]:
        """How many texts are clear, overlapping, moved, placed and unresolved."""
        return self._outcome.summary()

    @cached_property
    def report(self) -> dict[str, Any]:
        """The command's JSON report."""
        return dict(json.loads(self._outcome.render(".json")))

    @property
    def labels(self) -> list[dict[str, Any]]:
        """What became of each text, in order."""
        return list(self.report["labels"])

    @property
    def dxf(self) -> bytes:
        """The edited drawing."""
        return self._outcome.render(".dxf")

    def save(self, path: PathLike) -> None:
        """Writes the drawing (.dxf), a report (.json, .csv) or a preview (.svg, .html), whole or not at all."""
        self._outcome.save(*_target(path))

    def __repr__(self) -> str:
        return f"<Outcome {self.summary}>"

    def _repr_svg_(self) -> str:
        return self._outcome.render(".svg").decode()


def _target(path: PathLike) -> tuple[str, str]:
    extension = os.path.splitext(path)[1].lower() or ".dxf"
    if extension not in (".dxf", *_VIEWS):
        raise Error(f"{os.fspath(path)}: expected a name that ends in .dxf, {', '.join(_VIEWS)}")
    return in_existing_folder(path), extension


def _carry_out(job: Any, drawing: PathLike | bytes | None, output: PathLike | None, options: Options) -> Outcome:
    if unknown := options.keys() - Options.__annotations__:
        raise TypeError(f"there is no option {min(unknown)!r}; there are {', '.join(Options.__annotations__)}")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    given |= {name: names(given[name]) for name in given.keys() & LayerOptions.__annotations__}
    # To the library an empty list is no limit at all, which is the opposite of what a caller would mean.
    if any(given.get(name) == [] for name in ("move", "anchors", "walls")):
        raise Error("move, anchors and walls need a layer; leave the option out to allow all")
    fonts = given.get("fonts", "")
    if output is not None:
        _target(output)  # so that a bad name costs no time
    if drawing is None:
        opened = _core._Drawing()
    elif isinstance(drawing, bytes):
        opened = _core._Drawing.from_bytes(drawing, fonts)
    else:
        opened = _core._Drawing.open(existing(drawing), fonts)
    try:
        with monitor(given.get("progress")):
            outcome = Outcome(job(opened, given))
    except Error as error:
        name_options_as_keywords(error)
        raise
    if output is not None:
        outcome.save(output)
    return outcome


def check(drawing: PathLike | bytes, **options: Unpack[Options]) -> Outcome:
    """Finds the texts that overlap something, in a DXF file or its bytes. It takes the options of `fix`.

    >>> er.check("plan.dxf").summary["overlapping"] > 0
    True
    """
    return _carry_out(_core._check, drawing, None, options)


def fix(drawing: PathLike | bytes, output: PathLike | None = None, **options: Unpack[Options]) -> Outcome:
    """Moves the texts that overlap something, and changes nothing else.

    The options are those of the command, such as `move="LEVELS,POINT*"`, `clearance="0.3h"` or `leaders=False`.
    `progress(stage, done)` is called now and then, and an exception from it cancels the call.

    >>> er.fix("plan.dxf", "clean.dxf").summary["moved"] > 0
    True
    """
    return _carry_out(_core._fix, drawing, output, options)


def _row(number: int, given: Mapping[str, Any]) -> dict[str, Any]:
    """Other columns are left alone, as in a file. NaN is an empty cell of a table."""
    source = f"label {number}"
    if not isinstance(given, Mapping):
        raise TypeError(f"{source}: expected a mapping, not {type(given).__name__}")
    row = {str(name).lower(): value for name, value in given.items()}
    row = {name: row[name] for name in _COLUMNS if row.get(name) is not None}
    row = {name: value for name, value in row.items() if not (isinstance(value, float) and value != value)}
    if ("x" in row) != ("y" in row):
        raise Error(f"{source}: it needs both x and y")
    if "x" in row:
        row["at"] = (row.pop("x"), row.pop("y"))
    if isinstance(row.get("along"), list | tuple | np.ndarray):
        row["along"] = _core.line(row["along"])
    for name in row.keys() & {"along", "inside"}:
        place = row[name]
        row[name] = os.fspath(place) if isinstance(place, str | os.PathLike) else _core.Geometry(place).wkt
    return row | {name: str(row[name]) for name in row.keys() & {"text", "layer", "block"}} | {"source": source}


def label(
    drawing: PathLike | bytes | None,
    labels: PathLike | Iterable[Mapping[str, Any]],
    output: PathLike | None = None,
    *,
    height: float | None = None,
    layer: str | None = None,
    **options: Unpack[Options],
) -> Outcome:
    """Adds labels where they touch nothing, to a drawing or, for None, an empty sheet. It takes the options of `fix`.

    `labels` is a CSV or GeoJSON file, a DataFrame, or mappings. Each has `text` and a place: `x` and `y`, `at`, `along`
    or `inside`. It may have `height`, `width`, `angle`, `priority`, `layer`, `block`, `side`, `repeat` and `each`.

    >>> er.label(None, [{"text": "P1", "at": (0, 0)}], "poles.dxf", height=2.5).summary["placed"]
    1
    """
    if isinstance(labels, str | os.PathLike):
        rows = _core._read_labels(existing(labels))
        if output is not None and os.path.exists(output) and os.path.samefile(labels, output):
            raise Error(f"{os.fspath(output)}: the output would overwrite the labels; choose another name")
    else:
        records = labels.to_dict("records") if hasattr(labels, "to_dict") else labels
        rows = [_row(number, row) for number, row in enumerate(records)]
    rows = [{"height": height, "layer": layer} | row for row in rows]
    return _carry_out(lambda opened, given: _core._label(opened, rows, given), drawing, output, options)
