"""Helmfiles are read as the real helmfile reads them. The first file of helmfiles/ explains the cases there."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import Program, isolated_environment, tool
from helmfile_judge import Judge


@dataclass(frozen=True)
class Case:
    files: dict[str, str]
    arguments: list[str]
    variables: dict[str, str]
    error: str  # empty if it is read


def read_cases() -> dict[str, Case]:
    cases = {}
    for path in sorted(Path(__file__).with_name("helmfiles").iterdir()):
        for text in re.split(r"^=== ", path.read_text(), flags=re.MULTILINE)[1:]:
            head, *named = re.split(r"^>>> (.*)\n", text, flags=re.MULTILINE)
            name, *runs = head.splitlines()
            for run in runs or [""]:
                command, _, error = run.partition("=> ")
                words = shlex.split(command)
                variables = dict(word.split("=", 1) for word in words if re.match(r"[A-Z_]+=", word))
                files = dict(zip(named[::2], named[1::2], strict=True))
                cases[f"{name} {command}".strip()] = Case(files, words[len(variables) :], variables, error)
    return cases


CASES = read_cases()


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_as_helmfile_does(case: Case, chartplan: Program, tmp_path: Path) -> None:
    for name, text in case.files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    environment = {**isolated_environment(tmp_path), "HELMFILE_UPGRADE_NOTICE_DISABLED": "true"}
    environment["PATH"] = f"{tool('helm4/bin')}:{environment['PATH']}"
    helmfile, helm = (
        Program(tool(name), tmp_path, environment) for name in ("helmfile/bin/helmfile", "helm4/bin/helm")
    )
    judge = Judge(helmfile, helm, tmp_path / "judge")

    theirs = judge.releases(case.arguments, case.variables)
    command = ["helmfile", *case.arguments, "build", "-o", "json", "--allow-exec"]
    outcome = chartplan(*command, environment=case.variables, status=1 if case.error else 0)
    if case.error:
        assert theirs is None
        assert case.error in outcome.stderr
        return

    assert theirs, "helmfile failed, or installed nothing"
    ours = [{**each, "flags": sorted(each["flags"])} for each in outcome.json()["releases"] if each["installed"]]
    if any(each["needs"] for each in ours):
        if not any("needs" in word for word in case.arguments):  # `helmfile build` has no such flags
            assert {each["name"]: each["needs"] for each in ours}.items() <= judge.needs(
                case.arguments, case.variables
            ).items()
        for releases in ours, theirs:
            releases.sort(key=lambda each: (each["name"], each["namespace"]))
    assert [{key: each[key] for key in theirs[0]} for each in ours] == theirs
