"""examples/cluster.py, on two worker processes that listen on loopback."""

import shutil
import subprocess
import sys
from pathlib import Path

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely
from distributed import LocalCluster

import elbowroom as er

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(scope="module")
def example():
    # Even with no dashboard the scheduler serves its health over HTTP, by default on a fixed port.
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet
    ) as cluster:
        command = [sys.executable, EXAMPLES / "cluster.py", cluster.scheduler_address]
        yield lambda *arguments: subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=120)


def test_points_are_joined_as_geopandas_joins_them(example, tmp_path):
    discs = shapely.buffer(shapely.points([(2, 2), (7, 3), (5, 8)]), 2)
    districts = geopandas.GeoDataFrame({"name": ["Ash", "Birch", "Cedar"]}, geometry=discs)
    districts.to_parquet(tmp_path / "districts.parquet")
    points = pd.DataFrame(np.random.default_rng(1).uniform(0, 10, (4000, 2)), columns=["x", "y"])
    points["number"], points["day"] = points.index, points.index % 4
    points.loc[7, "x"] = None
    points.to_parquet(tmp_path / "points", partition_cols=["day"], index=False)

    done = example("join", tmp_path / "districts.parquet", tmp_path / "points", tmp_path / "joined")

    assert done.returncode == 0, done.stdout + done.stderr
    joined = pd.read_parquet(tmp_path / "joined").sort_values("number")
    located = geopandas.GeoDataFrame(points, geometry=geopandas.points_from_xy(points.x, points.y))
    expected = located.sjoin(districts, how="left")["name"].fillna("none")
    assert set(expected) == {"Ash", "Birch", "Cedar", "none"}
    assert list(joined.polygon_name.fillna("none")) == list(expected)
    assert list(joined.day) == list(points.day)


def test_drawings_are_mended_and_a_bad_one_is_named(example, tmp_path):
    (tmp_path / "in" / "north").mkdir(parents=True)
    names = ["a.dxf", "north/B.DXF"]
    for name in names:
        shutil.copy(EXAMPLES / "demo" / "site.dxf", tmp_path / "in" / name)
    (tmp_path / "in" / "bad.dxf").write_text("no drawing")

    done = example("mend", tmp_path / "in", tmp_path / "out")

    assert done.returncode == 1
    assert "bad.dxf: FAILED" in done.stdout, done.stderr
    assert not (tmp_path / "out" / "bad.dxf").exists()
    assert er.fix(tmp_path / "in" / "a.dxf", tmp_path / "here.dxf").summary["moved"] > 0
    for name in names:
        assert (tmp_path / "out" / name).read_bytes() == (tmp_path / "here.dxf").read_bytes()


def test_the_input_folder_is_never_written_to(example, tmp_path):
    done = example("mend", tmp_path, tmp_path)
    assert done.returncode == 1
    assert "must be separate folders" in done.stderr
