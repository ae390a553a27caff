"""The five scenarios. Each test puts many releases into one configuration, since a run of Terraform takes a second.

The plan is empty for `set` entries in a new order, `type` from null to "auto", and a comment in a sole `values`
document. It is empty with a warning for drift that Helm leaves, and for a key or a service account that left the chart
and stayed. A new description, or a chart version that changes no object, makes no revision, so `metadata` keeps the old
one. Under unknown `kubernetes` settings, each object is "created or updated". A chart that fails for want of something
in the cluster gives a warning, since another resource may create it.
"""

from chart_servers import FileServer
from cluster_charts import HOOK, LOOKED_UP_PASSWORD, PASSWORD, SETTINGS, WEB, WEBHOOK, WIDGET, widget_definition
from workspace import Workspace, assert_hidden, release

APPS = "apis/apps/v1"

# Puts its key into a Secret and, hashed, into a pod. An empty key changes its shape.
AGENT = """\
{{- if .Values.key }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
data:
  key: {{ b64enc .Values.key }}
---
{{- end }}
apiVersion: v1
kind: PodTemplate
metadata:
  name: {{ .Release.Name }}
template:
  metadata:
    annotations:
      checksum: {{ .Values.key | default "" | sha256sum | quote }}
  spec:
    containers: [{name: agent, image: "agent:{{ .Values.tag | default "default" }}"}]
"""

# Prints each of its values.
ECHO = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  {{- range $key, $value := .Values }}
  {{ $key | quote }}: {{ quote $value }}
  {{- end }}
"""

SERVICE = """\
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: NodePort
  ports: [{port: 80}]
"""

STAMP = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: stamp
data:
  time: {{ now | unixEpoch | quote }}
  revision: {{ quote .Release.Revision }}
"""

# Sees the cluster through `lookup` and .Capabilities, and can be told to insist on the Secret.
READER = """\
{{- $found := dig "data" "password" "" (lookup "v1" "Secret" .Release.Namespace "db") }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
data:
  copy: {{ if .Values.insist }}{{ required "no Secret db" $found }}{{ else }}{{ $found | default "bm9uZQ==" }}{{ end }}
"""
OPTIONAL_WIDGET = (
    f'{{{{ if .Capabilities.APIVersions.Has (print .Release.Namespace ".test/v1") }}}}\n{WIDGET}{{{{ end }}}}'
)


def test_unknown_inputs_apply_at_the_first_attempt(workspace: Workspace) -> None:
    workspace.chart("agent", AGENT)
    workspace.variables["key"] = "first-api-key"
    workspace.configure(
        """
        variable "key" { sensitive = true }
        locals {
          key   = local.later ? var.key : "never"
          empty = local.later ? "" : "never"
          tag   = local.later ? "late" : "never"
          json  = jsonencode({ tag = local.tag })
        }
        """
        + release("set", "agent", 'set_sensitive = [{ name = "key", value = local.key }]')
        + release("empty", "agent", 'set = [{ name = "key", value = local.empty }]')
        + release("document", "agent", "values = [yamlencode({ tag = local.tag })]")
        + release("structured", "agent", 'structured_values = { tag = "known", key = local.tag }')
        + release("whole", "agent", 'structured_values = jsondecode(local.json)\nvalues = split("|", local.json)')
        + release(
            "mixed", "agent", 'structured_values = { a = null, b = [1, "x", {}, local.tag], c = toset([local.tag]) }'
        )
        + release("unnamed", "agent", 'set = [{ name = local.later ? "tag" : "x", value = "named" }]')
    )
    planned = workspace.plan()
    assert "image: agent:default" in planned.about("set")
    assert "checksum: (known after apply)" in planned.about("set")
    assert "image: agent:known" in planned.about("structured")
    assert "will be installed" in planned.about("document")
    assert "agent:default" not in planned.about("document")
    assert "depends on: the names in set" in planned.about("unnamed")
    applied = workspace.apply()
    workspace.plan(status=0)
    assert workspace.secret("set") == {"key": "first-api-key"}
    assert workspace.get("secrets/empty") is None
    assert workspace.get("podtemplates/document")["template"]["spec"]["containers"][0]["image"] == "agent:late"

    # All are unknown again, and only the key turns out to differ.
    workspace.variables |= {"round": 2, "key": "second-api-key"}
    rotated = workspace.converge()
    assert workspace.secret("set") == {"key": "second-api-key"}
    assert workspace.revisions() == {"set": 2} | dict.fromkeys(
        ["empty", "document", "structured", "whole", "mixed", "unnamed"], 1
    )
    for key in ("first-api-key", "second-api-key"):
        assert_hidden(key, planned.text + applied.text + rotated.text)


