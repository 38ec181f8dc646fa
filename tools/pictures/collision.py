"""The way out of a corner, as the command draws it."""

import subprocess
from pathlib import Path

SHAPE = "POLYGON ((3 2, 11 3, 10 7, 7 6, 6 10, 2 9, 3 2))"
CORNER = "POLYGON ((0 0, 30 0, 30 5, 5 5, 5 15, 0 15, 0 0))"


def draw(elbowroom: str, root: Path, pictures: Path) -> None:
    subprocess.run([elbowroom, "collide", SHAPE, CORNER, "-o", pictures / "collision.svg"], check=True)
