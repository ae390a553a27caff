"""Holds `chartplan template` against `helm template`, on every chart in a folder.

A chart is a .tgz file or a folder with a Chart.yaml, at any depth, and must have its dependencies in charts/. Its cases
are its defaults, each of its values files, and some sets of its switches turned on. Neither program sees a cluster.

A case matches if both fail, or if chartplan prints Helm's bytes. Where Helm's own runs differ, as with a generated
password, each document that does not vary must have those bytes, and the others the same value in each field that does
not vary. The exit status is 1 if a case does not match.
"""

import argparse
import difflib
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

MOST_HELM_RUNS = 10  # to see what varies only now and then, such as the order of a map
ENVIRONMENT = {**os.environ, "KUBECONFIG": os.devnull, "TZ": "UTC"}

Place = tuple[str | int, ...]


@dataclass(frozen=True)
class Case:
    chart: Path
    name: str
    values: bytes


def charts_in(path: Path) -> Iterator[Path]:
    if (path / "Chart.yaml").is_file() or (path.suffix == ".tgz" and path.is_file()):
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith(".") and not (
                child.is_symlink() and path.resolve().is_relative_to(child.resolve())
            ):
                yield from charts_in(child)


def leaves(node: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    if not node or not isinstance(node, dict | list):
        yield place, node
        return
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield from leaves(child, (*place, key))


def switches_of(chart: Path) -> list[Place]:
    """The defaults that are false, and are reached through maps alone."""
    try:
        defaults = yaml.safe_load((chart / "values.yaml").read_bytes())
    except (OSError, ValueError, yaml.YAMLError):
        return []
    return [
        place
        for place, value in leaves(defaults)
        if value is False and place and all(isinstance(key, str) for key in place)
    ]


def turned_on(switches: list[Place]) -> bytes:
    values: dict[Any, Any] = {}
    for *parents, last in switches:
        table = values
        for key in parents:
            table = table.setdefault(key, {})
        table[last] = True
    return json.dumps(values).encode()


def cases_of(chart: Path, options: argparse.Namespace) -> Iterator[Case]:
    yield Case(chart, "defaults", b"")
    for file in sorted(chart.glob(options.values)):
        if file.read_bytes().strip() not in (b"", b"{}"):
            yield Case(chart, file.name, file.read_bytes())
    switches = switches_of(chart) if options.switches else []
    for seed in range(options.switches if switches else 0):
        values = turned_on(random.Random(seed).sample(switches, k=max(1, len(switches) // 4)))
        yield Case(chart, f"switches {values.decode()}", values)


def fields_of(document: bytes) -> dict[Place, Any]:
    try:
        return dict(leaves(yaml.load(document, yaml.CBaseLoader)))
    except yaml.YAMLError:
        return {(): document}


def document_fits(ours: bytes, theirs: list[bytes]) -> bool:
    if ours in theirs or len(set(theirs)) == 1:
        return ours in theirs
    mine, runs = fields_of(ours), [fields_of(each) for each in theirs]
    steady = [place for place in {*mine, *runs[0]} if all(run.get(place) == runs[0].get(place) for run in runs)]
    return len(mine) in map(len, runs) and all(mine.get(place) == runs[0].get(place) for place in steady)


def output_fits(ours: bytes, theirs: list[bytes]) -> bool:
    mine, *runs = (re.split(rb"(?m)^---\n", each) for each in (ours, *theirs))
    runs = [run for run in runs if len(run) == len(mine)]
    return bool(runs) and all(document_fits(own, others) for own, *others in zip(mine, *runs, strict=True))


@dataclass(frozen=True)
class Judge:
    helm: str
    helm_version: str
    kube_version: str

    def template(self, program: str, case: Case, *flags: str) -> subprocess.CompletedProcess[bytes]:
        with tempfile.NamedTemporaryFile(suffix=".yaml") as values:
            Path(values.name).write_bytes(case.values)
            command = [
                program,
                "template",
                "demo",
                str(case.chart.absolute()),
                "--namespace=apps",
                f"--values={values.name}",
            ]
            command += [f"--kube-version={self.kube_version}", *flags]
            return subprocess.run(command, capture_output=True, env=ENVIRONMENT, stdin=subprocess.DEVNULL)

    def fault(self, case: Case) -> str:
        """Empty if the case matches."""
        flags = f"--helm-version={self.helm_version}", "--allow-outside-links", "--fetch-schemas"
        ours = self.template(os.environ["CHARTPLAN_BIN"], case, *flags)
        outputs: list[bytes] = []
        while len(outputs) < MOST_HELM_RUNS:
            theirs = self.template(self.helm, case)
            if theirs.returncode:
                agrees = ours.returncode == 1 and ours.stderr.strip()
                return "" if agrees else f"only Helm fails: {theirs.stderr.decode(errors='replace').strip()}"
            if ours.returncode:
                return f"only chartplan fails: {ours.stderr.decode(errors='replace').strip()}"
            outputs.append(theirs.stdout)
            if output_fits(ours.stdout, outputs):
                return ""
        sides = (each.decode(errors="replace").split("\n") for each in (outputs[0], ours.stdout))
        return "\n".join(
            [
                "the output differs",
                *[*difflib.unified_diff(next(sides), next(sides), "helm", "chartplan", lineterm="")][:30],
            ]
        )


def main() -> int:
    parser = argparse.ArgumentParser("./dev exact", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--helm", default="helm", metavar="PROGRAM", help="the default is the one on PATH")
    parser.add_argument("--helm-version", metavar="VERSION", help="for chartplan; the default is what that Helm says")
    parser.add_argument("--kube-version", default="1.34.3", metavar="VERSION", help="the default is %(default)s")
    parser.add_argument(
        "--values", default="ci/*.yaml", metavar="GLOB", help="from each chart's folder; the default is %(default)s"
    )
    parser.add_argument(
        "--switches", type=int, default=2, metavar="N", help="how many seeded sets; the default is %(default)s"
    )
    options = parser.parse_args()
    if not shutil.which(options.helm):
        parser.error(f"there is no program {options.helm}")
    cases = [case for chart in charts_in(options.folder) for case in cases_of(chart, options)]
    if not cases:
        parser.error(f"there is no chart in {options.folder}")

    version = subprocess.check_output(
        [options.helm, "version", "--template={{.Version}}"], env=ENVIRONMENT, text=True
    ).strip()
    judge = Judge(options.helm, options.helm_version or version, options.kube_version)
    matches = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, fault in zip(cases, pool.map(judge.fault, cases), strict=True):
            matches += not fault
            if fault:  # a chart's text may hold what a terminal would obey
                print(
                    re.sub(
                        r"[\x00-\x08\x0b-\x1f\x7f-\x9f]",
                        lambda it: ascii(it[0])[1:-1],
                        f"{case.chart}, {case.name}: {fault}",
                    ),
                    flush=True,
                )
    print(f"{matches} of {len(cases)} cases match Helm {version}")
    return int(matches < len(cases))


if __name__ == "__main__":
    sys.exit(main())
