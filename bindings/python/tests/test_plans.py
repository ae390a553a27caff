import dataclasses
import io
import json
import pickle
import re
import tarfile
from importlib import metadata
from pathlib import Path
from typing import Any, get_args, get_type_hints, is_typeddict

import chartplan
import pytest
from chartplan import Gap, ListStep, Plan, Release, Sensitive, Source, Unknown
from charts import ECHO, ROOT, SHOP, chart_with, shown


def shop(host: object) -> dict[str, object]:
    return {"database": {"host": host, "password": Sensitive("correct-horse")}}


def test_a_plan_is_typed_and_says_what_an_unknown_waits_for() -> None:
    plan = chartplan.plan("shop", SHOP, values=shop(Unknown()))

    assert (plan.has_changes, plan.release.operation, plan.chart.version) == (True, "install", "1.0.0")
    secret, deployment = plan.changes
    assert (secret.kind, secret.action) == ("Secret", "create")
    assert "/data/DATABASE_PASSWORD" in secret.sensitive
    assert deployment.waits_for["/spec/template/spec/containers/0/env/0/value"] == (
        Source(kind="input", name="database.host"),
    )
    assert plan.generated[0].landings[0].pointer == "/data/SESSION_KEY"


def test_a_string_that_is_hidden_in_part_has_its_pieces() -> None:
    chart = ECHO | {"templates/NOTES.txt": "(sensitive) {{ .Values.a }}@{{ .Values.b }}"}
    plan = chartplan.plan("web", chart, values={"a": Sensitive("x"), "b": Unknown()})

    assert plan.notes.pieces == {"": ("(sensitive) ", Gap(hidden="sensitive"), "@", Gap(hidden="unknown"))}


def test_a_plan_of_format_1_0_is_read() -> None:
    plan = Plan.from_json((ROOT / "tests/plan/format-1.0/plan.json").read_text())

    assert (plan.format_version, plan.changes[1].action, plan.changes[1].pieces) == ("1.0", "update", {})
    change = plan.changes[1]
    assert (change.checked_by, change.side_effects, change.fields[0].not_applied) == ("nothing", (), False)


@pytest.mark.parametrize("previous", [None, ROOT / "tests/shared_cases/inputs/previous.yaml"])
def test_the_types_hold_every_member_of_a_plan(previous: Path | None) -> None:
    chart = ROOT / "tests/shared_cases/chart"
    values = {"greeting": Unknown(), "token": Sensitive(Unknown())}
    plan = chartplan.plan("web", chart, previous_manifests=previous, set_values=values, ignore=[{"kind": "Pod"}])
    members = dataclasses.asdict(plan)
    stored = json.loads(members.pop("_json"))

    assert all([plan.hooks, plan.assumptions, plan.changes[0].fields if previous else plan.crds])
    stored["release"] |= {"rollback_to": None}
    for change in stored["changes"] + stored["hooks"] + stored["crds"]:
        change["omitted"] = False
    assert json.loads(json.dumps(members)) == {"values": [], "cluster": None} | stored


def names_in_schema(schema: object) -> set[str]:
    if isinstance(schema, dict):
        return set(schema.get("properties", ())) | names_in_schema(list(schema.values()))
    return set().union(*map(names_in_schema, schema)) if isinstance(schema, list) else set()


def names_in_type(kind: Any) -> set[str]:
    if dataclasses.is_dataclass(kind) or is_typeddict(kind):
        hints = get_type_hints(kind)
        return set(hints).union(*map(names_in_type, hints.values()))
    return set().union(*map(names_in_type, get_args(kind)))


def test_the_types_have_every_member_of_the_schema() -> None:
    schema = json.loads((ROOT / "docs/plan.schema.json").read_text())

    assert get_type_hints(Plan).keys() - {"_json"} == schema["properties"].keys()
    assert names_in_type(Plan) - {"_json"} == names_in_schema(schema)


def test_a_plans_ignore_rules_can_be_given_again() -> None:
    plan = chartplan.plan("web", ECHO, ignore=[{"kind": "Pod"}])

    assert plan.ignore == ({"kind": "Pod", "namespace": "", "name": "", "path": ""},)
    assert chartplan.resolve("web", ECHO, plan=plan, ignore=plan.ignore).plan.ignore == plan.ignore
    assert chartplan.plan("web", ECHO).ignore == ()


