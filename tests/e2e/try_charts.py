"""Installs and upgrades every chart in a folder, and counts where a plan and the cluster disagree.

    tests/support/local-cluster python tests/e2e/try_charts.py FOLDER... [--helm-version 3]

A chart is a folder with a Chart.yaml, at any depth. If a folder `values` lies beside it, the chart goes from its
defaults to each file there and back. Hooks are left out where one is a Job or a Pod, since nothing would run it. A
custom kind that a chart needs is first left to fail, and then gets a definition without a schema.
"""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from cluster_charts import definition
from harness import CHARTPLAN, Program, isolated_environment, tool
from live_cluster import ApiServer, Release, codes_of, new_release
from trial import Trial, Wrong, address_of, try_plan

DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
NOISE = ("may_fail", "not_applied", "not_checked", "immutable_field")  # the warnings that are counted


def charts_in(folder: Path) -> Iterator[Path]:
    if (folder / "Chart.yaml").exists():
        yield folder
    else:
        for child in sorted(filter(Path.is_dir, folder.iterdir())):
            yield from charts_in(child)


def define_missing_kinds(server: ApiServer, plan: Any) -> bool:
    """Whether there were any."""
    taken = {change["after"]["spec"]["group"] for change in plan["changes"] if is_definition(change)}
    taken |= {
        group for each in server("GET", "/apis")["items"] if (group := each["metadata"]["name"]).endswith(".k8s.io")
    }
    missing = [
        (group, version, kind)
        for api_version, kind in {(change["api_version"], change["kind"]) for change in plan["changes"]}
        for group, _, version in [api_version.partition("/")]
        if "." in group and group not in taken and not server.path_of(api_version, kind, None)
    ]
    for group, version, kind in missing:
        server.apply(definition(group, kind, versions=[version]))
    return bool(missing)


def is_definition(change: Any) -> bool:
    return bool(change["kind"] == "CustomResourceDefinition" and change["after"])


def clear_away(release: Release, plans: list[Any]) -> None:
    """What has no namespace would be in the way of the next chart."""
    server = release.server
    changes = [change for plan in plans for change in plan["changes"] + plan["hooks"] + plan["crds"]]
    for address in set(filter(None, map(address_of, changes))):
        is_shared = address.namespace != release.namespace or address.kind == "Service"  # it may hold a node port
        if is_shared and address.kind != "Namespace" and (folder := server.path_of(*address[:3])):
            server.request("DELETE", f"{folder}/{address.name}")
    server("DELETE", DEFINITIONS)


def trials_of(release: Release, values: list[Path], counts: Counter[str]) -> Iterator[tuple[str, Trial]]:
    for file in [None, *values, None] if values else [None]:
        flags = ["--reset-values", *(["--values", str(file)] if file else [])]
        looked = release.run("plan", "-o", "json", "--server-check=off", *flags, status=None)
        if looked.status:
            counts["values that the chart rejects"] += 1
            continue
        if any(hook["kind"] in ("Job", "Pod") and hook["runs"] for hook in looked.json()["hooks"]):
            counts["applies without hooks"] += 1
            flags.append("--no-hooks")
        name = file.stem if file else "defaults"
        trial = try_plan(release, *flags, apply_flags=["--timeout=20s"])
        yield name, trial
        if "kind_not_served" in codes_of(trial.plan["blockers"]) and define_missing_kinds(release.server, trial.plan):
            yield name, try_plan(release, *flags, apply_flags=["--timeout=20s"])


def count(case: str, trial: Trial, counts: Counter[str]) -> None:
    plan = trial.plan
    counts["applies" if plan["has_changes"] else "empty plans"] += 1
    counts["objects"] += len(plan["changes"])
    counts["failed applies"] += bool(trial.failure)
    counts["true blockers"] += bool(plan["blockers"] and trial.failure)
    for prefix, faults in (("", trial.faults), ("model: ", trial.model_faults)):
        counts.update({prefix + fault.wrong for fault in faults})
        for wrong, detail in faults[:5]:
            print(f"{case}: {prefix}{wrong}: {detail}")

    notices = [("blocker", notice["message"]) for notice in plan["blockers"]]
    notices += [(each["code"], each["message"]) for each in plan["warnings"] if each["code"] in NOISE]
    notices += [
        ("side effect", f"{change['kind']} {change['name']}: {effect['edit']} {effect['pointer']}")
        for change in plan["changes"]
        for effect in change["side_effects"]
    ]
    counts.update({f"plans with a {kind}" for kind, _ in notices})
    for kind, text in notices[:8]:
        print(f"{case}: ({kind}) {text:.400}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--helm-version", type=int, choices=[3, 4], default=4)
    parser.add_argument("--values", default="*.yaml", help="which files of values to take")
    arguments = parser.parse_args()
    server = ApiServer(Path(os.environ["KUBECONFIG"]))
    if not re.match(r"https://127\.0\.0\.1:", server.url) or not server.authority.exists():
        parser.error("this deletes definitions, so it runs only under tests/support/local-cluster")

    counts: Counter[str] = Counter()
    for chart in (chart.resolve() for folder in arguments.folders for chart in charts_in(folder)):
        with tempfile.TemporaryDirectory() as scratch:
            paths = (CHARTPLAN, tool(f"helm{arguments.helm_version}/bin/helm"))
            chartplan, helm = (Program(path, Path(scratch), isolated_environment(Path(scratch))) for path in paths)
            release = replace(new_release(server, chartplan, helm, arguments.helm_version), chart=str(chart))
            plans = []
            for name, trial in trials_of(release, sorted(chart.parent.glob(f"values/{arguments.values}")), counts):
                count(f"{chart} ({name})", trial, counts)
                plans.append(trial.plan)
            clear_away(release, plans)
        counts["charts"] += 1
        print(f"after {chart}: {dict(sorted(counts.items()))}", flush=True)
    return int(any(counts[wrong] for wrong in Wrong))


if __name__ == "__main__":
    sys.exit(main())
