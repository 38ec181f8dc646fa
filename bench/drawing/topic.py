"""Whole runs of `check` and `fix` on a large survey, beside ezdxf merely reading it."""

import csv
import gc
import os
import subprocess
import sys
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bench.drawing.growth import growth_rows
from bench.harness import DATA, Row, require, run_elbowroom

SHOTS = 35_000


def survey() -> Path:
    generator = Path(__file__).with_name("survey.py")
    path = DATA / f"survey-{SHOTS}-{zlib.crc32(generator.read_bytes()):08x}.dxf"
    if not path.exists():
        draft = path.with_suffix(".draft")
        subprocess.run([sys.executable, generator, draft, str(SHOTS)], check=True)
        draft.rename(path)
    return path


def read_with_ezdxf(path: Path) -> tuple[float, list[str]]:
    """The seconds that reading takes, and the words of each text."""
    import ezdxf  # Not sooner, or its memory would count towards the peak of ours.

    gc.collect()
    start = time.perf_counter()
    model = ezdxf.readfile(path).modelspace()
    seconds = time.perf_counter() - start
    return seconds, [text.dxf.text for item in model.query("TEXT INSERT") for text in getattr(item, "attribs", [item])]


def checked(path: Path) -> tuple[Counter[str], list[str]]:
    """The statuses that `check` gives, and the words of each text."""
    report = DATA / "report.csv"
    run_elbowroom("check", path, "--report", report)
    with report.open(encoding="utf-8-sig", newline="") as file:
        labels = list(csv.DictReader(file))
    return Counter(label["status"] for label in labels), [label["text"] for label in labels]


def corpus_rows() -> Iterator[Row]:
    """The public drawings, where they are at hand: all together, and the one that takes us longest."""
    paths = sorted(Path(os.environ["ELBOWROOM_CORPUS"], "drawings").glob("*.dxf"))
    readings = [min(read_with_ezdxf(path)[0] for _ in range(2)) for path in paths]
    for command, *output in ("check",), ("fix", "-o", str(DATA / "mended.dxf")):
        ours = [run_elbowroom(command, path, *output, threads=1, repeats=3).seconds for path in paths]
        yield Row(f"{command}, {len(paths)} public drawings", sum(ours), "ezdxf, only reading", sum(readings), 2)
        slowest, its_reading = max(zip(ours, readings, strict=True))
        yield Row(f"{command}, the slowest of those", slowest, "ezdxf, only reading", its_reading, 2)


def rows() -> Iterator[Row]:
    before, after = survey(), DATA / "mended.dxf"
    check, check_threaded = (run_elbowroom("check", before, threads=count, repeats=5) for count in (1, None))
    fix, fix_threaded = (run_elbowroom("fix", before, "-o", after, threads=count, repeats=3) for count in (1, None))

    # Before ezdxf makes this process large, since Linux counts that in the peak of its children.
    growth = list(growth_rows(before))

    readings = [read_with_ezdxf(before) for _ in range(2)]
    reading, words = min(readings)
    statuses_before, our_words = checked(before)
    require(our_words == words, "ezdxf finds other texts in the survey")
    require(read_with_ezdxf(after)[1] == words, "ezdxf finds other texts in the mended survey")

    texts = f"{len(words):,} texts"
    yield Row(f"check, {texts}", check.seconds, "ezdxf, only reading", reading, 20, check_threaded.seconds)
    yield Row(f"fix, {texts}", fix.seconds, "ezdxf, only reading", reading, 4, fix_threaded.seconds)
    size = before.stat().st_size
    for name, alone, threaded in (("check", check, check_threaded), ("fix", fix, fix_threaded)):
        yield Row(f"{name}, peak memory", alone.peak_bytes, "the file", size, 10, threaded.peak_bytes, "bytes")
    clear_before, clear_after = (100 * found["clear"] / len(words) for found in (statuses_before, checked(after)[0]))
    yield Row("fix, texts that are clear", clear_after, "before", clear_before, unit="percent")
    if "ELBOWROOM_CORPUS" in os.environ:
        yield from corpus_rows()
    yield from growth
