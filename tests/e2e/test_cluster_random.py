"""Random edits to a chart and to its live objects. Every plan is applied, and must be true of what follows.

CHARTPLAN_SEEDS=1-20 tries other seeds.
"""

import copy
import json
import os
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

import pytest
import yaml
from cluster_charts import definition, service, settings, thing
from live_cluster import Release, change_of, codes_of, new_release, one_helm
from trial import Trial, Wrong, try_plan

GRAMMAR = yaml.safe_load(Path(__file__).with_name("random_edits.yaml").read_text())
FIRST_SEED, LAST_SEED = map(int, os.environ.get("CHARTPLAN_SEEDS", "1-1").split("-"))
ROUNDS = 40


def put(node: Any, place: str, value: Any) -> None:
    *parents, last = place.split("/")
    for step in parents:
        node = node[int(step)] if isinstance(node, list) else node.setdefault(step, {})
    node.pop(last, None)
    if value is not None:
        node[last] = copy.deepcopy(value)


class Walk:
    """One release, from its install until it is stuck."""

    def __init__(self, release: Release, random: Random) -> None:
        self.release, self.random = release, random
        self.chart = {number: copy.deepcopy(each["object"]) for number, each in enumerate(GRAMMAR["objects"])}
        self.story: list[str] = []

    def edit(self, number: int, target: Any, who: str) -> None:
        place, values = self.random.choice([*GRAMMAR["objects"][number]["edits"].items(), *GRAMMAR["edits"].items()])
        value = self.random.choice(values)
        put(target, place, value)
        self.story.append(f"{who}: {target['kind']} {place} = {json.dumps(value)}")

    def pick(self) -> int:
        weights = [len(each["edits"]) for each in GRAMMAR["objects"]]
        return self.random.choices(range(len(weights)), weights)[0]

    def edit_chart(self) -> None:
        number = self.pick()
        if number not in self.chart:
            self.chart[number] = copy.deepcopy(GRAMMAR["objects"][number]["object"])
            self.story.append(f"chart: {self.chart[number]['kind']} comes back")
        elif self.random.random() < 0.04:
            self.story.append(f"chart: {self.chart.pop(number)['kind']} leaves")
        else:
            self.edit(number, self.chart[number], "chart")

    def edit_cluster(self) -> None:
        """The server refuses some of these, which changes nothing."""
        server, number = self.release.server, self.pick()
        first = GRAMMAR["objects"][number]["object"]
        folder = server.path_of(first["apiVersion"], first["kind"], self.release.namespace)
        path = f"{folder}/{first['metadata']['name']}"
        live, chance = server("GET", path), self.random.random()
        if live is None:
            return
        if chance < 0.08:
            server("DELETE", f"{path}?propagationPolicy=Background")
            self.story.append(f"by hand: {first['kind']} is deleted")
        elif chance < 0.7:
            self.edit(number, live, "by hand")
            self.story[-1] += f" ({server.request('PUT', path, live)[0]})"
        else:  # it comes to share every field that it leaves as it is
            applied = copy.deepcopy(self.chart.get(number, first))
            self.edit(number, applied, "another applier")
            status, _ = server.request("PATCH", f"{path}?fieldManager=other&force=true", applied, "apply-patch+yaml")
            self.story[-1] += f" ({status})"

    def try_chart(self, *flags: str) -> Trial:
        text = "\n---\n".join(json.dumps(each) for each in self.chart.values())
        self.release.write_chart({"templates/all.yaml": text})
        trial = try_plan(self.release, *flags)
        self.story.append(f"applied {flags}: {trial.failure or 'ok'}")
        # The model does not know a definition's rules, nor read the hooks.
        is_beyond_model = any(word in trial.failure for word in ("Widget", "last"))
        of_model = [
            each
            for each in trial.model_faults
            if not each.detail.startswith("Widget")
            and not (is_beyond_model and each.wrong == Wrong.UNANNOUNCED_FAILURE)
        ]
        assert (trial.faults, of_model) == ([], []), "\n".join(
            [*self.story, *map(str, trial.faults), "model:", *map(str, of_model)]
        )
        return trial

    def step(self) -> Trial:
        last_good = copy.deepcopy(self.chart)
        for _ in range(self.random.randint(0, 2)):
            self.edit_cluster()
        for _ in range(self.random.randint(0, 5)):
            self.edit_chart()
        switches = self.release.helm_major == 4 and self.random.random() < 0.15
        trial = self.try_chart(
            *([f"--server-side={self.random.choice(['true', 'true', 'false'])}"] if switches else [])
        )
        if trial.failure:
            self.chart = last_good
            self.story.append("chart: back to before that")
        return trial


def features_of(trial: Trial) -> set[str]:
    changes = trial.plan["changes"]
    if trial.failure:
        return {"blocker"} if trial.plan["blockers"] else set()
    features = {change["action"] for change in changes} | codes_of(trial.plan["warnings"]) | {"success"}
    return features | {"undone drift" for change in changes for drift in change["drift"] if drift["reverted"]}


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
def test_every_plan_is_true(release: Release, seed: int) -> None:
    release.server.apply(definition("random.test", spec=GRAMMAR["widget_schema"]))
    random, seen = Random(f"{seed} {release.helm_major}"), Counter[str]()
    walk, failures_in_a_row = None, 0
    for _ in range(ROUNDS):
        if walk is None or failures_in_a_row == 2:
            walk = Walk(
                new_release(release.server, release.chartplan, release.helm_program, release.helm_major), random
            )
            trial = walk.try_chart()
        else:
            trial = walk.step()
        failures_in_a_row = failures_in_a_row + 1 if trial.failure else 0
        seen.update(features_of(trial))
    print(dict(seen))
    assert seen["success"] >= ROUNDS / 2
    assert {"blocker", "create", "update", "undone drift"} <= set(seen)


@one_helm
def test_each_kind_of_lie_would_be_caught(release: Release) -> None:
    release.write(settings(a="1", b="1"), thing("Secret", "tokens", stringData={"a": "1", "b": "1"}), settings("old"))
    release.apply()
    release.edit("configmaps/settings", "/data/b", "by hand")
    release.write(settings(a="2", b="1"), thing("Secret", "tokens", stringData={"a": "1"}))
    trial = try_plan(release)
    assert trial.faults == []

    def caught(kind: str = "ConfigMap", name: str = "settings", whole: Any = None, **members: Any) -> set[Wrong]:
        plan = {**copy.deepcopy(trial.plan), **(whole or {})}
        change_of(plan, kind, name).update(members)
        return {fault.wrong for fault in trial.aftermath.faults_of(plan)}

    [leftover] = trial.plan["warnings"]
    assert caught(fields=[]) == caught(drift=[]) == caught(name="old", action="no-op") == {Wrong.UNANNOUNCED_CHANGE}
    assert caught(action="delete") == caught(whole={"warnings": []}) == {Wrong.NOT_DONE}
    assert caught("Secret", "tokens", side_effects=[{"path": ["type"], "pointer": "/type"}]) == {Wrong.NOT_DONE}
    assert caught(whole={"warnings": [leftover, {**leftover, "pointer": "/data/a"}]}) == {Wrong.FALSE_NOT_APPLIED}
    assert caught(whole={"blockers": [leftover]}) == {Wrong.FALSE_BLOCKER}

    release.write(service({"port": 0}))
    trial = try_plan(release)
    assert caught(whole={"blockers": []}) == {Wrong.UNANNOUNCED_FAILURE}
