"""Every language gives the bytes that the command gives, for each file in cases/. Run by `./dev test shared-cases`.

A case has a `chart`, a `request`, the command's `flags` that say the same, and texts that the plan `shows` and `hides`.
A runner is a program in the folder $CHARTPLAN_RUNNERS, named after its language. It takes the chart's path and the
request as JSON, says the request in its language's own types, and prints the plan and a line break.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
LANGUAGES = ["c", "go", "python"]


def output_of(*command: str) -> bytes:
    return subprocess.run(command, cwd=HERE.parents[1], stdout=subprocess.PIPE, check=True, timeout=120).stdout


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", sorted(HERE.glob("cases/*.json")), ids=lambda path: path.stem)
def test_gives_the_plan_that_the_command_gives(path: Path, language: str) -> None:
    case = json.loads(path.read_bytes())
    chart, request = case["chart"], case["request"]
    expected = output_of(os.environ["CHARTPLAN_BIN"], "plan", request["name"], chart, "--output=json", *case["flags"])

    assert [text for text in case["shows"] if text.encode() not in expected] == []
    assert [text for text in case["hides"] if text.encode() in expected] == []
    assert output_of(f"{os.environ['CHARTPLAN_RUNNERS']}/{language}", chart, json.dumps(request)) == expected
