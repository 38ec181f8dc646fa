"""Before and after: the first close-up of the demo's preview."""

import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

SVG = "http://www.w3.org/2000/svg"


def draw(elbowroom: str, root: Path, pictures: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        preview = Path(scratch) / "preview.svg"
        mended = Path(scratch) / "site.dxf"
        subprocess.run([elbowroom, "fix", root / "examples/demo/site.dxf", "-o", mended, "--preview", preview])
        page = ElementTree.parse(preview).getroot()

    panels = page.findall(f"{{{SVG}}}svg")
    top = float(panels[2].attrib["y"]) - 26
    height = float(panels[2].attrib["height"]) + 36
    for panel in panels[:2] + panels[4:]:
        page.remove(panel)
    for title in page.findall(f"{{{SVG}}}text/{{{SVG}}}tspan"):
        title.tail = None
    page.set("viewBox", f"0 {top} {page.attrib['width']} {height}")
    page.set("height", str(height))
    ElementTree.register_namespace("", SVG)
    ElementTree.ElementTree(page).write(pictures / "mending.svg", encoding="unicode")
