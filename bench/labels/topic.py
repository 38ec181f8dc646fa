"""The classic test of point labelling: random points on a page, each with a label of one size that touches it."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np

from bench.harness import DATA, Row, require, run_elbowroom
from bench.labels.peers import HEIGHT, PAGE_HEIGHT, PAGE_WIDTH, WIDTH, Box

GOALS = {500: 100, 750: 99.3, 1000: 98, 1500: 90}  # the percentage to place, by the number of points
TIME_GOALS = {1000: 2, 1500: 2}
SYSTEM_PYTHON = "/usr/bin/python3"

Result = tuple[float, int]  # seconds, and labels placed


def point_set(count: int, number: int) -> Path:
    name = f"points_{count}_{number}.csv"
    if corpus := os.environ.get("ELBOWROOM_CORPUS"):
        return Path(corpus) / "labels" / name
    chance = random.Random(name)
    points = [(chance.uniform(0, PAGE_WIDTH), chance.uniform(0, PAGE_HEIGHT)) for _ in range(count)]
    (DATA / name).write_text("x,y,width,height\n" + "".join(f"{x:.3f},{y:.3f},{WIDTH},{HEIGHT}\n" for x, y in points))
    return DATA / name


def verify(who: str, boxes: list[Box], size_tolerance: float) -> None:
    low, high = np.hsplit(np.array(boxes), 2)
    require(np.allclose(high - low, (WIDTH, HEIGHT), rtol=size_tolerance), f"a label of {who} has another size")
    shared = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
    require((shared > 1e-9).all(axis=2).sum() == len(boxes), f"labels of {who} overlap")


def ours(points: Path, threads: int | None) -> Result:
    report = DATA / "report.json"
    rules = ["--reach", "0", "--clearance", "0", "--cover-anchors"]
    cost = run_elbowroom("label", "--labels", points, "--report", report, *rules, threads=threads)
    boxes: list[Box] = []
    anchors = np.loadtxt(points, delimiter=",", skiprows=1, usecols=(0, 1))
    for anchor, label in zip(anchors, json.loads(report.read_text())["labels"], strict=True):
        if label["status"] == "placed":
            low, _, high, _ = np.array(label["box"])
            require(abs(np.maximum(low - anchor, anchor - high).max()) < 1e-9, "a label does not touch its point")
            boxes.append((low[0], low[1], high[0], high[1]))
    verify("elbowroom", boxes, 1e-9)
    return cost.seconds, len(boxes)


def peer(name: str, python: str, points: Path) -> Result:
    command = [python, str(Path(__file__).with_name("peers.py")), name.lower(), str(points)]
    seconds, boxes = json.loads(subprocess.check_output(command))
    verify(name, boxes, 0.01)
    return seconds, len(boxes)


def rows() -> Iterator[Row]:
    peers = {"textalloc": sys.executable}
    if subprocess.run(f"{SYSTEM_PYTHON} -c 'import qgis.core'", shell=True, capture_output=True).returncode == 0:
        peers["QGIS"] = SYSTEM_PYTHON
    for count, goal in GOALS.items():
        sets = [point_set(count, number) for number in (1, 2, 3)]
        (seconds, placed), (threaded_seconds, threaded_placed) = (
            map(mean, zip(*(ours(points, threads) for points in sets), strict=True)) for threads in (1, None)
        )
        require(placed == threaded_placed, "the number of threads changes the result")
        for name, python in peers.items():
            peer_seconds, peer_placed = map(mean, zip(*(peer(name, python, points) for points in sets), strict=True))
            work = f"Labelling {count:,} points"
            yield Row(f"{work}, placed", 100 * placed / count, name, 100 * peer_placed / count, goal, unit="percent")
            yield Row(f"{work}, time", seconds, name, peer_seconds, TIME_GOALS.get(count), threaded=threaded_seconds)
