"""Runs the built command, which the variable ELBOWROOM names, in a folder of each test's own."""

import os
import subprocess
from pathlib import Path

import pytest
from drawings import crowded, drawing, line, text

COMMAND = Path(os.environ.get("ELBOWROOM", Path(__file__).parents[2] / "build/test/elbowroom")).resolve()


@pytest.fixture
def command():
    return COMMAND


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The current folder. In plan.dxf a text lies on a line, and in tidy.dxf nothing overlaps."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plan.dxf").write_bytes(crowded())
    (tmp_path / "tidy.dxf").write_bytes(drawing(line(0, 0, 100, 0), text("Alone", 10, 30)))
    return tmp_path


@pytest.fixture
def run(folder):
    def run_command(*arguments, expect=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 60, **options}
        result = subprocess.run([COMMAND, *arguments], check=False, **options)
        assert result.returncode in (expect if isinstance(expect, tuple) else [expect]), result.stderr
        return result

    return run_command


@pytest.fixture
def refused(run, folder):
    """Expects exit 2 and one line, with no file changed or added, and returns the line."""

    def files():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def run_refused(*arguments, **options):
        before = files()
        result = run(*arguments, expect=2, **options)
        assert not result.stdout
        assert files() == before
        [message] = result.stderr.decode().splitlines()
        assert message.startswith("elbowroom: ")
        return message

    return run_refused
