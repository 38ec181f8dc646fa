"""Has the corpus's judges, which share no code with the product, look at what `fix` and `label` make of its files."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import mean

import pytest

COMMAND = Path(os.environ.get("ELBOWROOM", Path(__file__).parents[2] / "build/test/elbowroom")).resolve()
CORPUS = Path(os.environ.get("ELBOWROOM_CORPUS", "")).resolve()
DRAWINGS = sorted(path.name for path in CORPUS.glob("drawings/*.dxf"))

pytestmark = pytest.mark.skipif(not os.environ.get("ELBOWROOM_CORPUS"), reason="ELBOWROOM_CORPUS is not set")


def elbowroom(*arguments, output):
    """Returns the labels of the report."""
    report = output.with_suffix(".json")
    result = subprocess.run([COMMAND, *arguments, "-o", output, "--report", report], capture_output=True, text=True)
    assert result.returncode in (0, 1), result.stderr
    return json.loads(report.read_text())["labels"]


def tool(name, *arguments):
    command = [sys.executable, "-B", CORPUS.parent / "tools" / name, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout or "null")


def judge_harmless(before, after, excused=()):
    verdict = tool("judge_drawing.py", before, after)
    harms = ("damage", "broken", "new_colliding", "flung", "split_lines")
    assert {harm: verdict[harm] for harm in harms if verdict[harm] and harm not in excused} == {}
    return verdict


def test_the_corpus_has_drawings():
    assert "survey_topo_ru.dxf" in DRAWINGS


@pytest.mark.parametrize("name", DRAWINGS)
def test_fix_does_no_harm_and_settles(name, tmp_path):
    before, once, twice = CORPUS / "drawings" / name, tmp_path / "once.dxf", tmp_path / "twice.dxf"
    first = elbowroom("fix", before, output=once)
    if all(label["status"] != "moved" for label in first):
        assert once.read_bytes() == before.read_bytes()
        return

    verdict = judge_harmless(before, once)
    if name == "survey_topo_ru.dxf":
        assert verdict["mended"] >= 0.9 * verdict["before"]["movable_colliding"]
    second = elbowroom("fix", once, output=twice)
    moved_again = [was for was, now in zip(first, second, strict=True) if now["status"] == "moved"]
    assert [label["text"] for label in moved_again if label["status"] != "unresolved"] == []


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_a_crowded_survey_still_reads_right(seed, tmp_path):
    before, after = tmp_path / "before.dxf", tmp_path / "after.dxf"
    tool("make_survey.py", before, "--points", "2000", "--seed", seed)
    labels = elbowroom("fix", before, output=after)
    # The survey has no prose. Where rows of two shots share a baseline by chance, the judge takes them for one line.
    assert judge_harmless(before, after, excused=["split_lines"])["after"]["colliding"] <= 6
    verdict = tool("judge_survey.py", before, after)
    assert (verdict["torn"], verdict["misleading"], verdict["leader_crossings"]) == (0, 0, 0)
    assert len({json.dumps(label["leader"]) for label in labels if label["leader"]}) <= 80


@pytest.mark.parametrize("name", ["survey_topo_ru.dxf", "floorplan_us.dxf", "plan_cp936.dxf", "r12_binary.dxf"])
def test_new_labels_touch_nothing(name, tmp_path):
    """They name the places of existing texts, where a drawing is busiest."""
    before, after, table = CORPUS / "drawings" / name, tmp_path / "after.dxf", tmp_path / "labels.csv"
    texts = [label for label in elbowroom("fix", before, output=after) if label["layout"] == "Model"]
    with table.open("w", newline="", encoding="utf-8") as file:
        rows = [(f"No {number}", *label["box"][0]) for number, label in enumerate(texts[:: len(texts) // 40 + 1])]
        csv.writer(file).writerows([("text", "x", "y"), ("Origin", 0, 0), *rows])
    placed = sum(label["status"] == "placed" for label in elbowroom("label", before, "--labels", table, output=after))
    verdict = judge_harmless(before, after)
    assert verdict["after"]["texts"] - verdict["before"]["texts"] == placed > 0
    assert verdict["moved"] == 0


def test_each_plot_gets_a_label_inside_it_or_a_reason(tmp_path):
    import ezdxf.path
    from shapely import Polygon

    before, after, table = CORPUS / "drawings/cadastre_zurich.dxf", tmp_path / "after.dxf", tmp_path / "plots.csv"
    lines = ezdxf.readfile(before).modelspace().query('LWPOLYLINE[layer=="48__01611"]')
    plots = {line.dxf.handle: Polygon(ezdxf.path.make_path(line).flattening(0.001)) for line in lines if line.closed}
    assert len(plots) == 23
    table.write_text("text,inside\n" + "".join(f"Plot,handle:{handle}\n" for handle in plots))
    labels = elbowroom("label", before, "--labels", table, output=after)
    for plot, label in zip(plots.values(), labels, strict=True):
        assert plot.contains(Polygon(label["box"])) if label["status"] == "placed" else label["reason"]
    verdict = judge_harmless(before, after)
    assert verdict["after"]["texts"] - verdict["before"]["texts"] == sum(bool(label["box"]) for label in labels) >= 20
    each = elbowroom("label", before, "--text", "Plot", "--inside", "layer:48__01611", "--each", output=after)
    assert each == labels


def test_rooms_of_loose_lines_are_labelled_from_a_point(tmp_path):
    """The kitchen is open to the dining room, which is roomier."""
    before, after, table = CORPUS / "drawings/floorplan_us.dxf", tmp_path / "after.dxf", tmp_path / "rooms.csv"
    table.write_text('text,inside\nKitchen,"-40,100"\nGarage,POINT (-90 -100)\nYard,"-400,-150"\n')
    kitchen, garage, yard = elbowroom("label", before, "--labels", table, output=after)
    assert all(-90 < x < 25 and 45 < y < 190 for x, y in kitchen["box"])
    assert all(-212 < x < 45 and -210 < y < 40 for x, y in garage["box"])
    assert "no lines close" in yard["reason"]
    verdict = judge_harmless(before, after)
    assert verdict["after"]["texts"] - verdict["before"]["texts"] == 2


@pytest.mark.parametrize(("count", "goal"), [(500, 100), (750, 99.3), (1000, 98), (1500, 90)])
def test_share_of_point_labels_placed(count, goal, tmp_path):
    def share(points):
        rules = ["--reach", "0", "--clearance", "0", "--cover-anchors"]
        labels = elbowroom("label", "--labels", points, *rules, output=tmp_path / "out.dxf")
        return 100 * sum(label["status"] == "placed" for label in labels) / count

    assert mean(map(share, CORPUS.glob(f"labels/points_{count}_*.csv"))) >= goal
