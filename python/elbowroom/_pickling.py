"""Pickles hold WKB and a version, and so do not depend on how shapes are laid out in memory."""

from typing import Any

from ._core import Geometry, Locator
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
