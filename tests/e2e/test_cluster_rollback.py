"""A rollback is planned and applied like any other change, and two revisions can be compared."""

import base64

import pytest
from cluster_charts import ENDLESS_HOOK, PASSWORD, SETTINGS, WEB
from harness import Program
from live_cluster import ApiServer, Release, actions_of, change_of, codes_of, one_helm, release_by
from trial import true_blocker, true_plan

OLD, NEW = "correct-horse-battery", "staple-of-the-day"
EXTRA = "{{ if .Values.extra }}\n" + SETTINGS.replace("name: settings", "name: extra") + "{{ end }}"
CHART = {"templates/web.yaml": WEB, "templates/db.yaml": PASSWORD, "templates/extra.yaml": EXTRA}


def hook_for(event: str) -> str:
    return SETTINGS.replace("name: settings", f"name: {event}\n  annotations: {{helm.sh/hook: {event}}}")


def has_a_password(text: str) -> bool:
    return any(each in text or base64.b64encode(each.encode()).decode() in text for each in (OLD, NEW))


@pytest.mark.parametrize("installer", ["chartplan", "helm"])
def test_a_rollback_does_what_its_plan_shows(release: Release, installer: str) -> None:
    hooks = {f"templates/{event}.yaml": hook_for(event) for event in ("pre-rollback", "post-upgrade")}
    release.write_chart(CHART | hooks)
    for values in (f"tag=a,password={OLD}", f"tag=b,password={NEW},extra=true"):
        if installer == "helm":
            release.helm("upgrade", "--install", "demo", "./demo", "--set", values)
        else:
            release.apply("--set", values)
    release.edit("apps/v1/deployments/web", "/spec/replicas", 5)

    plan = true_plan(release, "--rollback=1")
    assert (plan["release"]["operation"], plan["release"]["rollback_to"]) == ("upgrade", 1)
    assert actions_of(plan) == {"Deployment/web": "update", "Secret/db": "update", "ConfigMap/extra": "delete"}
    assert [(each["before"], each["after"]) for each in change_of(plan, "Deployment", "web")["fields"]] == [
        ("web:b", "web:a")
    ]
    assert [each["name"] for each in plan["hooks"] if each["runs"]] == ["pre-rollback"]
    assert not has_a_password(str(plan))

    assert release.secret("db") == {"password": OLD}
    assert release.get("configmaps/pre-rollback")
    assert release.get("apps/v1/deployments/web")["spec"]["replicas"] == 2
    assert release.helm("history", "demo", "-o", "json").json()[-1]["description"] == "Rollback to 1"
    release.assert_settled("--set", f"tag=a,password={OLD}")


@one_helm
def test_a_rollback_is_held_to_its_plan_and_brings_back_generated_values(release: Release) -> None:
    release.install(CHART)
    first = release.secret("db")
    release.apply("--rotate=Secret/db")
    plan = release.save_plan("--rollback=previous")
    assert "rolled back to revision 1" in release.chartplan("show", plan).stdout
    assert "a rollback to revision 1" in release.apply("--plan", plan, "--rollback=2", status=1).stderr
    assert "a rollback to revision 1" in release.apply("--plan", plan, "--uninstall", status=1).stderr

    shown = release.chartplan("apply", "demo", "-n", release.namespace, "--rollback", "previous", "--plan", plan)
    assert release.secret("db") == first
    assert first["password"] not in shown.stdout + shown.stderr
    assert "revision 2" in release.apply("--plan", plan, "--rollback=1", status=1).stderr
    release.apply("--set=tag=b")
    assert release.secret("db") == first


@one_helm
def test_a_value_that_was_marked_later_is_hidden_in_the_earlier_revision(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS}, f"--set=colour={OLD}")
    release.apply(f"--set-sensitive=colour={NEW}")
    assert not has_a_password(release.run("plan", "--rollback=1", "-o", "json").stdout)
    for revisions in (["1", "2"], ["2", "1"]):
        compared = release.chartplan("diff-revisions", "demo", *revisions, "-n", release.namespace, "-o", "json")
        assert actions_of(compared.json()) == {"ConfigMap/settings": "update"}
        assert not has_a_password(compared.stdout)


def test_a_rollback_is_the_way_out_of_a_failed_upgrade(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    release.write_chart({"templates/hook.yaml": ENDLESS_HOOK})
    release.apply("--set=colour=blue", "--timeout=1s", status=1)
    plan = release.save_plan("--rollback=previous")
    release.apply("--rollback=previous", "--plan", plan)
    assert release.history()[-1] == "deployed"
    assert release.get("configmaps/settings")["data"] == {"colour": "red"}


@pytest.mark.parametrize(("name", "stops"), [("3", True), ("3.22.1", False), ("4.1.3", True), ("4", False)])
def test_an_object_that_the_newest_revision_left_behind_stops_some_helms(
    api_server: ApiServer, chartplan: Program, name: str, stops: bool
) -> None:
    release = release_by(api_server, chartplan, name)
    kept = EXTRA.replace("name: extra", "name: extra\n  annotations: {helm.sh/resource-policy: keep}")
    release.install({"templates/settings.yaml": SETTINGS, "templates/extra.yaml": kept}, "--set=extra=true")
    release.apply("--set=extra=false,colour=blue")
    if stops:
        assert "ConfigMap" in true_blocker(release, "--rollback=1")["message"]
    else:
        assert codes_of(true_plan(release, "--rollback=1")["blockers"]) == set()


@one_helm
def test_a_rollback_that_cannot_be_made_says_why(release: Release) -> None:
    assert "there is no release" in release.run("plan", "--rollback=1", status=1).stderr
    release.install({"templates/settings.yaml": SETTINGS})
    for flags, words in {
        ("--rollback=previous",): "has no earlier revision; its history holds 1",
        ("--rollback=7",): "has no revision 7",
        ("--rollback=-1",): "a whole number",
        ("--rollback=1", "--offline"): "a rollback needs a cluster",
        ("--rollback=1", "--uninstall"): "both rolled back and uninstalled",
    }.items():
        assert words in release.run("plan", *flags, status=1).stderr


@one_helm
def test_two_revisions_are_compared_as_they_were_stored(release: Release) -> None:
    release.install(CHART, "--set=tag=a")
    release.helm("upgrade", "demo", "./demo", f"--set=tag=b,password={OLD}")
    release.apply(f"--set=tag=c,password={OLD},extra=true")
    release.edit("apps/v1/deployments/web", "/spec/replicas", 5)

    def compared(*revisions: str, status: int = 2) -> dict[str, object]:
        flags = ["-n", release.namespace, "-o", "json", "--detailed-exitcode"]
        outcome = release.chartplan("diff-revisions", "demo", *revisions, *flags, status=status)
        assert not has_a_password(outcome.stdout)
        web = change_of(outcome.json(), "Deployment", "web")
        return actions_of(outcome.json()) | {each["before"]: each["after"] for each in web["fields"] + web["drift"]}

    assert compared("1", "2") == {"Deployment/web": "update", "Secret/db": "update", "web:a": "web:b"}
    assert compared("2") == {"Deployment/web": "update", "ConfigMap/extra": "create", "web:b": "web:c"}
    assert compared("3", "2") == {"Deployment/web": "update", "ConfigMap/extra": "delete", "web:c": "web:b"}
    assert compared("3", status=0) == {}
