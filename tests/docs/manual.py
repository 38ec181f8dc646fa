"""Finds the examples of the manual and of the site. As a script, it writes all that are C++ into one source file.

A line that prints may end in a comment, which then says exactly what it prints.
"""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SNIPPETS = ROOT / "web/site/snippets"
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PROMISE = re.compile(r"(?:std::cout|print\(|console\.log\().* (?://|#) (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Example:
    path: Path
    line: int
    language: str
    code: str

    def __str__(self):
        return f"{self.path.relative_to(ROOT)}:{self.line}"


def blocks(page):
    text = page.read_text()
    return [Example(page, text.count("\n", 0, found.start()) + 2, *found.groups()) for found in FENCE.finditer(text)]


def snippets(language):
    suffix = {"python": "py"}.get(language, language)
    return [Example(path, 1, language, path.read_text()) for path in sorted(SNIPPETS.glob(f"*.{suffix}"))]


def programs():
    """Each C++ example is a whole program."""
    return [block for page in PAGES for block in blocks(page) if block.language == "cpp"] + snippets("cpp")


def scripts(language):
    """The blocks of a page are one script, so each may use those before it."""
    pages = ([block for block in blocks(page) if block.language == language] for page in PAGES)
    joined = [
        Example(some[0].path, some[0].line, language, "".join(one.code for one in some)) for some in pages if some
    ]
    return joined + snippets(language)


def as_checkout(folder):
    """Examples run from the root of a checkout, read examples/ and write to build/."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    (folder / "build").mkdir()
    return folder


def assert_true(example, command, folder):
    if example.path.parent == SNIPPETS:
        shutil.copy(ROOT / "examples/demo/site.dxf", folder)
    result = subprocess.run(command, cwd=as_checkout(folder), capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    if promised := PROMISE.findall(example.code):
        printed = result.stdout.splitlines()
        assert printed == promised, f"{example} prints {printed}, and says {promised}"


def joined_programs():
    """One program, whose argument names the example to run."""
    includes = {"#include <iostream>", "#include <string_view>"}
    bodies, calls = [], []
    for number, example in enumerate(programs()):
        includes.update(re.findall(r"^#include \S+", example.code, re.MULTILINE))
        body = re.sub(r"^#include .*", "", example.code, flags=re.MULTILINE).replace("int main()", "void run()")
        place = f'#line {example.line} "{example.path.relative_to(ROOT)}"'
        bodies.append(f"namespace example_{number} {{\n{place}\n{body}}}")
        calls.append(f'  if (name == "{example}") return example_{number}::run(), 0;')
    start = "int main(int, char** arguments) {\n  const std::string_view name = arguments[1];"
    end = '  std::cerr << "The manual has changed since this program was built.";\n  return 2;\n}\n'
    return "\n".join([*sorted(includes), *bodies, start, *calls, end])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(joined_programs())
