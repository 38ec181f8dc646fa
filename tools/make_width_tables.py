#!/usr/bin/env python3
"""Write src/text/width_tables.inc from the Liberation fonts, version 2.

    tools/make_width_tables.py /usr/share/fonts/truetype/liberation2 > src/text/width_tables.inc

Needs fontTools, and Debian's fonts-liberation2.
"""

import argparse
import math
import textwrap
from pathlib import Path

from fontTools.ttLib import TTFont  # type: ignore[import-untyped,unused-ignore]

FACES = {
    "sans": "LiberationSans-Regular.ttf",
    "sans_bold": "LiberationSans-Bold.ttf",
    "serif": "LiberationSerif-Regular.ttf",
    "serif_bold": "LiberationSerif-Bold.ttf",
    "mono": "LiberationMono-Regular.ttf",
}
RANGES = [
    (0x0020, 0x017F),  # Latin
    (0x01A0, 0x01A1),  # Vietnamese
    (0x01AF, 0x01B0),
    (0x0218, 0x021B),  # Romanian
    (0x0384, 0x03CE),  # Greek
    (0x0400, 0x045F),  # Cyrillic
    (0x0490, 0x049B),
    (0x05D0, 0x05EA),  # Hebrew
    (0x1EA0, 0x1EF9),  # Vietnamese
    (0x2002, 0x200A),  # spaces
    (0x2010, 0x2022),  # dashes and quotation marks
    (0x2074, 0x2079),  # raised figures
    (0x2190, 0x2195),  # arrows
]
SYMBOLS = "ƒ…‰′″€№™Ω⅛⅜⅝⅞∆∑−√∞≈≠≡≤≥■□▲►▼◄○●"
HEADER = """\
// Written by tools/make_width_tables.py. Do not edit.
// Measurements of the Liberation fonts, version 2, which are under the SIL Open Font License 1.1:
// digitized data copyright (c) 2010 Google Corporation; copyright (c) 2012 Red Hat, Inc.
"""


def row(font: TTFont, code: int) -> str:
    """A `TableRow`: the advance in font units, then the ink's box in hundredths of an em, rounded outward."""
    name = font.getBestCmap()[code]
    glyph, advance = font["glyf"][name], font["hmtx"][name][0]
    if not glyph.numberOfContours:
        return f"{{{advance}}}"
    scale = 100 / font["head"].unitsPerEm
    left, bottom = math.floor(glyph.xMin * scale), math.floor(glyph.yMin * scale)
    right, top = math.ceil(glyph.xMax * scale), math.ceil(glyph.yMax * scale)
    return f"{{{advance},{left},{right},{bottom},{top}}}"


def array(declaration: str, items: list[str]) -> str:
    return "\n".join([f"constexpr {declaration}[] = {{", *textwrap.wrap(", ".join(items), 120), "};"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    fonts = {name: TTFont(folder / file) for name, file in FACES.items()}
    wanted = {code for first, last in RANGES for code in range(first, last + 1)} | set(map(ord, SYMBOLS))
    codes = sorted(wanted.intersection(*(font.getBestCmap() for font in fonts.values())))
    print(HEADER)
    print(array("char16_t table_codes", [str(code) for code in codes]))
    for name, font in fonts.items():
        print(array(f"TableRow {name}_rows", [row(font, code) for code in codes]))


if __name__ == "__main__":
    main()
