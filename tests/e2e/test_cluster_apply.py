"""Applying: what was planned is what Helm installs, the next plan is empty, and Helm's own commands still work."""

import base64
from dataclasses import replace

import pytest
from cluster_charts import ENDLESS_HOOK, LOOKED_UP_PASSWORD, PASSWORD, SETTINGS, WEB, WEBHOOK
from live_cluster import Release, actions_of, change_of, codes_of, one_helm

SECRET = "correct-horse-battery"


def test_generated_values_last_through_upgrades_and_helm_still_works(release: Release) -> None:
    release.write_chart(
        {
            "templates/web.yaml": WEB,
            "templates/db.yaml": PASSWORD,
            "templates/admin.yaml": LOOKED_UP_PASSWORD,
            "templates/webhook.yaml": WEBHOOK,
        }
    )

    def secrets() -> list[dict[str, str]]:
        return [release.secret(name) for name in ("db", "admin", "tls")]

    assert change_of(release.plan(), "Secret", "db")["unknown"] == ["/data/password"]
    shown = release.apply("--set=tag=a", "--plan", release.save_plan("--set=tag=a"))
    first = secrets()
    assert first[0]["password"] not in shown.stdout + shown.stderr
    release.assert_settled("--set=tag=a")
    release.apply("--set=tag=a")
    assert release.history() == ["deployed"]

    assert not [name for name in actions_of(release.plan("--set=tag=b")) if name.startswith(("Secret", "Validating"))]
    release.apply("--set=tag=b", "--plan", release.save_plan("--set=tag=b"))
    release.assert_settled("--set=tag=b")
    assert secrets() == first
    webhook = release.server(
        "GET", f"/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/{release.namespace}"
    )
    assert base64.b64decode(webhook["webhooks"][0]["clientConfig"]["caBundle"]).decode() == first[2]["ca.crt"]
    assert [each["chart"] for each in release.helm("history", "demo", "-o", "json").json()] == ["demo-1.0.0"] * 2
    assert release.helm("get", "values", "demo", "-o", "json").json() == {"tag": "b"}

    release.helm("rollback", "demo", "1")
    release.assert_settled("--set=tag=a")
    assert secrets() == first

    release.helm("upgrade", "demo", "./demo", "--set=tag=c")
    release.assert_settled("--set=tag=c")
    back = release.plan("--set=tag=a")
    assert (back["release"]["revision"], back["release"]["made_outside"]) == (4, True)
    assert [field["after"] for field in change_of(back, "Deployment", "web")["fields"]] == ["web:a"]


@one_helm
def test_an_input_that_was_unknown_in_the_plan_is_applied_and_never_shown(release: Release) -> None:
    release.write_chart({"templates/db.yaml": PASSWORD, "templates/NOTES.txt": "Log in with {{ .Values.password }}."})
    plan = release.save_plan("--unknown=password")
    shown = release.apply("--plan", plan, f"--set-sensitive=password={SECRET}")
    assert release.secret("db") == {"password": SECRET}
    assert "Log in with (sensitive)." in shown.stderr
    assert SECRET not in shown.stdout + shown.stderr
    assert SECRET in release.helm("get", "notes", "demo").stdout


