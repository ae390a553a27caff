"""Runs the awkward inputs of the tests under a 1 GB cap, and prints the CPU time of each.

usage: PYTHONPATH=tests/e2e limits.py CHARTPLAN [PART_OF_A_NAME...]

Fails unless each works or is refused as it should be, and each refusal takes under two seconds.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from awkward_inputs import CAPPED, INPUTS, WORKS, Input

GIVE_UP = ["prlimit", "--cpu=5"]


def report(program: Path, awkward: Input, command: str, folder: Path) -> bool:
    arguments = [*GIVE_UP, *CAPPED, str(program), *awkward.arguments(command, folder)]
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
        assert child.stderr is not None
        error = child.stderr.read().decode(errors="replace").strip()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    seconds = usage.ru_utime + usage.ru_stime
    is_refused_in_time = child.returncode == 1 and awkward.refusal in error and seconds < 2
    is_good = child.returncode == 0 if awkward.refusal == WORKS else is_refused_in_time
    verdict = "" if is_good else f"  MISSED: exit {child.returncode}, {error[-130:]!r}"
    print(f"{seconds:5.2f} s  {command:9}{awkward.name}{verdict}", flush=True)
    return is_good


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    program, parts = Path(sys.argv[1]).resolve(), sys.argv[2:] or [""]
    verdicts: list[bool] = []
    for awkward in INPUTS:
        if any(part in awkward.name for part in parts):
            with tempfile.TemporaryDirectory() as name:
                awkward.write(Path(name))
                verdicts += [report(program, awkward, command, Path(name)) for command in awkward.commands]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
