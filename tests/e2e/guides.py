"""Follows a page of docs/guides as a reader would, in one shell. What a block is for depends on its language:

sh      is run, and must succeed.
text    has lines that the block before it must have printed, in order. `...` stands for any text.
others  are saved, under the last file name in backquotes before them.
"""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import CHARTPLAN, ROOT, Program, tool

GUIDES = ROOT / "docs/guides"
_BLOCK = re.compile(r"(.*?)^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
_FILE_NAME = re.compile(r"`([\w/]+\.\w+)`")
_END_OF_STEP = "-- end of step --"


@dataclass(frozen=True)
class Step:
    commands: str
    expected: list[str]


def steps_of(page: str) -> Iterator[Step]:
    blocks = _BLOCK.findall(page)
    for (prose, language, body), (_, next_language, next_body) in zip(blocks, [*blocks[1:], ("", "", "")], strict=True):
        if language == "sh":
            yield Step(body, next_body.splitlines() if next_language == "text" else [])
        elif language != "text":
            name = _FILE_NAME.findall(prose)[-1]
            yield Step(f"mkdir -p {Path(name).parent} && printf %s {shlex.quote(body)} > {name}\n", [])


def follow(name: str, folder: Path, environment: dict[str, str], *programs: Path) -> str:
    """Gives all that was printed. The programs are on the PATH, beside chartplan and Helm."""
    steps = list(steps_of((GUIDES / f"{name}.md").read_text()))
    assert any(step.expected for step in steps)
    script = "exec 2>&1\n" + "".join(f"{step.commands}echo '{_END_OF_STEP}'\n" for step in steps)
    folders = [str(each.parent) for each in (CHARTPLAN, tool("helm4/bin/helm"), *programs)]
    variables = {"CHECKOUT": str(ROOT), "PATH": ":".join([*folders, environment["PATH"]])}
    outcome = Program(Path("bash"), folder, environment | variables)("-e", "-o", "pipefail", "-c", script, status=None)
    assert outcome.status == 0, outcome.stdout

    for step, printed in zip(steps, outcome.stdout.split(_END_OF_STEP)[:-1], strict=True):
        lines = iter(printed.splitlines())
        for expected in step.expected:
            pattern = ".*".join(re.escape(part.strip()) for part in expected.split("..."))
            assert any(re.search(pattern, line) for line in lines), f"{expected}\nis not in\n{printed}"
    return outcome.stdout
