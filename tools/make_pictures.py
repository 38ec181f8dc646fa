"""Draws the pictures of the manual with the product, by running each module of tools/pictures.

Usage: make_pictures.py PATH/TO/elbowroom
"""

import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    for module in sorted((ROOT / "tools" / "pictures").glob("*.py")):
        runpy.run_path(str(module))["draw"](str(Path(sys.argv[1]).resolve()), ROOT, ROOT / "docs" / "pictures")
