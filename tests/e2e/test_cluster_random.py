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
from live_cluster import Release, change_of, codes_of, one_helm
from trial import Trial, Wrong, try_plan

GRAMMAR = yaml.safe_load(Path(__file__).with_name("random_edits.yaml").read_text())
FIRST_SEED, LAST_SEED = map(int, os.environ.get("CHARTPLAN_SEEDS", "1-2").split("-"))
OBJECTS = {f"{each['object']['kind']}/{each['object']['metadata']['name']}": each for each in GRAMMAR["objects"]}
ROUNDS = 20


def put(node: Any, place: str, value: Any) -> None:
    *parents, last = place.split("/")
    for step in parents:
        node = node[int(step)] if isinstance(node, list) else node.setdefault(step, {})
    node.pop(last, None)
    if value is not None:
        node[last] = copy.deepcopy(value)


class Walk:
    def __init__(self, release: Release, random: Random) -> None:
        self.release, self.random = release, random
        self.chart = {name: copy.deepcopy(each["object"]) for name, each in OBJECTS.items()}
        self.story: list[str] = []

    def path_of(self, name: str) -> str:
        first = OBJECTS[name]["object"]
        folder = self.release.server.path_of(first["apiVersion"], first["kind"], self.release.namespace)
        return f"{folder}/{first['metadata']['name']}"

    def delete(self, name: str) -> None:
        self.release.server.request("DELETE", f"{self.path_of(name)}?propagationPolicy=Background")

    def edit_chart(self, name: str, place: str, value: Any) -> str:
        if name not in self.chart:
            self.chart[name] = copy.deepcopy(OBJECTS[name]["object"])
            return "comes back to the chart"
        if self.random.random() < 0.03:
            del self.chart[name]
            return "leaves the chart"
        put(self.chart[name], place, value)
        return f"the chart sets {place} to {json.dumps(value)}"

    def edit_cluster(self, name: str, place: str, value: Any) -> str:
        """The server refuses some of these, which changes nothing."""
        server, path, chance = self.release.server, self.path_of(name), self.random.random()
        live = server("GET", path)
        if live is None or chance < 0.04:
            self.delete(name)
            return "is gone"
        if chance < 0.8:
            put(live, place, value)
            return f"an update sets {place} to {json.dumps(value)}: {server.request('PUT', path, live)[0]}"
        applied = copy.deepcopy(self.chart.get(name, OBJECTS[name]["object"]))
        put(applied, place, value)
        status, _ = server.request("PATCH", f"{path}?fieldManager=other&force=true", applied, "apply-patch+yaml")
        return f"another manager applies all of it, with {place} as {json.dumps(value)}: {status}"

    def edit_a_place(self) -> None:
        """Most faults are where the chart and someone else meet."""
        [name] = self.random.choices(list(OBJECTS), [len(each["edits"]) for each in OBJECTS.values()])
        place, values = self.random.choice([*OBJECTS[name]["edits"].items(), *GRAMMAR["edits"].items()])
        for edit in self.random.choice([[self.edit_cluster], [self.edit_chart], [self.edit_cluster, self.edit_chart]]):
            self.story.append(f"{name}: {edit(name, place, self.random.choice(values))}")

    def start_afresh(self, name: str) -> None:
        self.chart[name] = copy.deepcopy(OBJECTS[name]["object"])
        self.delete(name)
        self.story.append(f"{name}: is deleted, and in the chart as at first")

    def step(self) -> Trial:
        for _ in range(self.random.randint(1, 16)):
            self.edit_a_place()
        switches = self.release.helm_major == 4 and self.random.random() < 0.2
        flags = [f"--server-side={self.random.choice(['true', 'true', 'false'])}"] if switches else []

        # At most one object stays blocked, so that a true blocker cannot cover for a false one.
        self.release.write(*self.chart.values())
        subjects = {blocker["subject"] for blocker in self.release.plan(*flags)["blockers"]}
        blocked = sorted(subject.replace(f" {self.release.namespace}", "") for subject in subjects)
        spared = self.random.choice(blocked) if blocked and self.random.random() < 0.5 else None
        for name in blocked:
            if name != spared:
                self.start_afresh(name)

        self.release.write(*self.chart.values())
        trial = try_plan(self.release, *flags)
        self.story.append(f"applied {flags}: {trial.failure or 'done'}")
        # The model does not know a definition's rules, nor read the hooks.
        is_beyond_model = spared in ("Widget/one", "Secret/last")
        of_model = [each for each in trial.model_faults if not is_beyond_model and not each.detail.startswith("Widget")]
        assert (trial.faults, of_model) == ([], []), "\n".join([*self.story, str(trial.faults), str(of_model)])
        if spared:
            self.start_afresh(spared)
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
    walk = Walk(release, Random(f"{seed} {release.helm_major}"))
    seen = Counter(feature for _ in range(ROUNDS) for feature in features_of(walk.step()))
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