def test_generated_values_are_drawn_once_and_rotated_on_request(workspace: Workspace) -> None:
    def generated() -> list[dict[str, str]]:
        return [workspace.secret(name) for name in ("tls", "admin", "db")]

    workspace.chart("generator", WEBHOOK, PASSWORD, LOOKED_UP_PASSWORD, STAMP, WEB, HOOK)
    workspace.chart("service", SERVICE)
    workspace.configure(
        'variable "tag" { default = "1" }\nvariable "rotation" { default = "a" }'
        + release(
            "generator",
            "generator",
            'set = [{ name = "tag", value = var.tag }]\nrotate = { "Secret/db" = var.rotation }',
        )
        + release("service", "service", 'namespace = "${var.namespace}-new"\ncreate_namespace = true')
    )
    installed = workspace.converge()
    first = generated()
    service = workspace.server("GET", f"/api/v1/namespaces/{workspace.namespace}-new/services/web")
    assert service["spec"]["ports"][0]["nodePort"]

    workspace.variables["tag"] = "2"
    bumped = workspace.converge()
    assert "web:1 -> web:2" in bumped.about("generator")
    assert "hook will run" in bumped.about("generator")
    assert generated() == first
    assert workspace.get("configmaps/stamp")["data"]["revision"] == "2"

    workspace.variables["rotation"] = "b"
    rotated = workspace.converge()
    assert generated()[:2] == first[:2]
    assert generated()[2] != first[2]
    shown = installed.text + bumped.text + rotated.text + str(workspace.state())
    for secret in (first[0]["tls.key"], first[1]["password"], first[2]["password"], generated()[2]["password"]):
        assert_hidden(secret, shown)


def test_a_secret_and_a_crd_may_come_from_another_resource_of_the_same_apply(workspace: Workspace) -> None:
    after = "depends_on = [chartplan_release.base]"
    workspace.chart("base", PASSWORD, files={"crds/widget.yaml": widget_definition(workspace.namespace)})
    workspace.chart("reader", READER)
    workspace.chart("optional", OPTIONAL_WIDGET)
    workspace.chart("widget", WIDGET.replace("name: one", "name: two"))
    workspace.configure(
        release("base", "base")
        + release("reader", "reader", after)
        + release("insistent", "reader", f"{after}\nstructured_values = {{ insist = true }}")
        + release("optional", "optional", after)
        + release("widget", "widget", after)
    )
    run = workspace.converge()
    assert "no Secret db" in run.about("insistent")
    password = workspace.secret("db")["password"]
    assert workspace.secret("reader") == workspace.secret("insistent") == {"copy": password}
    widgets = workspace.get("widgets", f"apis/{workspace.namespace}.test/v1")["items"]
    assert [widget["metadata"]["name"] for widget in widgets] == ["one", "two"]
    assert_hidden(password, run.text)


def test_a_plan_shows_changes_and_drift_by_field(workspace: Workspace) -> None:
    def edit(pointer: str, value: object) -> None:
        workspace.server(
            "PATCH", workspace.path("deployments/web", APPS), [{"op": "add", "path": pointer, "value": value}]
        )

    workspace.chart("web", WEB, SERVICE, SETTINGS)
    workspace.configure(
        'variable "tag" { default = "1" }' + release("web", "web", "structured_values = { tag = var.tag }")
    )
    workspace.converge()

    workspace.variables["tag"] = "2"
    bump = workspace.plan()
    assert "web:1 -> web:2" in bump
    assert len(bump.about("web").text.splitlines()) < 25
    workspace.variables["tag"] = "1"

    edit("/spec/replicas", 5)
    workspace.server("DELETE", workspace.path("services/web"))
    repair = workspace.converge()
    assert "replicas: 2 -> 5" in repair
    assert "is missing from the cluster" in repair
    assert workspace.get("deployments/web", APPS)["spec"]["replicas"] == 2
    assert workspace.get("services/web")

    edit("/spec/template/spec/containers/0/env/-", {"name": "BY_HAND", "value": "yes"})
    noticed = workspace.plan(status=0)
    assert "BY_HAND" in noticed
    assert "the apply leaves this in place" in noticed

    assert "Service" in workspace.plan("-destroy").about("web")
    workspace.apply()
    assert workspace.revisions() == {}
    assert workspace.get("services/web") is None


