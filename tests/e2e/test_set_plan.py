"""The plan of a set with no cluster: its format, its reports, its exit status, and two checkouts compared."""

import pytest
from live_cluster import actions_of, change_of, codes_of, only
from release_sets import checked, config_map, entry, operations_of, plans_of, write_helmfile

VOLUME = "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\n"
DRAWN = "apiVersion: v1\nkind: Secret\nmetadata: {name: key}\nstringData: {key: {{ randAlphaNum 9 }} }\n"


def test_releases_come_in_the_order_of_the_apply_whatever_the_number_of_threads(chartplan, tmp_path):
    write_helmfile(
        tmp_path,
        entry("web", needs=["db"]),
        entry("old-db", installed=False),
        entry("db", DRAWN),
        entry("old-web", installed=False, needs=["old-db"]),
        entry("cache"),
    )
    texts = {chartplan("helmfile", "plan", "--offline", "-o=json", f"--concurrency={n}").stdout for n in (1, 5)}
    assert len(texts) == 1
    plan = checked(chartplan("helmfile", "plan", "--offline", "-o=json", "--detailed-exitcode", status=2).json())
    assert list(plans_of(plan)) == ["old-web", "old-db", "db", "cache", "web"]
    assert list(operations_of(plan).values()) == ["none", "none", "install", "install", "install"]


@pytest.mark.parametrize("style", ["text", "markdown", "html"])
def test_one_report_has_every_release_and_every_hook_and_no_secret(chartplan, tmp_path, style):
    hook = {"events": ["prepare", "presync"], "command": "touch", "args": ["ran", "<b>\x1b"]}
    web = entry("web", config_map("web", "{word: {{ .Values.word }} }"), values=[{"word": "hunter2"}], hooks=[hook])
    write_helmfile(tmp_path, web, entry("db", kubeContext="far"))
    flags = ["helmfile", "plan", "--offline", "--sensitive=word"]
    stored = chartplan(*flags, "-o=json").stdout
    report = chartplan(*flags, "-o", style).stdout
    assert report == chartplan("show", "-", "-o", style, stdin=stored.encode()).stdout
    for part in ("2 plans", "default/web", "default/db (far)", "presync of web: touch ran", "hook_not_run"):
        assert part in report
    assert "hunter2" not in report + stored
    assert "\x1b" not in report
    assert style != "html" or "<b>" not in report
    assert not (tmp_path / "ran").exists()


def test_unknown_state_values_reach_the_plan_and_stop_a_render(chartplan, tmp_path):
    write_helmfile(tmp_path, entry("web", config_map("web", "{host: {{ .Values.host }} }"), values=["web.yaml.gotmpl"]))
    (tmp_path / "web.yaml.gotmpl").write_text("host: {{ .Values.address }}\n")
    for cluster in ("--offline", "--unknown-cluster"):
        plan = checked(chartplan("helmfile", "plan", cluster, "--unknown-state=address", "-o=json").json())
        assert list(change_of(plans_of(plan)["web"], "ConfigMap", "web")["unknown"]) == ["/data/host"]
    assert "address is unknown" in chartplan("helmfile", "template", "--unknown-state=address", status=1).stderr


def test_two_checkouts_are_compared(chartplan, tmp_path):
    same = entry("same", DRAWN)
    write_helmfile(tmp_path / "main", same, entry("web"), entry("db", VOLUME), entry("dropped"))
    assert not chartplan("helmfile", "plan", "-f=main/helmfile.yaml", "--base=.", "-o=json").json()["has_changes"]

    edited = entry("web", config_map("web", "{a: b}"))
    write_helmfile(tmp_path, same, edited, entry("db", VOLUME, installed=False), entry("new"))
    plan = checked(chartplan("helmfile", "plan", "--base=main", "-o=json").json())
    assert plan["comparison"]
    assert operations_of(plan) == {"db": "uninstall", "same": "none", "web": "upgrade", "new": "install"}
    assert actions_of(plans_of(plan)["web"]) == {"ConfigMap/web": "update"}
    assert codes_of(plans_of(plan)["db"]["risks"]) == {"volume_deleted"}
    assert only(plan["warnings"], "release_left")["subject"] == "default/dropped"

    for code, subject in (("volume_deleted", "db: "), ("release_left", "default/dropped")):
        assert subject in chartplan("helmfile", "plan", "--base=main", f"--fail-on={code}", status=3).stderr
    chartplan("helmfile", "plan", "--base=main", "-l=name=web", "--fail-on=any-risk,release_left")
    assert operations_of(chartplan("helmfile", "plan", "--base=main", "-l=name=new", "-o=json").json()) == {
        "new": "install"
    }
    for flags in (["--base=main", "-f", tmp_path / "helmfile.yaml"], ["--base=main/helmfile.yaml"]):
        assert chartplan("helmfile", "plan", *flags, "-o=json").json()["has_changes"]
    assert "in the base: " in chartplan("helmfile", "plan", "--base=nowhere", status=1).stderr


def test_a_plan_of_the_wrong_kind_or_a_damaged_one_is_refused(chartplan, tmp_path):
    write_helmfile(tmp_path, entry("web"))
    of_set = chartplan("helmfile", "plan", "--offline", "-o=json").stdout.encode()
    of_one = chartplan("plan", "web", "./anything", "--offline", "-o=json").stdout.encode()
    assert "plan of one release" in chartplan("helmfile", "apply", "--plan=-", stdin=of_one, status=1).stderr
    outcome = chartplan("resolve", "web", "./anything", "--offline", "--plan=-", stdin=of_set, status=1)
    assert "use chartplan helmfile apply" in outcome.stderr
    damaged = of_set.replace(b'"installed":true', b'"installed":1')
    assert "/releases/0/installed must be" in chartplan("show", "-", stdin=damaged, status=1).stderr


def test_a_cluster_that_cannot_be_reached_is_an_error_and_no_empty_plan(chartplan, tmp_path):
    write_helmfile(tmp_path, entry("web", kubeContext="far"))
    outcome = chartplan("helmfile", "plan", status=1)
    assert outcome.stdout == ""
    assert "kube context far: " in outcome.stderr
