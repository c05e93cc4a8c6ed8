"""Prints the time and memory of each feature, on a usual input and on one ten times the size."""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tabulate import tabulate
from timing.clocks import command, compile_kernels
from timing.features import GROUPS
from timing.inputs import PLANNERS


def rows(group: str) -> list[list[str]]:
    table: dict[str, list[str]] = {}
    for size in (1, 10):
        with TemporaryDirectory() as name:
            folder = shutil.copytree(PLANNERS, Path(name, "work"))
            for work in GROUPS[group](folder, size):
                usage = command(*work.argv, folder=folder, code=work.code)
                cell = f"{work.amount}: {usage.cpu:.1f} s, {usage.megabytes:.0f} MB"
                print(f"{work.feature}, {cell}; {usage.wall:.1f} s by the clock", file=sys.stderr)
                table.setdefault(work.feature, [work.feature]).append(cell)
    return list(table.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    groups = parser.parse_args().groups or GROUPS
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"there is no group {min(unknown)}; there are {', '.join(GROUPS)}")
    compile_kernels()
    table = [row for group in groups for row in rows(group)]
    print(tabulate(table, ("Feature", "Usual", "Ten times"), "github"))


if __name__ == "__main__":
    main()
