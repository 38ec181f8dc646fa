"""Pickles hold WKB and a version, and so do not depend on how shapes are laid out in memory."""

import copyreg
import pkgutil
from typing import Any

from ._core import Geometry, Locator, union
from ._types import Error

VERSION = 1


def restore(version: int, kind: type, *arguments: object) -> Any:
    if version != VERSION:
        raise Error(f"this pickle has version {version}, and this elbowroom reads version {VERSION}")
    return kind(*arguments)


def shapes(held: Geometry) -> tuple[Any, ...]:
    return restore, (VERSION, type(held), held.wkb)


def locator(held: Locator, *options: int | None) -> tuple[Any, ...]:
    return restore, (VERSION, type(held), held.regions.wkb, *options)


def function(held: Any) -> tuple[Any, ...]:
    """By name, as Python's own functions are, so that they can be sent to other processes."""
    return pkgutil.resolve_name, (f"{held.__module__}:{held.__qualname__}",)


copyreg.pickle(type(union), function)
