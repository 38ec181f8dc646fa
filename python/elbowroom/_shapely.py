"""The calls into Shapely that the C++ half makes."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from ._types import Error

# Those whose table of C functions is known to start with the two that geos.cpp calls. Any other goes through WKB.
KNOWN_VERSIONS = ("2.0.", "2.1.", "2.2.")


def native_half() -> tuple[bytes, Any] | None:
    """The file of Shapely's extension, and the capsule with its C functions."""
    if not shapely.__version__.startswith(KNOWN_VERSIONS):
        return None
    return os.fsencode(shapely.lib.__file__), shapely.lib._C_API


def objects(items: Sequence[Any]) -> Any:
    return np.fromiter(items, object, len(items))


def to_wkb(shapes: Sequence[Any]) -> list[bytes]:
    written: list[bytes] = shapely.to_wkb(objects(shapes)).tolist()
    return written


def from_wkb(written: Any) -> Any:
    try:
        return shapely.from_wkb(written)
    except shapely.GEOSException as error:
        raise Error(f"Shapely refuses a line or ring with too few vertices: {str(error).strip()}") from None