def test_results_promise_no_order_of_their_fields() -> None:
    exported = [getattr(chartplan, name) for name in chartplan.__all__]
    positional = {kind for kind in exported if dataclasses.is_dataclass(kind) and vars(kind).get("__match_args__")}
    assert positional == {chartplan.Document, chartplan.Url, Unknown}


def test_the_aliases_in_signatures_are_exported() -> None:
    assert get_type_hints(chartplan.load_chart)["source"] == chartplan.ChartSource
    assert get_type_hints(chartplan.open_reader)["read"] == chartplan.Reader
    assert get_type_hints(Plan.format)["style"] == chartplan.Style
    assert {"ChartSource", "Reader", "Style"} <= set(chartplan.__all__)


@pytest.mark.parametrize(("name", "version"), [(3, "3.19.0"), ("3", "3.19.0"), (4, "4.2.0"), ("4.2.0", "4.2.0")])
def test_a_helm_version_is_an_int_or_a_str(name: int | str, version: str) -> None:
    assert chartplan.plan("web", ECHO, helm_version=name).helm_version == version


def test_a_plan_prints_as_a_diff_and_as_html() -> None:
    plan = chartplan.plan("web", chart_with('"<script>"'))

    assert "+ ConfigMap" in str(plan)
    assert "&lt;script&gt;" in plan._repr_html_()
    assert "```" in plan.format("markdown")
    assert "\x1b[" in chartplan.Planner().format(plan, color=True)
    assert repr(plan) == "<Plan to install web: 1 objects, has_changes=True>"


def test_a_report_has_the_detail_asked_for_and_may_hold_many_plans() -> None:
    plan = chartplan.plan("web", chart_with('"content"'))

    assert "content" not in plan.format(detail="summary")
    assert "+ kind: ConfigMap" in plan.format(detail="full")
    assert plan.format("html", page=True).startswith("<!doctype html>")
    assert chartplan.format_many(iter([plan, plan])).startswith("2 plans: 2 with changes.")
    assert "web (staging)" in chartplan.format_many({"staging": plan}, "markdown")
    with pytest.raises(chartplan.InvalidRequestError, match=r"plans\[1\]"):
        chartplan.format_many([plan, plan.to_json()])  # type: ignore[list-item]


def test_a_stored_plan_comes_back_the_same() -> None:
    plan = chartplan.plan("shop", SHOP, values=shop(Unknown()))

    assert Plan.from_json(plan.to_json() + "\n") == plan
    assert Plan.from_json(plan.to_json().encode()) == plan
    assert Plan.from_json(plan.to_json().encode("utf-8-sig")) == plan
    assert Plan.from_json(plan.to_json().encode("utf-16")) == plan
    assert pickle.loads(pickle.dumps(plan)) == plan
    assert Plan.from_json('{"added_later":1,' + plan.to_json()[1:]).changes == plan.changes


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"format_version": "2.0"}', b"\xff", "{}\0"])
def test_what_is_not_a_plan_is_refused(text: str | bytes) -> None:
    with pytest.raises(chartplan.InvalidRequestError):
        Plan.from_json(text)


@pytest.mark.parametrize("stored", [Path("plan.json"), {}, None])
def test_a_stored_plan_must_be_text(stored: Any) -> None:
    with pytest.raises(chartplan.InvalidRequestError, match="plan: must be JSON text as str or bytes"):
        Plan.from_json(stored)


def test_only_an_uninstall_needs_no_chart() -> None:
    with pytest.raises(chartplan.InvalidRequestError, match=r"^chart: .*uninstall=True"):
        chartplan.plan("web", None)


def test_resolving_with_no_plan_has_to_be_asked_for() -> None:
    with pytest.raises(TypeError, match="'plan'"):
        chartplan.resolve("web", ECHO)  # type: ignore[call-arg]
    assert chartplan.resolve("web", ECHO, plan=None).has_changes


