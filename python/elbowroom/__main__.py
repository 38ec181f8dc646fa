"""The elbowroom command."""

import os
import sys

from ._core import _run_command


def main() -> None:
    _run_command([os.fsencode(argument) for argument in sys.argv[1:]])


if __name__ == "__main__":
    main()
