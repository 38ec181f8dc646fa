"""A town, just as the command draws it."""

import subprocess
from pathlib import Path


def draw(elbowroom: str, root: Path, pictures: Path) -> None:
    subprocess.run([elbowroom, "roads", "--sites", "200", "--width", "8", "-o", pictures / "town.svg"], check=True)
