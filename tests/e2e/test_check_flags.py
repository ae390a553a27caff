"""The flags that tell a plan how Helm will run, and those of the check."""

from cluster_charts import SETTINGS, WEB
from harness import ChartWriter, Program
from live_cluster import Release, change_of, one_helm


def test_plan_and_resolve_take_the_flags_of_apply(chartplan: Program, write_chart: ChartWriter) -> None:
    chart = write_chart({"templates/settings.yaml": SETTINGS})
    for_helm = ["--wait", "--timeout", "5m", "--atomic", "--force-conflicts", "--create-namespace", "--ignore-blockers"]
    mistakes = {
        "--force --server-side": "--force-replace does not go with --server-side",
        "--create-namespace=perhaps": "--create-namespace: must be true or false",
        "--keep-history": "--keep-history needs --uninstall",
        "--server-check=maybe": "must be one of: off, auto, required",
        "--server-check=required": "there is no cluster",
    }
    for command in ("plan", "resolve"):
        arguments = [command, "demo", str(chart), "--offline", "-o", "json"]
        assert chartplan(*arguments, *for_helm).stdout == chartplan(*arguments).stdout
        for flags, complaint in mistakes.items():
            assert complaint in chartplan(*arguments, *flags.split(), status=1).stderr


@one_helm
def test_a_plan_heeds_the_flags_that_change_what_helm_writes(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    release.edit("configmaps/settings", "/data/added", "by hand")
    for flags, erased in (([], []), (["--force-replace"], ["/data/added"])):
        change = change_of(release.plan("--set=colour=blue", *flags), "ConfigMap", "settings")
        assert [effect["pointer"] for effect in change["side_effects"]] == erased

    elsewhere = f"--namespace={release.namespace}-new"
    assert [warning["code"] for warning in release.plan(elsewhere)["warnings"]] == ["namespace_missing"]
    assert release.plan(elsewhere, "--create-namespace")["warnings"] == []


@one_helm
def test_a_refusal_for_blockers_names_the_flag_that_overrides_it(release: Release) -> None:
    release.install({"templates/web.yaml": WEB})
    assert release.apply("--set=app=other", status=1).stderr.endswith("pass --ignore-blockers.\n")
    assert release.history() == ["deployed"]

    assert "--ignore-blockers" not in release.apply("--set=app=other", "--ignore-blockers", status=1).stderr
    assert release.history() == ["deployed", "failed"]

    stale = release.save_plan("--set=tag=2")
    assert "--ignore-blockers" not in release.apply("--set=tag=3", "--plan", stale, status=1).stderr