def test_resolving_gives_a_frozen_chart_and_a_state_that_converges() -> None:
    plan = chartplan.plan("shop", str(SHOP), values=shop(Unknown()))
    resolution = chartplan.resolve("shop", str(SHOP), plan=plan, values=shop("db"))

    assert resolution.has_changes
    assert json.loads(resolution.values) == {"database": {"host": "db", "password": "correct-horse"}}
    assert "correct-horse" in resolution.secrets
    assert "postgres://db:5432" in resolution.manifests[1].text
    with tarfile.open(fileobj=io.BytesIO(resolution.archive)) as archive:
        assert any(Path(name).match("*/Chart.yaml") for name in archive.getnames())
    assert not chartplan.plan("shop", SHOP, values=shop("db"), previous_state=resolution.state).has_changes

    removal = chartplan.plan("shop", None, uninstall=True, previous_state=Sensitive(resolution.state))
    assert {change.action for change in removal.changes} == {"delete"}


def test_the_bodies_of_unchanged_objects_can_be_left_out() -> None:
    state = chartplan.resolve("shop", SHOP, plan=None, values=shop("db")).state
    plan = chartplan.plan("shop", SHOP, values=shop("db"), previous_state=state, omit_unchanged=True)
    [secret] = (change for change in plan.changes if change.kind == "Secret")
    assert (secret.omitted, secret.before, secret.after) == (True, None, None)


def test_resolving_refuses_what_the_plan_did_not_show() -> None:
    plan = chartplan.plan("shop", SHOP, values=shop(Unknown()))
    with pytest.raises(chartplan.RefusedError, match="replicas"):
        chartplan.resolve("shop", SHOP, plan=plan, values=shop("db"), set=["replicas=9"])


def test_plan_many_gives_each_plan_or_error_in_order() -> None:
    chart = chartplan.load_chart(chart_with('{{ required "no n" .Values.n | quote }}'))
    seen: list[chartplan.Progress] = []
    releases = [Release("a", chart, values={"n": 1}), Release("b", chart), Release("c", chart_with("x"))]
    first, second, third = chartplan.plan_many(iter(releases), progress=seen.append)

    assert isinstance(first, Plan)
    assert isinstance(second, chartplan.TemplateExecutionError)
    assert isinstance(third, Plan)
    assert (shown(first), shown(third)) == ("1", "x")
    assert [(it.stage, it.done, it.total) for it in seen] == [("plan", 1, 3), ("plan", 2, 3), ("plan", 3, 3)]
    assert chartplan.plan_many([]) == []


def test_plan_many_goes_on_after_a_release_that_cannot_be_sent(tmp_path: Path) -> None:
    seen: list[chartplan.Progress] = []
    releases = [
        Release("a", tmp_path / "nowhere"),
        Release("b", b"no archive"),
        Release("c", ECHO, values={"n": float("nan")}),
        Release("d", ECHO),
    ]
    missing, broken, refused, plan = chartplan.plan_many(releases, progress=seen.append)

    assert isinstance(missing, chartplan.FileError)
    assert isinstance(broken, chartplan.ChartError)
    assert isinstance(refused, chartplan.InvalidRequestError)
    assert refused.field == "values[0].n"
    assert plan == chartplan.plan("d", ECHO)
    assert sorted((it.subject, it.total) for it in seen) == [(index, 4) for index in "0123"]


def test_releases_can_name_the_same_chart() -> None:
    plans = chartplan.plan_many(Release(name, SHOP, values=shop("db")) for name in "ab")
    assert plans == [chartplan.plan(name, SHOP, values=shop("db")) for name in "ab"]


def test_a_post_renderer_changes_the_plan() -> None:
    assert shown(chartplan.plan("web", chart_with("old"), post_render=lambda text: text.replace("old", "new"))) == "new"


def test_rendering_gives_the_text_and_its_parts() -> None:
    chart = chart_with("{{ .Release.Namespace }}") | {"templates/NOTES.txt": '{{ b64dec "/w==" }}'}
    rendering = chartplan.render("web", chart, namespace="apps", list_documents=True, list_files=True)

    assert str(rendering).startswith("---\n# Source: tiny/templates/map.yaml\n")
    assert [(it.source, it.text.split()[-1]) for it in rendering.manifests] == [("tiny/templates/map.yaml", "apps")]
    assert list(rendering.files) == ["tiny/templates/map.yaml"]
    assert rendering.notes.encode(errors="surrogateescape") == b"\xff"


