"""Drawings however they were saved, and whatever their words and paths say."""

import csv
import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import pytest
import shapely
from drawings import crossed, crowded, drawing, line, on_paper, text


def respelled(spell):
    lines = crowded().decode().splitlines()
    return "".join(spell(int(code), value) for code, value in zip(lines[::2], lines[1::2], strict=True)).encode()


SPELLINGS = {
    "CRLF": crowded().replace(b"\n", b"\r\n"),
    "CR": crowded().replace(b"\n", b"\r"),
    "mixed line ends": respelled(lambda code, value: f"{code}\n{value}" + ("\r\n" if code % 20 else "\n")),
    "bare codes": respelled(lambda code, value: f"{code}\n{value}\n"),
    "wide codes": respelled(lambda code, value: f"{code:6} \n{value if code == 1 else value + ' '}\n"),
    "comments": respelled(lambda code, value: f"999\nEOF\n{code}\n{value}\n"),
    "byte order mark": b"\xef\xbb\xbf" + crowded(),
    "only entities": crowded()[crowded().index(b"  0\nSECTION\n  2\nENTITIES") :],
    "no handles": respelled(lambda code, value: "" if code == 5 or value == "$HANDSEED" else f"{code}\n{value}\n"),
    "bytes after the end": crowded() + b"\x1a\0\xff junk\n",
    "no last line end": crowded()[:-1],
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_results(run, folder, spelling):
    def results(source):
        out = source.with_name("résultat 1.dxf")
        found = [run("convert", source).stdout]
        for job in (["check"], ["fix", "-o", out], ["label", "-o", out, "--text", "Süd", "--along", "layer:side"]):
            reports = [run(job[0], source, *job[1:], "--report", "-", expect=(0, 1)).stdout]
            if job != ["check"]:
                reports.append(run("check", out, "--report", "-", expect=(0, 1)).stdout)
            found += [re.sub(rb',?"(handle|owner)":"\w*"', b"", report) for report in reports]
        return found

    (folder / "Büro 2").mkdir()
    (folder / "Büro 2/étage 1.DXF").write_bytes(SPELLINGS[spelling])
    assert results(folder / "Büro 2/étage 1.DXF") == results(folder / "plan.dxf")


WORDS = ["50%%d", "%%u", "%%065", r"{\H9;a}\P", r"\U+0041", r"\M+5D6D0", "^J^", "0", "EOF", "=1+1", "</script><b>&"]


@pytest.mark.parametrize("version", ["R12", "R2018"])
@pytest.mark.parametrize("block", ["", "ONE_LINE", "MANY_LINES"])
def test_a_label_reads_back_as_typed(run, version, block):
    document = ezdxf.new(version)
    document.blocks.new("ONE_LINE").add_attdef("A", (0, 0), height=1)
    many = document.blocks.new("MANY_LINES").add_attdef("A", (0, 0), height=1)
    if version == "R2018":
        many.embed_mtext(document.modelspace().add_mtext("", dxfattribs={"char_height": 1}))
    document.saveas("blocks.dxf")
    with open("labels.csv", "w", newline="") as file:
        rows = [[words, 0, 50 * i, block] for i, words in enumerate([*WORDS, "a\n0\nLINE\r\n8\nb"])]
        csv.writer(file).writerows([["text", "x", "y", "block"], *rows])
    run("label", "blocks.dxf", "--labels", "labels.csv", "-o", "out.dxf")

    found = [label["text"] for label in json.loads(run("check", "out.dxf", "--report", "-").stdout)["labels"]]
    assert found[: len(WORDS)] == WORDS
    assert " ".join(found[len(WORDS) :]).split() == ["a", "0", "LINE", "8", "b"]
    assert {entity.dxftype() for entity in ezdxf.readfile("out.dxf").modelspace()} == {"INSERT" if block else "TEXT"}


@pytest.mark.parametrize("layer", ["a\n0\nLINE", "a^J0", "=A1", "<b>", "Not in R12"])
def test_a_name_that_the_drawing_cannot_hold_is_refused(refused, layer):
    arguments = ["label", "plan.dxf", "-o", "out.dxf", "--text", "A", "--at", "50,50"]
    assert "cannot name a layer" in refused(*arguments, "--layer", layer)


def test_names_in_a_drawing_stay_names(run, folder):
    name = '=cmd|"</script><script>&]]><!--'
    note, stroke = crossed("Note")
    entities = [
        ["TEXT", (5, name), (8, name), (7, name), *note[2:]],
        ["LINE", (8, name), *stroke[2:]],
        [name, (8, name)],
    ]
    source = "<b>&.dxf"
    (folder / source).write_bytes(re.sub(rb"TEXT\n  5\n100\n", b"TEXT\n", drawing(*entities)))
    outputs = ["-o", "report.csv", "--preview", "view.svg", "--preview", "view.html"]
    run("check", source, *outputs, expect=1)
    with open("report.csv", newline="") as file:
        [row] = csv.DictReader(file)
    assert row["layer"] == row["handle"] == "'" + name
    assert not {"script", "b"} & {element.tag.split("}")[1] for element in ElementTree.parse("view.svg").iter()}
    page = Path("view.html").read_text()
    run("check", "plan.dxf", *outputs, expect=1)
    assert page.count("<") == Path("view.html").read_text().count("<")


def test_paths_in_a_drawing_are_not_opened(run, folder):
    """Opening a named pipe that nobody writes to never returns."""
    (folder / "fonts").mkdir()
    (folder / "fonts/unused.shx").write_bytes(b"")
    (folder / "outside").mkdir()
    (folder / "fonts/link").symlink_to(folder / "outside")
    document = ezdxf.new()
    model = document.modelspace()
    for i, name in enumerate(["a.shx", "a.ttf", "a.png", "a.dxf"]):
        os.mkfifo(folder / "outside" / name)
        for j, path in enumerate([f"{folder}/outside/{name}", f"outside/{name}", f"../outside/{name}", f"link/{name}"]):
            key, at = f"N{i}{j}", (100 * i, 100 * j)
            document.styles.add(key, font=path).dxf.bigfont = path
            document.styles.add_shx(path + key).dxf.font = path
            model.add_text("Note", dxfattribs={"style": key, "insert": at})
            model.add_mtext(f"\\F{path};Note", dxfattribs={"insert": (at[0], at[1] - 30)})
            model.add_image(document.add_image_def(path, (1, 1)), at, (1, 1))
            document.add_xref_def(path, key)
            model.add_blockref(key, (at[0], at[1] + 30))
    document.saveas("paths.dxf")
    outputs = ["-o", "out.dxf", "--preview", "view.svg", "--preview", "view.html"]
    report = json.loads(run("fix", "paths.dxf", "--fonts", "fonts", *outputs, "--report", "-", timeout=20).stdout)
    assert {style["widths"] for style in report["styles"]} == {"guessed"}
    assert "outside" not in Path("view.svg").read_text()
    run("convert", "paths.dxf", timeout=20)


def test_a_link_among_the_fonts_is_followed_only_within_the_folder(run, refused, folder):
    (folder / "fonts").mkdir()
    for path in ["fonts/other.shx", "secret"]:
        (folder / path).write_text("Not a font")
    (folder / "fonts/txt.shx").symlink_to("../secret")
    assert b"widths guessed" in run("check", "tidy.dxf", "--fonts", "fonts").stderr
    (folder / "fonts/TXT .shx").symlink_to("other.shx")
    assert "TXT .shx" in refused("check", "tidy.dxf", "--fonts", "fonts/")


def wipeout(x, y, width, height):
    return ["WIPEOUT", (8, "0"), (10, x), (20, y), (11, width), (21, 0), (12, 0), (22, height), (13, 1), (23, 1)]


def test_a_wipeout_is_no_polygon(run, folder):
    (folder / "masked.dxf").write_bytes(drawing(line(0, 0, 1, 1), wipeout(0, 0, 9, 9)))
    result = run("convert", "masked.dxf")
    assert (result.stdout, result.stderr) == (b"LINESTRING (0 0, 1 1)\n", b"masked.dxf: left out 1 wipeout\n")


def test_text_stays_on_the_wipeout_that_hides_a_line_for_it(run, folder):
    pipe, note, fitting = line(-20, 1, 30, 1), text("VALVE", 0, 0), wipeout(-0.5, -0.5, 11, 3)
    for entities, overlaps in [
        ([pipe, fitting, note], 0),
        ([note, pipe, fitting], 0),
        ([fitting, pipe, note], 1),
        ([pipe, wipeout(-0.5, -0.5, 4, 3), note], 1),
        ([pipe, wipeout(-50, -50, 100, 100), note], 1),
    ]:
        (folder / "masked.dxf").write_bytes(drawing(*entities))
        run("check", "masked.dxf", expect=overlaps)


def test_text_that_cannot_leave_a_wipeout_says_so(run, folder):
    notes = [text("VALVE", 0, 0), text("PUMP", 1, 0.5)]
    (folder / "masked.dxf").write_bytes(drawing(line(900, 0, 901, 0), wipeout(-500, -500, 1000, 1000), *notes))
    report = json.loads(run("fix", "masked.dxf", "-o", "out.dxf", "--report", "-", expect=1).stdout)
    assert ["on a wipeout" in label["reason"] for label in report["labels"]] == [True, True]


def test_what_has_no_geometry_is_said_to_be_left_out(run, folder):
    entities = [line(0, 0, 1, 1), text("A", 0, 0), text("B", 0, 9), ["3DSOLID", (8, "0")], on_paper(line(0, 0, 1, 1))]
    (folder / "mixed.dxf").write_bytes(drawing(*entities))
    assert run("convert", "mixed.dxf").stderr == b"mixed.dxf: left out 2 texts, 1 3DSOLID, 1 paper layout\n"
    assert run("convert", "plan.dxf", "--layers", "WALLS").stderr == b""


def test_shapes_of_a_block_that_overlap_are_a_feature_each(run):
    document = ezdxf.new()
    for name, centres in {"WASHER": [(0, 0), (0, 0)], "CHAIN": [(0, 0), (2, 0)], "APART": [(0, 0), (9, 0)]}.items():
        block = document.blocks.new(name)
        for radius, centre in enumerate(centres, 1):
            block.add_circle(centre, radius)
        document.modelspace().add_blockref(name, (0, 0))
    document.saveas("parts.dxf")
    shapes = shapely.from_wkt(run("convert", "parts.dxf").stdout.decode().splitlines())
    assert all(shapely.is_valid(shapes))
    assert shapely.area(shapes) / 3.141 == pytest.approx([1, 4, 1, 4, 5], rel=1e-3)
