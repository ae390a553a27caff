"""What Terraform prints of a release, in each kind of run."""

import json
import re
from collections.abc import Iterator
from typing import Any

import pytest
from cluster_charts import SETTINGS, WEB
from workspace import PROVIDER, Workspace, assert_hidden, release

APPS = "apis/apps/v1"


def test_every_attribute_has_a_description(workspace: Workspace) -> None:
    def undescribed(attributes: Any, path: str) -> Iterator[str]:
        for name, attribute in attributes.items():
            if not attribute.get("description"):
                yield f"{path}.{name}"
            yield from undescribed(attribute.get("nested_type", {}).get("attributes", {}), f"{path}.{name}")

    workspace.configure("")
    printed = workspace.program("providers", "schema", "-json").stdout
    schema = json.loads(printed[printed.index("{") :])["provider_schemas"]["example.com/chartplan/chartplan"]
    blocks = {"provider": schema["provider"]} | schema["resource_schemas"] | schema["data_source_schemas"]
    assert blocks.keys() == {"provider", "chartplan_release", "chartplan_release_set", "chartplan_template"}
    assert [path for name, each in blocks.items() for path in undescribed(each["block"]["attributes"], name)] == []


def test_no_diff_is_merged_with_another(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS.replace("name: settings", "name: {{ .Values.colour }}"))
    other = PROVIDER.replace("{\n", '{\n  alias = "other"\n', 1)
    demo = release("demo", "demo", 'structured_values = { colour = "red" }')
    twin = demo.replace('"demo" {', '"twin" {\n  provider = chartplan.other').replace('"red"', '"blue"')
    workspace.configure(demo + twin, PROVIDER + other)
    both = workspace.plan()
    assert "colour: red" in both
    assert "colour: blue" in both

    workspace.chart("late", SETTINGS)
    workspace.configure(release("demo", "late", 'structured_values = { colour = local.later ? "green" : "" }'))
    assert "colour: green" in workspace.run("apply", "-auto-approve")


def test_a_replacement_shows_what_goes_and_what_comes(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    workspace.configure(release("demo", "demo"))
    workspace.converge()

    replaced = workspace.plan("-replace=chartplan_release.demo")
    assert "demo will be uninstalled" in replaced
    assert "demo will be installed" in replaced
    workspace.apply()

    workspace.configure(release("demo", "demo").replace('name  = "demo"', 'name = "other"'))
    renamed = workspace.converge()
    assert "demo will be uninstalled" in renamed
    assert "other will be installed" in renamed
    assert "uninstall = (known after apply)" in renamed


def test_what_is_unknown_is_not_reported_as_a_change(workspace: Workspace) -> None:
    workspace.chart("demo", "{{ if not .Values.bare }}\n" + SETTINGS + "{{ end }}")
    workspace.configure(release("demo", "demo", 'values = [yamlencode({ colour = local.later ? "blue" : "" })]'))
    workspace.converge()
    workspace.variables["round"] = 2
    report = workspace.plan().about("demo")
    assert "0 to delete" in report
    assert "Give the object itself as structured_values" in report

    unknown = PROVIDER.replace("var.kubeconfig", 'local.later ? var.kubeconfig : ""')
    workspace.configure(release("demo", "demo"), unknown)
    report = workspace.plan().about("demo")
    assert "1 to create or update" in report
    assert "will be created or updated" in report
    assert not re.search(r" --[a-z]", report.text)


def test_ignoring_all_changes_leaves_another_managers_alone(workspace: Workspace) -> None:
    workspace.chart("demo", WEB)
    workspace.configure(release("demo", "demo", "lifecycle { ignore_changes = all }"))
    workspace.converge()
    edit = {"op": "add", "path": "/spec/replicas", "value": 5}
    workspace.server("PATCH", workspace.path("deployments/web", APPS), [edit])
    workspace.plan(status=0)

    workspace.configure(release("demo", "demo"))
    assert "replicas: 2 -> 5" in workspace.plan()


@pytest.mark.parametrize("program", ["terraform"])
def test_notes_are_masked_and_a_description_keeps_the_revision(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS, files={"templates/NOTES.txt": "Log in with {{ .Values.word }}."})
    values = 'sensitive_values = ["word: correct-horse"]\n'
    workspace.configure(release("demo", "demo", values))
    assert_hidden("correct-horse", workspace.converge().text)
    assert workspace.state()["demo"]["metadata"]["notes"] == "Log in with (sensitive)."

    workspace.configure(release("demo", "demo", values + 'description = "new"'))
    assert "known after apply" not in workspace.converge()
    assert workspace.state()["demo"]["metadata"]["notes"] == "Log in with (sensitive)."


def test_notes_that_stay_are_not_printed(workspace: Workspace) -> None:
    notes = "Welcome.\nRead {{ .Values.page }}.\n"
    looked_up = notes + '{{ if lookup "v1" "ConfigMap" .Release.Namespace "flag" }}Flagged.{{ end }}'
    for name, text in {"plain": notes, "looks": looked_up}.items():
        settings = SETTINGS.replace("name: settings", f"name: {name}")
        workspace.chart(name, settings, files={"templates/NOTES.txt": text})

    def configure(values: str) -> None:
        workspace.configure("".join(release(name, name, f'values = ["{values}"]') for name in ("plain", "looks")))

    configure("{page: one, colour: red}")
    workspace.converge()
    configure("{page: one, colour: blue}")
    workspace.plan()
    looks, plain = workspace.run("show", "saved.tfplan").text.split("# chartplan_release.plain")
    assert "red -> blue" in looks
    assert "EOT -> (known after apply)" in looks
    assert "Welcome" not in plain
    workspace.server("POST", workspace.path("configmaps"), {"metadata": {"name": "flag"}})
    workspace.apply()
    assert workspace.state()["looks"]["metadata"]["notes"].endswith("Flagged.")

    configure("{page: two, colour: green}")
    assert "- Read one. + Read two." in workspace.converge()
