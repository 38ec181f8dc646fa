"""The manual is true: its C++ and commands run as shown, its links lead somewhere, and its figures were measured."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from manual import FENCE, PAGES, ROOT, as_checkout, assert_true, blocks, programs

COMMAND = Path(os.environ.get("ELBOWROOM", ROOT / "build/test/elbowroom")).resolve()
# These install, build or need a cluster. Every other command is run.
NOT_RUN = ("./run ", "apt-get ", "cmake ", "cpack ", "export PATH=", "npm ", "pip ", "python3 -m venv ")
NOT_RUN += ("python examples/cluster.py ",)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def commands(block):
    """Each command, with the output that a `console` block shows for it."""
    code = block.code.replace("\\\n", "")
    if block.language == "console":
        return [tuple(step.split("\n", 1)) for step in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]]
    return [(line, None) for line in code.splitlines() if line] if block.language == "sh" else []


def prose(page):
    return FENCE.sub("", page.read_text())


def links(page):
    return re.findall(r"(?:\]\(|src=\")(?!https?:)([^)\"]+)", prose(page))


def help_of(*command):
    return subprocess.check_output([COMMAND, *command, "--help"], text=True)


@pytest.mark.parametrize("example", programs(), ids=str)
def test_a_program_prints_what_it_says(example, tmp_path):
    assert_true(example, [COMMAND.parent / "examples/manual_examples", str(example)], tmp_path)


@each_page
def test_commands_work_in_order(page, tmp_path):
    options = {"cwd": as_checkout(tmp_path), "env": os.environ | {"PATH": f"{COMMAND.parent}:{os.environ['PATH']}"}}
    for block in blocks(page):
        # No test runs the last two.
        assert block.language in ("cpp", "python", "js", "sh", "console", "cmake", "text"), str(block)
        for command, shown in commands(block):
            if command.startswith(NOT_RUN):
                continue
            result = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command], capture_output=True, text=True, **options
            )
            is_an_answer = result.returncode == 1 and command.startswith("elbowroom ")
            assert result.returncode == 0 or is_an_answer, f"{block}: {command}\n{result.stderr}"
            if shown is not None:
                assert result.stdout == shown, f"{block}: {command}"


@each_page
def test_links_and_pictures_resolve(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", words).lower().replace(" ", "-") for words in headings], link


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(PAGES[1:]) <= {ROOT / link for link in links(PAGES[0])}
    assert set((ROOT / "docs/pictures").iterdir()) <= {page.parent / link for page in PAGES for link in links(page)}


def test_the_reference_has_every_command_and_option_and_no_other():
    reference = prose(ROOT / "docs/commands.md")
    names = re.findall(r"^  (\S+)", help_of().split("Commands:\n")[1].split("\n\n")[0], re.MULTILINE)
    assert "fix" in names
    assert [name for name in names if not re.search(f"`{name}[` ]", reference)] == []
    option = re.compile(r"--[a-z][a-z-]*")
    assert set(option.findall(reference)) == set(option.findall(help_of() + "".join(map(help_of, names))))


def test_figures_are_those_of_the_published_runs(monkeypatch):
    monkeypatch.setattr(sys, "path", [str(ROOT), *sys.path])
    from bench.publish import manual

    assert [path.name for path, contents in manual().items() if path.read_text() != contents] == [], "./run publish"
