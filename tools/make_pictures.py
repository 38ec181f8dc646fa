"""Redraws docs/pictures. Each function in the modules below makes the picture of its name.

Usage, from the root of the checkout: python -m tools.make_pictures
"""

from pathlib import Path

from tools.pictures import drawings, meshes, motion, overlays, shapes

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"

if __name__ == "__main__":
    for module in (drawings, meshes, motion, overlays, shapes):
        for draw in module.PICTURES:
            (FOLDER / f"{draw.__name__}.svg").write_text(draw())
