"""What the real helmfile would have Helm install, seen through a stand-in for Helm. No chart or cluster is needed."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from harness import ChartWriter, Program

# Each upgrade leaves a numbered folder with its arguments, and with copies of its values files.
STAND_IN = r"""#!/bin/sh
while [ "$1" = --kube-context ]; do shift 2; done
case "$1" in
version) echo v4.2.0+g0000000 ;;
upgrade)
  call=$CALLS/$(printf %03d "$(ls "$CALLS" | wc -l)")
  mkdir "$call"
  shift 2
  for word; do
    case "$before" in
    --values) cp "$word" "$call/$((files += 1))" && word=$call/$files ;;
    --set-file) word=${word%%=*}=$(realpath "${word#*=}") ;;
    esac
    printf '%s\0' "$word" >>"$call/arguments"
    before=$word
  done ;;
esac
"""

VALUE_FLAGS = ("--values", "--set", "--set-string", "--set-file")
OTHER_SPELLINGS = {"--atomic": "--rollback-on-failure"}


@dataclass(frozen=True)
class Judge:
    helmfile: Program
    helm: Program
    scratch: Path

    def releases(self, arguments: list[str], variables: dict[str, str]) -> list[dict[str, Any]] | None:
        """As `chartplan helmfile build` describes them, in the order of their installs. None if helmfile fails."""
        calls = self.scratch / "calls"
        calls.mkdir(parents=True)
        stand_in = self.scratch / "helm"
        stand_in.write_text(STAND_IN)
        stand_in.chmod(0o755)
        variables = {**variables, "CALLS": str(calls), "PATH": f"{self.scratch}:{self.helmfile.environment['PATH']}"}
        sync = ["sync", "--skip-deps", "--concurrency=1", "--sequential-helmfiles"]
        if self.helmfile(*sync, *arguments, environment=variables, status=None).status != 0:
            return None
        return [self._described((call / "arguments").read_text().split("\0")[:-1]) for call in sorted(calls.iterdir())]

    def needs(self, arguments: list[str], variables: dict[str, str]) -> dict[str, list[str]]:
        """By the names of releases."""
        states = yaml.safe_load_all(self.helmfile("build", *arguments, environment=variables).stdout)
        return {each["name"]: each.get("needs", []) for state in states for each in state.get("releases", [])}

    def _described(self, words: list[str]) -> dict[str, Any]:
        name, chart, *rest = words
        release: dict[str, Any] = {"name": name, "chart": chart, "namespace": "", "kube_context": "", "version": ""}
        values, flags = [], set()
        while rest:
            flag = rest.pop(0)
            value = rest.pop(0) if rest and not rest[0].startswith("--") else None
            if flag in VALUE_FLAGS:
                values.append(f"{flag}={value}")
            elif (field := flag[2:].replace("-", "_")) in release:
                release[field] = value
            else:
                flags.add(OTHER_SPELLINGS.get(flag, flag) if value is None else f"{flag}={value}")
        return {**release, "flags": sorted(flags), "values": self._merged(values) if values else {}}

    def _merged(self, flags: list[str]) -> Any:
        chart = ChartWriter(self.scratch)({"templates/values.yaml": "# {{ toJson .Values }}"})
        return json.loads(self.helm("template", chart, *flags).stdout.splitlines()[2].removeprefix("# "))
