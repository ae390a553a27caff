"""An apply keeps to the cluster and to the revision that were planned."""

import json
import re
from dataclasses import replace

import pytest
from cluster_charts import SETTINGS
from live_cluster import ApiServer, Release, one_helm, start_server


@pytest.fixture(scope="session")
def other_server(tmp_path_factory: pytest.TempPathFactory) -> ApiServer:
    return start_server(tmp_path_factory, "other")


def twin_on(server: ApiServer, release: Release) -> Release:
    """The release of the same name, namespace and chart in another cluster."""
    server("POST", "/api/v1/namespaces", {"metadata": {"name": release.namespace}})
    environment = {**release.chartplan.environment, "KUBECONFIG": str(server.kubeconfig)}
    return replace(release, server=server, chartplan=replace(release.chartplan, environment=environment))


def as_namespace_admin(release: Release) -> str:
    rules = [{"apiGroups": [""], "resources": ["*"], "verbs": ["*"]}]
    head = {"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": {"name": "guest"}}
    release.create({**head, "kind": "Role", "rules": rules})
    role, guest = {"kind": "Role", "name": "guest"}, {"kind": "User", "name": "guest"}
    release.create({**head, "kind": "RoleBinding", "roleRef": role, "subjects": [guest]})
    return "--kube-as-user=guest"


@one_helm
@pytest.mark.parametrize("is_installed", [False, True], ids=["install", "upgrade"])
@pytest.mark.parametrize("restricted", ["neither", "plan", "apply"])
def test_a_plan_for_one_cluster_is_refused_by_another(
    release: Release, other_server: ApiServer, is_installed: bool, restricted: str
) -> None:
    staging, production = release, twin_on(other_server, release)
    staging.write_chart({"templates/settings.yaml": SETTINGS})
    for each in (staging, production):
        guest = as_namespace_admin(each)
        if is_installed:
            each.apply()
    plan = staging.save_plan("--set=colour=blue", *[guest] * (restricted == "plan"))
    flags = ["--plan", str(plan), "--set=colour=blue", *[guest] * (restricted == "apply")]

    assert "made for another cluster" in production.apply(*flags, status=1).stderr
    assert production.history() == ["deployed"] * is_installed
    staging.apply(*flags)
    assert staging.get("configmaps/settings")["data"] == {"colour": "blue"}


@one_helm
def test_a_plan_names_its_cluster_by_a_uid_and_one_that_does_not_still_applies(release: Release) -> None:
    release.write_chart({"templates/settings.yaml": SETTINGS})
    path = release.save_plan()
    plan = json.loads(path.read_text())
    assert plan.pop("cluster")["uid"] == release.server("GET", "/api/v1/namespaces/kube-system")["metadata"]["uid"]
    path.write_text(json.dumps(plan | {"format_version": "1.0"}))
    release.apply("--plan", path)
    assert release.history() == ["deployed"]


def overtaking(release: Release, command: str) -> str:
    """The flag for a Helm before which someone else runs that command, once."""
    return release.through(
        f'if [ "$1" != version ] && mkdir overtaken; then helm {command} -n {release.namespace}; fi\nexec helm "$@"'
    )


HOTFIX = "upgrade --install demo ./demo --set colour=hotfix"


@pytest.mark.parametrize("is_installed", [False, True], ids=["install", "upgrade"])
def test_a_revision_that_is_made_just_before_helm_starts_is_not_overwritten(
    release: Release, is_installed: bool
) -> None:
    release.write_chart({"templates/settings.yaml": SETTINGS})
    if is_installed:
        release.apply()
    refused = release.apply("--set=colour=blue", overtaking(release, HOTFIX), status=1)
    assert "someone else changed the release" in refused.stderr
    assert release.get("configmaps/settings")["data"] == {"colour": "hotfix"}
    assert release.history() == ["superseded"] * is_installed + ["deployed"]


@one_helm
def test_a_release_that_is_uninstalled_just_before_helm_starts_is_not_installed_again(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    release.apply("--set=colour=blue", overtaking(release, "uninstall demo"), status=1)
    assert release.history() == []


def test_an_overtaken_uninstall_says_so_and_keeps_the_history(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    failed = release.apply("--uninstall", overtaking(release, HOTFIX), status=1)
    assert "someone else made a revision" in failed.stderr
    release.apply("--rollback=2")
    assert release.get("configmaps/settings")["data"] == {"colour": "hotfix"}


@one_helm
def test_an_overtaken_rollback_says_so(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    release.apply("--set=colour=blue")
    assert "someone else made a revision" in release.apply("--rollback=1", overtaking(release, HOTFIX), status=1).stderr


def test_an_uninstall_that_keeps_the_history_is_followed_by_an_install(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    release.apply("--uninstall", "--keep-history")
    assert release.history() == ["uninstalled"]
    release.apply()
    assert release.history()[1:] == ["deployed"]


@one_helm
def test_plan_and_apply_take_the_same_flags(release: Release) -> None:
    def flags_of(command: str) -> set[str]:
        return set(re.findall(r"^ +(?:-\w,)?(--[\w-]+)", release.chartplan(command, "--help").stdout, re.MULTILINE))

    assert flags_of("plan") == flags_of("apply") > {"--install", "--wait", "--create-namespace", "--plan"}
    release = replace(release, namespace=release.namespace + "-new")
    release.write_chart({"templates/settings.yaml": SETTINGS})
    flags = ["--install", "--wait=legacy", "--create-namespace", "--atomic", "--timeout=90s", "--qps=2.5"]
    release.apply(*flags, "--plan", release.save_plan(*flags))
    assert release.history() == ["deployed"]
    assert "needs the cluster" in release.apply("--offline", status=1).stderr