POD = "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: %s}]}}"
SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {key: abc}}"


def test_diff_names_each_field(tmp_path: Path) -> None:
    (tmp_path / "old.yaml").write_text(POD % "a")
    (field,) = chartplan.diff(tmp_path / "old.yaml", POD % "b").changes[0].fields

    assert (field.before, field.after) == ("a", "b")
    assert field.path == ("spec", "containers", ListStep(index=0, key="name", label="c"), "image")
    assert not chartplan.diff(POD % "a", POD % "b", ignore=[{"path": "/spec/**"}]).has_changes


def test_canonical_form_hides_secrets_unless_asked() -> None:
    (hidden,) = chartplan.canonicalize(SECRET, namespace="apps").objects

    assert (hidden.namespace, hidden.object["data"], hidden.sensitive) == ("apps", {"key": None}, ("/data/key",))
    assert "key: YWJj" in str(chartplan.canonicalize(SECRET, reveal_secrets=True))


def test_an_error_has_its_class_and_location_even_after_pickling() -> None:
    with pytest.raises(chartplan.TemplateSyntaxError) as raised:
        chartplan.plan("web", chart_with("{{ if }}"))
    error = pickle.loads(pickle.dumps(raised.value))

    assert (error.code, error.file, error.line) == ("template_syntax", "tiny/templates/map.yaml", 6)
    assert str(error) == str(raised.value)


def test_an_error_advises_arguments_and_not_flags() -> None:
    metadata = "{apiVersion: v2, name: web, version: 1.0.0, dependencies: [{name: db, version: 1.0.0}]}"
    with pytest.raises(chartplan.ChartError, match=r"use load_chart\(\) with fetch_dependencies=True"):
        chartplan.plan("web", {"Chart.yaml": metadata})
    with pytest.raises(chartplan.TemplateExecutionError, match="pass --devel"):
        chartplan.plan("web", chart_with('{{ fail "pass --devel" }}'))


def test_a_slip_in_an_argument_gets_what_was_meant() -> None:
    with pytest.raises(chartplan.InvalidRequestError, match=r"did you mean create_namespace\?"):
        chartplan.plan("web", ECHO, create_namspace=True)
    with pytest.raises(chartplan.InvalidRequestError, match="must be one of: off, auto, required"):
        chartplan.plan("web", ECHO, server_check=True)


def test_every_documented_error_code_has_a_class() -> None:
    table = (ROOT / "docs/requests.md").read_text().partition("## Error codes")[2]
    codes = {code for row in re.findall(r"^\| (`.*?) \|", table, re.M) for code in re.findall(r"\w+", row)}
    assert {kind.code for kind in chartplan.Error.__subclasses__()} == codes


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"namspace": "a"}, "namspace"),
        ({"set": "a=1"}, "set"),
        ({"cluster": "production"}, "cluster"),
        ({"post_render": lambda _: None}, "post_render"),
        ({"previous_manifests": 1}, "previous_manifests"),
    ],
)
def test_a_wrong_option_is_named(options: dict[str, Any], field: str) -> None:
    with pytest.raises(chartplan.InvalidRequestError) as raised:
        chartplan.plan("web", ECHO, **options)
    assert raised.value.field == field


def test_a_planner_keeps_its_limits() -> None:
    with pytest.raises(chartplan.LimitError):
        chartplan.Planner(limits={"steps": 50}).plan("web", chart_with("{{ range until 100 }}x{{ end }}"))


def test_what_a_function_takes_for_a_moment_counts_as_memory() -> None:
    planner = chartplan.Planner(limits={"memory_bytes": 10_000_000})
    assert shown(planner.plan("web", chart_with('x{{ repeat 1000000 "x" | upper | len }}'))) == "x1000000"
    with pytest.raises(chartplan.LimitError, match="memory_bytes"):
        planner.plan("web", chart_with('x{{ repeat 4000000 "x" | upper | len }}'))


def test_the_package_has_the_version_of_the_library() -> None:
    assert chartplan.__version__ == metadata.version("chartplan")