def test_a_newer_chart_shows_when_no_version_is_pinned(workspace: Workspace, repository: FileServer) -> None:
    def publish(version: str) -> None:
        workspace.chart("live", SETTINGS.replace('"red"', f'"{version}"'))
        workspace.helm("package", "live", "--version", version, "--destination", repository.folder)
        workspace.helm("repo", "index", repository.folder)

    source = f'repository = "{repository.url}"\nrepository_ca_file = "{repository.certificate.path}"'
    workspace.configure(release("live", "live", source).replace('"./live"', '"live"'))
    publish("1.0.0")
    workspace.converge()
    publish("1.1.0")
    assert "chart live 1.0.0 -> 1.1.0" in workspace.converge()
    assert workspace.state()["live"]["version"] == "1.1.0"


def test_the_same_effective_values_make_no_revision(workspace: Workspace) -> None:
    a, b = '{ name = "a", value = "1" }', '{ name = "x\\\\.y", value = sensitive("2") }'
    workspace.chart("echo", ECHO)
    workspace.configure(release("echo", "echo", f'values = ["c: d"]\nset = [{a}, {b}]'))
    workspace.converge()
    assert workspace.get("configmaps/echo")["data"] == {"a": "1", "x.y": "2", "c": "d"}

    typed = a.replace("}", ', type = "auto" }')
    workspace.configure(release("echo", "echo", f'values = ["# why\\nc:   d"]\nset = [{b}, {typed}]'))
    workspace.plan(status=0)

    # Terraform must record these, and Helm has nothing to do.
    workspace.configure(release("echo", "echo", f'structured_values = {{ c = "d" }}\nset = [{a}, {b}]\ntimeout = 60'))
    assert "Warning: Release" not in workspace.converge()
    assert workspace.revisions() == {"echo": 1}


def test_secrets_are_guessed_unless_that_is_turned_off(workspace: Workspace) -> None:
    workspace.chart("echo", ECHO)
    values = 'structured_values = {{ queue = "amqp://shop:{}@broker", existingSecret = "shop-login" }}\n'
    workspace.configure(
        release("guessed", "echo", values.format("correct-horse"))
        + release("plain", "echo", values.format("battery-staple") + "guess_secrets = false")
    )
    run = workspace.converge()
    assert "amqp://shop:(sensitive)@broker" in run.about("guessed")
    assert "shop-login" in run.about("guessed")
    assert "amqp://shop:battery-staple@broker" in run.about("plain")


def test_no_secret_shows_on_either_side_of_a_rotation(workspace: Workspace) -> None:
    workspace.chart("echo", ECHO)
    workspace.chart("db", PASSWORD.replace(".Values.password", ".Values.plain"))
    document = "values = [yamlencode({ %s = var.secret })]"
    entry = '%s = [{ name = "%s", value = var.secret }]'
    releases = {
        "keyed-set": entry % ("set", "adminPassword"),
        "keyed-values": document % "apiKey",
        "sensitive": entry % ("set_sensitive", "plain"),
        "write-only": entry % ("set_wo", "plain"),
        "pinned": entry % ("set_wo", "plain") + "\nset_wo_revision = var.revision",
        "path": document % "plain" + '\nsensitive_paths = ["plain"]',
        "all-values": document % "plain" + "\nmask_all_inputs = true",
        "all-set": entry % ("set", "plain") + "\nmask_all_inputs = true",
    }
    workspace.configure(
        'variable "secret" { sensitive = true }\nvariable "revision" { default = 1 }'
        + release("db", "db", entry % ("set", "plain"))
        + "".join(release(name, "echo", arguments) for name, arguments in releases.items())
    )
    shown = ""
    for secret in ("correct-horse", "battery-staple"):
        workspace.variables["secret"] = secret
        run = workspace.converge()
        assert all("(sensitive)" in run.about(name) for name in releases.keys() - {"pinned"})
        shown += run.text + str([(each["metadata"], each["set_wo"]) for each in workspace.state().values()])
    assert_hidden("correct-horse", shown)
    assert_hidden("battery-staple", shown)
    assert workspace.get("configmaps/write-only")["data"] == {"plain": "battery-staple"}
    assert workspace.get("configmaps/pinned")["data"] == {"plain": "correct-horse"}

    workspace.variables["revision"] = 2
    workspace.converge()
    assert workspace.get("configmaps/pinned")["data"] == {"plain": "battery-staple"}
