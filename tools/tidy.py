"""Runs clang-tidy on every source of a build, on all cores, but not again on one that has passed as it stands.

Usage: tidy.py BUILD_FOLDER [PART], where PART is what the paths of the sources must hold
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Outside the checkout, so that a fresh clone gains from it too.
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "elbowroom" / "clang-tidy"


def fingerprint(entry: dict[str, str], settings: bytes) -> str:
    """Covers the flags, and the source with all that it includes."""
    words = shlex.split(entry["command"])
    output_at = words.index("-o")
    words[output_at : output_at + 2] = ["-E", "-fdirectives-only"]
    source = subprocess.run(words, cwd=entry["directory"], capture_output=True).stdout
    return hashlib.sha256((settings + shlex.join(words).encode() + source).replace(bytes(ROOT), b"")).hexdigest()


def passes(entry: dict[str, str], settings: bytes) -> bool:
    record = PASSED / fingerprint(entry, settings)
    if record.exists():
        return True
    # The compiler has reported its own warnings already, and knows flags that clang does not.
    compiler, *words = shlex.split(entry["command"])
    flags = [word for word in words if word not in (entry["file"], "-fno-ipa-modref", "-mstringop-strategy=libcall")]
    if compiler.endswith("em++"):
        flags += shlex.split(subprocess.check_output([compiler, "-fwasm-exceptions", "--cflags"], text=True))
    command = ["clang-tidy-22", "--quiet", entry["file"], "--", *flags, "-w"]
    result = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
        return False
    record.touch()
    return True


def is_ours(source: Path) -> bool:
    """A unity source only includes others."""
    return source.parent.name == "Unity" or not source.is_relative_to(ROOT / "build")


def main(build: str, part: str = "") -> int:
    entries = json.loads((Path(build) / "compile_commands.json").read_text())
    ours = [entry for entry in entries if part in entry["file"] and is_ours(Path(entry["file"]))]
    settings = subprocess.check_output(["clang-tidy-22", "--version"]) + (ROOT / ".clang-tidy").read_bytes()
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(lambda entry: passes(entry, settings), ours)).count(False)
    print(f"clang-tidy: faults in {failures} of {len(ours)} files")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
