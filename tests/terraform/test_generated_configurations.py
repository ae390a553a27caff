"""Seeded configurations in which inputs, the cluster, a Secret or a CRD come about only during the apply.

Each must apply at the first attempt. CHARTPLAN_SEEDS=1-50 tries more.
"""

import os
import random

import pytest
from cluster_charts import PASSWORD, WIDGET, widget_definition
from workspace import PROVIDER, Workspace, release

RELEASES, ROUNDS = 8, 3
FIRST, _, LAST = os.environ.get("CHARTPLAN_SEEDS", "1-2").partition("-")

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}-%s\ndata:\n  it: %s\n"
LOOKUP = '(lookup "v1" "Secret" .Release.Namespace "db")'
TEMPLATES = [
    MAP % ("plain", "{{ quote .Values.word | default `none` }}"),
    MAP % ("hashed", "{{ toYaml .Values | sha256sum | quote }}"),
    MAP % ("drawn", "{{ randAlphaNum 12 | quote }}"),
    MAP % ("revision", "{{ quote .Release.Revision }}"),
    MAP % ("copied", f'{{{{ dig "data" "password" "none" {LOOKUP} | sha256sum | quote }}}}'),
    "{{ if .Values.word }}\n" + MAP % ("switched", "there") + "{{ end }}",
    f"{{{{ if {LOOKUP} }}}}\n" + MAP % ("found", "there") + "{{ end }}",
    '{{ if .Capabilities.APIVersions.Has (print .Release.Namespace ".test/v1") }}\n'
    + WIDGET.replace("name: one", "name: {{ .Release.Name }}")
    + "{{ end }}",
]
INPUTS = [
    "structured_values = {{ word = {} }}",
    "values = [yamlencode({{ word = {} }})]",
    "sensitive_values = [yamlencode({{ word = {} }})]",
    'set = [{{ name = "word", value = {} }}]',
    'set_sensitive = [{{ name = "word", value = {} }}]',
    'set_wo = [{{ name = "word", value = {} }}]',
    "description = {}",
]
REPLACED = "lifecycle { replace_triggered_by = [terraform_data.later] }"
EXTRAS = ["", REPLACED, "force_update = true", "take_ownership = true", 'version = local.later ? "1.0.0" : ""']


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_every_run_applies_at_once(workspace: Workspace, seed: int) -> None:
    chance = random.Random(seed)
    workspace.chart("base", PASSWORD, files={"crds/widget.yaml": widget_definition(workspace.namespace)})
    base_from = chance.randrange(ROUNDS)
    inputs = [chance.choice(INPUTS) for _ in range(RELEASES)]
    extras = [chance.choice(EXTRAS) for _ in range(RELEASES)]
    for number in range(RELEASES):
        workspace.chart(f"chart{number}", *chance.sample(TEMPLATES, chance.randint(1, 3)))

    for round_ in range(ROUNDS):
        workspace.variables["round"] = round_
        text, after = "", ""
        if round_ >= base_from:
            text = release("base", "base", f'structured_values = {{ password = "password-{round_}" }}')
            after = "depends_on = [chartplan_release.base]"
        for number in range(RELEASES):
            word = f'"{chance.choice(["", "one", "two"])}"'
            given = inputs[number].format(chance.choice([word, f'local.later ? {word} : "never"']))
            text += release(f"r{number}", f"chart{number}", f"{given}\n{extras[number]}\n{after}")
        cluster = chance.choice(["var.kubeconfig"] * 3 + ['local.later ? var.kubeconfig : ""'])
        workspace.configure(text, PROVIDER.replace("var.kubeconfig", cluster))
        workspace.plan()
        workspace.apply()
        assert {each["status"] for each in workspace.state().values()} == {"deployed"}

    # A release that had nothing to do sees only now what the others did.
    workspace.run("apply", "-auto-approve")
    workspace.plan(status=0)
    assert len(workspace.revisions()) == RELEASES + 1
