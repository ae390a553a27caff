"""A long list is planned within the default steps, which work that grows with its square would use up."""

import json

import pytest
from harness import Program

COUNT = 3000
EACH = f"{{{{ range {COUNT} }}}}"
INGRESS = (
    "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: web}\nspec:\n  rules:\n"
    + EACH
    + "  - host: shop{{ . }}.{{ $.Values.domain }}\n"
    + "    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}\n{{ end }}"
)
SECRET = (
    "apiVersion: v1\nkind: Secret\nmetadata: {name: web}\ndata:\n"
    + EACH
    + "  user{{ . }}: 'not base64, {{ . }} {{ $.Values.domain }}'\n{{ end }}"
)
POD = (
    "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n"
    + EACH
    + "  - {name: web{{ . }}, image: 'web:1', securityContext: {privileged: {{ ne $.Values.domain `old.example` }}}}\n"
    + "{{ end }}"
)
SERVICE = (
    "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  type: NodePort\n  ports:\n"
    + EACH
    + "  - {name: p{{ . }}, port: {{ add1 . | add (ternary 0 10000 (eq $.Values.domain `old.example`)) }}}\n{{ end }}"
)


HOST_PATHS = (
    "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  volumes:\n"
    + EACH
    + "  - {name: v{{ . }}, hostPath: {path: /{{ $.Values.domain }}/{{ . }}}}\n{{ end }}"
    + "  containers:\n  - name: web\n    image: web\n    volumeMounts:\n"
    + EACH
    + "    - {name: v{{ . }}, mountPath: /{{ . }}}\n{{ end }}"
)
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\ndata: {{ toJson .Values.settings }}\n"


def write_chart(chartplan: Program, template: str) -> None:
    chart = chartplan.folder / "chart"
    (chart / "templates").mkdir(parents=True)
    (chart / "Chart.yaml").write_text("apiVersion: v2\nname: long\nversion: 1.0.0\n")
    (chart / "values.yaml").write_text("domain: old.example\n")
    (chart / "templates/all.yaml").write_text(template)


def upgrade(chartplan: Program, template: str, *flags: str):
    write_chart(chartplan, template)
    (chartplan.folder / "old.yaml").write_text(chartplan("template", "web", "chart").stdout)
    return json.loads(chartplan("plan", "web", "chart", "--previous-manifests=old.yaml", "-o=json", *flags).stdout)


@pytest.mark.parametrize("flag", ["--unknown=domain", "--set=domain=new.example"])
def test_every_item_changes(chartplan: Program, flag: str) -> None:
    plan = upgrade(chartplan, INGRESS, flag)
    assert [change["action"] for change in plan["changes"]] == ["update"]
    assert [risk["code"] for risk in plan["risks"]] == ["exposed"]


def test_every_entry_of_a_secret_is_refused(chartplan: Program) -> None:
    (blocker,) = upgrade(chartplan, SECRET, "--set=domain=new.example")["blockers"]
    assert blocker["message"].count("must be base64") == 4
    assert f"and {COUNT - 4} more" in blocker["message"]
    assert "new.example" not in blocker["message"]


@pytest.mark.parametrize(
    ("template", "risk"),
    [(POD, "privileges_widened"), (HOST_PATHS, "privileges_widened"), (SERVICE, "exposed")],
    ids=["pod", "host paths", "ports"],
)
def test_every_container_or_port_has_a_risk(chartplan: Program, template: str, risk: str) -> None:
    plan = upgrade(chartplan, template, "--set=domain=new.example")
    assert risk in [found["code"] for found in plan["risks"]]


def test_every_value_changes_and_has_its_cause(chartplan: Program) -> None:
    write_chart(chartplan, CONFIG_MAP)
    for side in "old", "new":
        settings = {f"key{number}": f"{side}-{number}" for number in range(3 * COUNT)}
        (chartplan.folder / f"{side}.json").write_text(json.dumps({"settings": settings}))
    chartplan("resolve", "web", "chart", "--offline", "--values=old.json", "--save-state=state.json")
    flags = "--values=new.json", "--previous-state=state.json", "--limit=memory_bytes=100000000", "-o=json"
    plan = json.loads(chartplan("plan", "web", "chart", *flags).stdout)
    (change,) = plan["changes"]
    assert {field["because"][0]["name"] for field in change["fields"]} == {"settings"}
    assert {value["after"] for value in plan["values"]} == set(settings.values())


def test_hundreds_of_passwords_in_one_file_are_recovered(chartplan: Program) -> None:
    users = "{{- range 1000 }}\n    user{{ . }}:{{ randAlphaNum 16 }}\n{{- end }}\n"
    plan = upgrade(chartplan, "apiVersion: v1\nkind: Secret\nmetadata: {name: web}\nstringData:\n  users: |\n" + users)
    assert [value["fate"] for value in plan["generated"]] == ["keep"] * 1000


def test_every_object_has_an_unknown_name(chartplan: Program) -> None:
    objects = (
        "{{ range 7000 }}\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: '{{ $.Values.domain }}-{{ . }}'}"
    )
    plan = upgrade(chartplan, objects + "{{ end }}", "--unknown=domain")
    assert plan["complete"]
    assert [change["before"]["metadata"]["name"] for change in plan["changes"]] == [
        f"old.example-{number}" for number in range(7000)
    ]


def test_every_item_is_marked_by_a_path_of_its_own(chartplan: Program) -> None:
    write_chart(chartplan, "apiVersion: example.com/v1\nkind: Users\nmetadata: {name: web}\nspec: {{ toJson .Values }}")
    users = [{"name": f"user{number}", "pin": f"hidden-{number}"} for number in range(5 * COUNT)]
    (chartplan.folder / "users.json").write_text(json.dumps({"users": users}))
    marks = [f"--sensitive=users[{number}].pin" for number in range(len(users))]
    plan = chartplan("plan", "web", "chart", "--offline", "--values=users.json", "-o=json", *marks).stdout
    assert len(json.loads(plan)["changes"][0]["sensitive"]) == len(users)
    assert "hidden-" not in plan
