"""Why a flag goes where it does, as the command itself draws it."""

import subprocess
from pathlib import Path

FLAG = "POLYGON ((0 0, 1.5 3, 7 3, 7 6, 1 6, 1 3.2, 0 0))"
OBSTACLES = """
POLYGON ((2 7, 14 7, 14 15, 10 15, 10 10, 2 10, 2 7))
POLYGON ((27 3, 33 1, 36 9, 30 11, 27 3))
LINESTRING (46 16, 52 9, 60 12)
POINT (67 10)
"""
GUIDE = "LINESTRING (0 2, 40 2, 76 8)"


def draw(elbowroom: str, root: Path, pictures: Path) -> None:
    command = [elbowroom, "place", FLAG, "-", "--along", GUIDE, "-o", str(pictures / "placing.svg")]
    subprocess.run(command, input=OBSTACLES, text=True, check=True)