def test_a_stale_plan_is_refused_before_anything_is_touched(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    plan = release.save_plan("--set=colour=blue")

    def refusal(colour: str) -> str:
        before = release.history(), release.get("configmaps/settings")
        message = release.apply("--plan", plan, f"--set=colour={colour}", status=1).stderr
        assert (release.history(), release.get("configmaps/settings")) == before
        return message

    assert "colour" in refusal("green")
    release.write_chart({"templates/settings.yaml": SETTINGS + "  size: big\n"})
    assert "chart" in refusal("blue")
    release.write_chart({"templates/settings.yaml": SETTINGS})
    release.helm("rollback", "demo", "1")
    assert "revision" in refusal("blue")


def test_a_failed_apply_loses_no_generated_value(release: Release) -> None:
    release.write_chart({"templates/db.yaml": PASSWORD, "templates/hook.yaml": ENDLESS_HOOK})
    assert "helm exited with status 1" in release.apply("--timeout=1s", status=1).stderr
    first = release.secret("db")

    plan = release.plan()
    assert plan["has_changes"]
    assert "failed_revision" in codes_of(plan["warnings"])
    release.apply("--no-hooks")
    assert release.secret("db") == first
    release.assert_settled()


def test_objects_are_replaced_on_request_whichever_way_helm_would_apply(release: Release) -> None:
    release.install({"templates/settings.yaml": SETTINGS})
    release.edit("configmaps/settings", "/data/added", "by-hand")
    flags = ["--set=colour=blue", "--force-replace"]
    assert "did not show" in release.apply(*flags, "--plan", release.save_plan("--set=colour=blue"), status=1).stderr
    release.apply(*flags, "--plan", release.save_plan(*flags))
    assert release.get("configmaps/settings")["data"] == {"colour": "blue"}


def test_flags_reach_helm_in_its_own_spelling(release: Release) -> None:
    release = replace(release, namespace=release.namespace + "-new")
    flags = ["--create-namespace", "--wait", "--timeout=1m", "--history-max=5", "--description", "a, b", "-l", "team=x"]
    release.install({"templates/settings.yaml": SETTINGS}, "--atomic", *flags)
    assert "deprecated" not in release.apply("--force-render", "--rollback-on-failure", *flags).stderr
    assert [each["description"] for each in release.helm("history", "demo", "-o", "json").json()] == ["a, b"] * 2
    assert release.get("secrets/sh.helm.release.v1.demo.v2")["metadata"]["labels"]["team"] == "x"


def test_either_helm_installs_what_was_rendered_as_the_other(release: Release) -> None:
    other = replace(release, helm_major=3 if release.helm_major == 4 else 4, helm_version="")
    other.write_chart({"templates/web.yaml": WEB, "templates/db.yaml": PASSWORD})
    other.apply("--plan", other.save_plan())
    other.edit("apps/v1/deployments/web", "/spec/replicas", 5)
    other.apply("--plan", other.save_plan())
    other.assert_settled()


@one_helm
@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], {"colour": "blue"}),
        (["--reset-values", "--force-render"], None),
        (["--set=size=1"], {"size": 1}),
        (["--set=size=1", "--reuse-values", "--force-render"], {"colour": "blue", "size": 1}),
    ],
)
def test_old_values_are_kept_or_dropped_as_by_helm(release: Release, flags: list[str], expected: object) -> None:
    release.install({"templates/settings.yaml": SETTINGS}, "--set=colour=blue")
    release.apply(*flags)
    assert release.helm("get", "values", "demo", "-o", "json").json() == expected


def test_uninstalling_is_planned_with_the_old_side_masked(release: Release) -> None:
    kept = SETTINGS.replace("name: settings", "name: settings\n  annotations: {helm.sh/resource-policy: keep}")
    release.install({"templates/db.yaml": PASSWORD, "templates/kept.yaml": kept}, f"--set=password={SECRET}")
    plan = release.plan("--uninstall")
    assert actions_of(plan) == {"Secret/db": "delete"}
    assert change_of(plan, "ConfigMap", "settings")["left_behind"]
    assert SECRET not in str(plan)
    assert base64.b64encode(SECRET.encode()).decode() not in str(plan)

    release.apply("--uninstall", "--plan", release.save_plan("--uninstall"))
    assert (release.history(), release.get("secrets/db")) == ([], None)
    assert release.get("configmaps/settings")
    release.assert_settled("--uninstall")


def test_a_post_renderers_output_is_planned_and_installed(release: Release) -> None:
    flags = ["--post-renderer=sed", "--post-renderer-args=s/red/pink/"]
    release.write_chart({"templates/settings.yaml": SETTINGS})
    release.apply(*flags, "--plan", release.save_plan(*flags))
    assert release.get("configmaps/settings")["data"] == {"colour": "pink"}
    release.assert_settled(*flags)
    assert actions_of(release.plan()) == {"ConfigMap/settings": "update"}
