"""Under a 1 GB cap, on a small stack, and with the default limits. benchmarks/limits.py has the times."""

from dataclasses import replace
from pathlib import Path

import pytest
from awkward_inputs import CAPPED, INPUTS, WORKS, Input
from harness import Program


@pytest.mark.parametrize("awkward", INPUTS, ids=lambda awkward: awkward.name)
def test_an_awkward_input_works_or_is_refused_with_its_cause(chartplan: Program, awkward: Input) -> None:
    awkward.write(chartplan.folder)
    shell = replace(chartplan, path=Path(CAPPED[0]))
    arguments = awkward.arguments("plan", chartplan.folder)  # which does all that a render does, and more
    outcome = shell(*CAPPED[1:], chartplan.path, *arguments, status=0 if awkward.refusal == WORKS else 1)
    assert awkward.refusal in outcome.stderr
    assert "hunter2" not in outcome.stdout + outcome.stderr
