"""Release sets, as far as they need no API server."""

import pickle

import chartplan
import pytest
from chartplan import Progress, ReleaseSet, Sensitive, SetPlan, Unknown
from charts import SHOP, read_empty_cluster

HELMFILE = """\
releases:
  - name: second
    chart: SHOP
    kubeContext: far
    hooks: [{events: [presync], command: "true"}]
    values: [{database: {host: {{ .Values.host | quote }}, password: {{ env "WORD" | quote }} }}]
  - name: first
    chart: SHOP
    values: [{database: {host: db, password: {{ env "WORD" | quote }} }}]
""".replace("SHOP", str(SHOP))


def shops(host: object) -> ReleaseSet:
    variables = {"WORD": Sensitive("hunter2")}
    return chartplan.load_helmfile(content=HELMFILE, set_state_values={"host": host}, environment_variables=variables)


def test_a_set_is_listed_and_rendered() -> None:
    releases = shops("né")
    second, _ = releases.releases()
    assert (second.id, second.values["database"]) == ("far//second", {"host": "né", "password": "hunter2"})
    assert "--history-max=10" in second.flags
    assert shops(Unknown()).releases()[0].unknown_values == ("/database/host",)
    rendering = releases.render(list_files=True, set=["replicas=7"])
    assert "".join(f"{text}\n" for text in rendering.releases.values()) == str(rendering)
    assert all("replicas: 7" in text for text in rendering.releases.values())
    assert "shop/templates/deployment.yaml" in rendering.files["first"]
    assert "hunter2" not in repr(rendering) + repr(second)


def test_a_plan_has_progress_and_survives_storage() -> None:
    heard: list[Progress] = []
    plan = shops(Unknown()).plan(progress=heard.append)
    assert [(each.done, each.total) for each in heard if each.stage == "plan"] == [(1, 2), (2, 2)]
    assert plan.hooks[0].command == ("true",)
    assert "(known after apply)" in str(plan.releases[0].plan)
    assert "2 plans" in str(plan)
    assert "hunter2" not in plan.to_json()
    assert plan == SetPlan.from_json(plan.to_json().encode("utf-16")) == pickle.loads(pickle.dumps(plan))
    with pytest.raises(chartplan.InvalidRequestError, match="not the plan of a set"):
        SetPlan.from_json(plan.releases[0].plan.to_json())


def test_each_kube_context_has_the_cluster_that_is_given_for_it() -> None:
    near, far = chartplan.open_reader(read_empty_cluster, namespace="default"), chartplan.open_cluster(unknown=True)
    plan = shops("db").plan(cluster=near, clusters={"far": far})
    assert {each.id: each.plan.against for each in plan.releases} == {
        "far//second": "unknown-cluster",
        "first": "cluster",
    }
    with pytest.raises(chartplan.InvalidRequestError, match="kube context far: no cluster is given"):
        shops("db").plan(cluster=near)


def test_two_sets_are_compared() -> None:
    base = shops("near")
    assert not base.compare(base).has_changes
    plan = shops("far").compare(base)
    assert [each.plan.has_changes for each in plan.releases] == [True, False]
    assert plan.matching("restart")[0].message.startswith("far//second: ")


def test_what_progress_raises_stops_the_call() -> None:
    def stop(_: Progress) -> None:
        raise KeyError("enough")

    with pytest.raises(KeyError, match="enough"):
        shops("db").plan(progress=stop)
