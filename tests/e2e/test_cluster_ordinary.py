"""A release that chartplan applied looks to Helm's own commands like one that Helm installed."""

from typing import Any

import pytest
from cluster_charts import SETTINGS
from live_cluster import Release


def config_map(name: str, value: str = "x", annotations: str = "") -> str:
    metadata = f"metadata:\n  name: {name}\n  annotations: {{{annotations}}}"
    return f"apiVersion: v1\nkind: ConfigMap\n{metadata}\ndata:\n  v: {value}\n"


def chart_yaml(name: str, more: str = "") -> str:
    return f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n{more}"


DEPENDENCIES = """\
appVersion: "7"
annotations: {team: shop}
dependencies:
- {name: db, version: ~1.0, alias: main, condition: main.enabled, repository: "oci://example.com/charts"}
- {name: db, version: ~1.0, alias: spare, condition: spare.enabled}
- {name: shared, version: 1.0.0, tags: [base], import-values: [labels, {child: limits, parent: imported}]}
"""
UMBRELLA = {
    "Chart.yaml": chart_yaml("demo", DEPENDENCIES),
    "values.yaml": "main: {enabled: true, gone: null}\nspare: {enabled: false}\nglobal: {zone: a}\n",
    "templates/NOTES.txt": "Size {{ .Values.main.size }}.\n",
    "templates/mixed.yaml": "\n---\n".join(
        [
            "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {ports: [{port: 80}]}",
            "---\n" + config_map("after-two-separators"),
            "# only a comment",
            config_map("hook", annotations="helm.sh/hook: post-install"),
            config_map("last", "|+\n    kept\n"),
        ]
    ),
    f"templates/{'deep/' * 20}settings.yaml": SETTINGS,
    "charts/db/Chart.yaml": chart_yaml("db", "dependencies: [{name: inner, version: 1.0.0}]"),
    "charts/db/values.yaml": "size: small\ngone: here\n",
    "charts/db/templates/map.yaml": config_map("{{ .Chart.Name }}", "{{ .Values.size }}"),
    "charts/db/charts/inner/Chart.yaml": chart_yaml("inner"),
    "charts/db/charts/inner/values.yaml": "depth: 2\n",
    "charts/db/charts/inner/templates/map.yaml": config_map("inner", "{{ .Values.global.zone }}"),
    "charts/shared/Chart.yaml": chart_yaml("shared", "type: library"),
    "charts/shared/values.yaml": "exports: {labels: {tier: web}}\nlimits: {cpu: 1}\n",
    "charts/unlisted/Chart.yaml": chart_yaml("unlisted"),
    "charts/unlisted/values.yaml": "a: 1\n",
    "charts/unlisted/templates/map.yaml": config_map("unlisted"),
}
ALONE = {name: text for name, text in UMBRELLA.items() if name.startswith("templates/m")} | {"values.yaml": "a: 1\n"}


def what_helm_gets(release: Release) -> dict[str, Any]:
    seen = {what: release.helm("get", what, "demo").stdout for what in ("manifest", "hooks", "notes", "values")}
    seen["all values"] = release.helm("get", "values", "demo", "--all").stdout
    metadata = release.helm("get", "metadata", "demo", "-o", "json").json()
    del metadata["deployedAt"]
    for time in ("modifiedAt", "createdAt"):
        metadata.get("labels", {}).pop(time, None)
    everything = release.helm("get", "all", "demo").stdout.splitlines()
    is_a_time = ("LAST DEPLOYED:", "Last Started:", "Last Completed:")
    return seen | {"metadata": metadata, "all": [line for line in everything if not line.startswith(is_a_time)]}


@pytest.mark.parametrize("files", [UMBRELLA, ALONE], ids=["umbrella", "alone"])
@pytest.mark.parametrize(
    "flags", [[], ["--set=main.size=big,tags.base=false,big=12345678901"]], ids=["defaults", "set"]
)
def test_every_helm_get_prints_what_it_does_after_a_plain_install(
    release: Release, files: dict[str, str], flags: list[str]
) -> None:
    release.write_chart(files)
    release.helm("install", "demo", "./demo", *flags)
    plain = what_helm_gets(release)
    release.helm("uninstall", "demo")
    release.apply(*flags)
    assert what_helm_gets(release) == plain
    release.assert_settled(*flags)


@pytest.mark.parametrize("upgrader", ["helm", "chartplan"])
def test_reused_values_keep_the_old_default_of_a_subchart(release: Release, upgrader: str) -> None:
    release.install(UMBRELLA)
    release.write_chart(UMBRELLA | {"charts/db/values.yaml": "size: huge\n"})
    if upgrader == "helm":
        release.helm("upgrade", "demo", "./demo", "--reuse-values", "--set=colour=blue")
    else:
        release.apply("--reuse-values", "--set=colour=blue")
    assert release.get("configmaps/main")["data"] == {"v": "small"}
    assert release.history() == ["superseded", "deployed"]


def test_a_subchart_is_installed_even_if_its_stored_defaults_would_switch_it_off(release: Release) -> None:
    """Helm reads conditions before it imports values, and stores the defaults after."""
    dependency = "dependencies: [{name: db, version: 1.0.0, condition: switch.db, import-values: [root]}]"
    release.install(
        {
            "Chart.yaml": chart_yaml("demo", dependency),
            "charts/db/Chart.yaml": chart_yaml("db"),
            "charts/db/values.yaml": "exports: {root: {switch: {db: false}}}\n",
            "charts/db/templates/map.yaml": config_map("db"),
        }
    )
    assert release.get("configmaps/db")
    release.assert_settled()


def test_repairing_a_release_of_plain_helm_keeps_its_notes(release: Release) -> None:
    release.write_chart({"templates/settings.yaml": SETTINGS, "templates/NOTES.txt": "Welcome."})
    release.helm("install", "demo", "./demo")
    release.edit("configmaps/settings", "/data/colour", "green")
    release.apply()
    assert release.history() == ["superseded", "deployed"]
    assert "Welcome." in release.helm("get", "notes", "demo").stdout
