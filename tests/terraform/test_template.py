"""chartplan_template beside the real helm_template."""

import json

from cluster_charts import HOOK, SETTINGS, WEB, widget_definition
from workspace import HELM_PROVIDER, PROVIDER, Workspace

MANY = """\
{{- range until 12 }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: map-{{ . }}, namespace: {{ $.Release.Namespace }}}
data: {{ toJson (dict "values" (toJson $.Values) "kube" $.Capabilities.KubeVersion.Minor) }}
{{- end }}
{{- if .Capabilities.APIVersions.Has "extra.test/v1" }}
---
{apiVersion: extra.test/v1, kind: Extra, metadata: {name: extra}}
{{- end }}
"""

CASES = [
    "",
    'namespace = "apps"\ninclude_crds = true\napi_versions = ["extra.test/v1"]',
    'show_only = ["templates/1.yaml", "templates/0.yaml"]',
    "skip_tests = true",
    "disable_webhooks = true",
    """
    values   = ["colour: blue", "a: {b: 1}"]
    set      = [{ name = "a.c", value = "1" }, { name = "a.d", value = "2", type = "string" }]
    set_list = [{ name = "list", value = ["x", "y"] }]
    """,
]


def test_it_gives_what_helm_template_gives(workspace: Workspace) -> None:
    test = HOOK.replace("pre-install,pre-upgrade", "test").replace("name: hook", "name: test")
    files = {"crds/widget.yaml": widget_definition("demo"), "templates/NOTES.txt": "For {{ .Release.Name }}.\n"}
    workspace.chart("demo", SETTINGS, WEB, MANY, HOOK, test, files=files)
    results = ("id", "namespace", "manifest", "manifests", "crds", "notes")
    workspace.configure(
        "".join(
            f'data "{kind}_template" "case{number}" {{\n'
            f'name = "demo"\nchart = "./demo"\nkube_version = "1.33.0"\n{arguments}\n}}\n'
            for kind in ("helm", "chartplan")
            for number, arguments in enumerate(CASES)
        ),
        HELM_PROVIDER + PROVIDER.replace("\n}", "\n  helm_version = 3\n}"),
    )
    workspace.run("apply", "-auto-approve")
    read: dict[str, dict[str, object]] = {"helm_template": {}, "chartplan_template": {}}
    for each in json.loads((workspace.folder / "terraform.tfstate").read_text())["resources"]:
        if each["mode"] == "data":
            attributes = each["instances"][0]["attributes"]
            read[each["type"]] |= {f"{each['name']}.{name}": attributes[name] for name in results}
    assert len(read["helm_template"]) == len(CASES) * len(results)
    for name, expected in read["helm_template"].items():
        assert read["chartplan_template"][name] == expected, name


def test_it_needs_no_cluster_and_refuses_what_would(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS + "  upgrade: {{ quote .Release.IsUpgrade }}")
    template = 'data "chartplan_template" "demo" {\nname = "demo"\nchart = "./demo"\n%s\n}\n'
    output = 'output "manifest" { value = data.chartplan_template.demo.manifest }'
    arguments = 'structured_values = { colour = "blue" }\nis_upgrade = true'
    workspace.configure(template % arguments + output, provider="")
    assert 'colour: "blue" upgrade: "true"' in workspace.plan()

    workspace.configure(template % "validate = true", provider="")
    assert "does not support validate" in workspace.plan(status=1)
    workspace.configure(template % 'show_only = ["templates/none.yaml"]', provider="")
    assert "show_only names templates/none.yaml" in workspace.plan(status=1)
