"""Joins points to polygons, or mends a folder of drawings, on a dask.distributed cluster.

    python examples/cluster.py SCHEDULER join districts.parquet points/ joined/
    python examples/cluster.py SCHEDULER mend drawings/ mended/

SCHEDULER is the address that `dask scheduler` prints. Each worker needs elbowroom and pyarrow, and must see the folders
at the same paths. The polygons are GeoParquet. The points are Parquet files with columns x and y, in the polygons'
coordinates. Each file is one task, and its result gets the same name in the output folder.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client, as_completed
from numpy import column_stack

import elbowroom as er


def join_partition(source: Path, target: Path, locator: er.Locator, properties: pa.Table) -> str:
    """Adds each property of the polygon that holds a point, as polygon_NAME. It is null if none does."""
    points = pq.ParquetFile(source).read()
    found = locator.find(column_stack([points["x"].to_numpy(), points["y"].to_numpy()]))
    rows = pa.array(found, mask=found < 0)
    for name in properties.column_names:
        points = points.append_column(f"polygon_{name}", properties[name].take(rows))
    pq.write_table(points, target)
    return f"{(found >= 0).sum()} of {len(found)} points are in a polygon"


def mend_drawing(source: Path, target: Path) -> str:
    return ", ".join(f"{count} {status}" for status, count in er.fix(source, target).summary.items())


def for_each_file(client: Client, task: Callable[..., str], suffix: str, folders: list[Path], *shared: object) -> bool:
    """Prints a line a file, and returns whether all went well. A bad file does not stop the others."""
    source, target = (folder.resolve() for folder in folders)
    if target.is_relative_to(source) or source.is_relative_to(target):
        raise SystemExit(f"{target} and {source} must be separate folders")
    names = sorted(
        path.relative_to(source) for path in source.rglob("*") if path.suffix.lower() == suffix and path.is_file()
    )
    if not names:
        raise SystemExit(f"{source} has no {suffix} files")
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
    tasks = {client.submit(task, source / name, target / name, *shared, pure=False): name for name in names}
    for done in as_completed(tasks):
        print(f"{tasks[done]}: {done.result() if done.status == 'finished' else f'FAILED: {done.exception()}'}")
    return all(done.status == "finished" for done in tasks)


def join(client: Client, polygons: Path, folders: list[Path]) -> bool:
    table = pq.read_table(polygons)
    locator = er.Locator(table["geometry"].to_pylist())
    # Sent to each worker once, rather than with each task.
    shared = client.scatter([locator, table.drop_columns("geometry")], broadcast=True, hash=False)
    return for_each_file(client, join_partition, ".parquet", folders, *shared)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scheduler")
    jobs = parser.add_subparsers(dest="job", required=True)
    joining, mending = jobs.add_parser("join"), jobs.add_parser("mend")
    joining.add_argument("polygons", type=Path)
    for job in joining, mending:
        job.add_argument("source", type=Path)
        job.add_argument("target", type=Path)
    given = parser.parse_args()
    folders = [given.source, given.target]
    with Client(given.scheduler) as client:
        # Dask already runs a task on each core.
        client.run(lambda: er.set_threads(1))
        if given.job == "join":
            succeeded = join(client, given.polygons, folders)
        else:
            succeeded = for_each_file(client, mend_drawing, ".dxf", folders)
    return 0 if succeeded else 1


if __name__ == "__main__":
    sys.exit(main())
