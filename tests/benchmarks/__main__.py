"""Prints each figure beside its target and a baseline from the same run. Exits 1 if a target is missed."""

import argparse
import compileall
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.figure import HEADING, report
from tests.benchmarks.machine import choose_platform, describe_machine

# Every module here with a function `figures()`, which yields a `Figure` for each thing it measures.
MODULES = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef figures(" in path.read_text("utf-8")
)


def main() -> int:
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("modules", nargs="*", metavar="MODULE", help=f"only these, of: {', '.join(MODULES)}")
    chosen = parser.parse_args().modules or MODULES
    if unknown := [name for name in chosen if name not in MODULES]:
        parser.error(f"there is no module {unknown[0]}")
    choose_platform()
    # An installed app has its bytecode, whatever this shell says about writing it.
    compileall.compile_dir(Path(__file__).resolve().parents[2] / "gm_companion", quiet=1)
    with tempfile.TemporaryDirectory(prefix="gm-companion-benchmark-") as home:
        os.environ["GM_COMPANION_HOME"] = home
        print(describe_machine(home), "", HEADING, sep="\n", flush=True)
        exit_codes = [_in_its_own_process(name) for name in chosen]
    return int(any(exit_codes))


def _in_its_own_process(name: str) -> int | None:
    """Or collecting the windows that earlier modules left behind would count as a stall in this one."""
    process = multiprocessing.get_context("spawn").Process(target=report, args=(name,))
    process.start()
    process.join()
    return process.exitcode


if __name__ == "__main__":
    sys.exit(main())
