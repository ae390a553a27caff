"""The library, and the parts of this package that are not generated, agree with docs/request.schema.json."""

import inspect
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints

import chartplan
import jsonschema
import pytest
from chartplan import Document, Planner, Sensitive, Unknown, _native
from chartplan._chart import source_request
from chartplan._release import release_request
from charts import ECHO, ROOT, SHOP, read_empty_cluster

SCHEMA = json.loads((ROOT / "docs/request.schema.json").read_text())
DEFINITIONS = SCHEMA["$defs"]
REQUESTS = [name for name, rules in DEFINITIONS.items() if "x-functions" in rules]
EMPTY_CLUSTER = chartplan.open_reader(read_empty_cluster)
EMPTY_SET = chartplan.load_helmfile(content="releases: []", allow_no_matching_release=True)

# The least that each object needs. Opening a cluster asks the server nothing.
LEAST = {
    "canonicalize": {"manifests": {"text": ""}},
    "chart_file": {"path": "Chart.yaml", "text": ECHO["Chart.yaml"]},
    "chart_source": {"path": str(SHOP)},
    "cluster": {"server": "https://127.0.0.1:1"},
    "content": {"text": ""},
    "diff": {"before": {"text": ""}, "after": {"text": ""}},
    "document": {"value": {"a": 1}},
    "exec_plugin": {"command": "true"},
    "mark": {"pointer": "/a", "unknown": True},
    "mask": {"text": {"text": ""}},
    "plan": {"name": "web"},
    "revisions": {"name": "web", "before": 1},
    "render": {"name": "web"},
    "setting": {"path": "a", "value": {"a": 1}},
}
# What an object needs in order to take that field.
LEAST_FOR = {
    ("chart_source", "files"): {},
    ("chart_source", "reference"): {},
    ("content", "base64"): {},
    ("content", "file"): {},
    ("document", "url"): {},
    ("chart_file", "base64"): {"path": "Chart.yaml"},
    ("chart_file", "file"): {"path": "Chart.yaml"},
    ("setting", "type"): {"path": "a", "unknown": True},
}


def referred(rules: dict[str, Any]) -> str:
    return rules.get("items", rules).get("$ref", "").removeprefix("#/$defs/")


def fields_of(name: str) -> dict[str, Any]:
    fields = dict(DEFINITIONS[name].get("properties", {}))
    for group in DEFINITIONS[name].get("allOf", ()):
        fields |= fields_of(referred(group))
    return fields


def choices_of(rules: dict[str, Any]) -> tuple[str, ...]:
    return tuple(choice for choice in rules.get("enum", ()) if choice not in rules.get("x-aliases", ()))


def send(request: str, members: dict[str, Any]) -> object:
    context, watch, text = _native.Context("{}"), _native.Watch(None, None), json.dumps(members)
    release = (text, chartplan.load_chart(ECHO)._handle, None, None)
    return {
        "context": lambda: _native.Context(text),
        "chart_source": lambda: context.load_chart(text, watch),
        "cluster": lambda: context.open_cluster(text, watch),
        "reader": lambda: context.open_reader(text, print, None, None),
        "render": lambda: context.render(release, watch),
        "plan": lambda: context.plan(release, watch),
        "format": lambda: context.format(chartplan.plan("web", ECHO).to_json(), text, watch),
        "gate": lambda: context.gate(chartplan.plan("web", ECHO).to_json(), text),
        "revisions": lambda: context.diff_revisions(EMPTY_CLUSTER._handle, text, watch),
        "helmfile": lambda: context.load_helmfile(text, watch),
        "set_render": lambda: context.render_set(EMPTY_SET._handle, text, watch),
        "set_plan": lambda: context.plan_set(EMPTY_SET._handle, text, (), watch),
        "mask": lambda: context.mask(text),
        "canonicalize": lambda: context.canonicalize(text, watch),
        "diff": lambda: context.diff(text, watch),
    }[request]()


class Place(NamedTuple):
    """An object of a request, and the fields that lead to it, each with its definition."""

    definition: str
    steps: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        request = self.steps[0][0] if self.steps else self.definition
        return ".".join([request, *(field for _, field in self.steps)])

    def least(self, field: str) -> dict[str, Any]:
        return LEAST_FOR.get((self.definition, field), LEAST.get(self.definition, {}))

    def refusals(self, field: str, members: dict[str, Any]) -> tuple[bool, bool]:
        """Whether the library refuses that field of an object with these members, and whether the schema refuses it."""
        request, path = self.definition, field
        for request, step in reversed(self.steps):
            is_list = "items" in fields_of(request)[step]
            members = Place(request).least(step) | {step: [members] if is_list else members}
            path = f"{step}[0].{path}" if is_list else f"{step}.{path}"
        is_valid = jsonschema.Draft202012Validator({"$defs": DEFINITIONS, "$ref": f"#/$defs/{request}"}).is_valid(
            members
        )
        try:
            send(request, members)
        except chartplan.InternalError:
            raise
        except chartplan.InvalidRequestError as error:
            # The storage driver's own error names no field.
            return error.field.startswith(path) or (field == "storage" and "storage" in str(error)), not is_valid
        except chartplan.Error:
            pass  # the request was read
        return False, not is_valid


def places(place: Place) -> Iterator[Place]:
    yield place
    for field, rules in fields_of(place.definition).items():
        if inner := referred(rules):
            yield from places(Place(inner, (*place.steps, (place.definition, field))))


def samples(rules: dict[str, Any]) -> Iterator[tuple[object, bool]]:
    """Values for a field, each with whether it must be refused."""
    kinds = rules.get("type", "object" if "$ref" in rules else None)
    for kind, value in {"boolean": False, "string": "text", "integer": 1, "array": [], "object": {}}.items():
        if kinds is not None and kind not in kinds:
            yield value, True
    if "default" in rules:
        yield rules["default"], False
    if "items" in rules:
        yield from (([], False), ([1], True))
    if "enum" in rules:
        yield from ((choice, False) for choice in rules["enum"])
        yield "stranger", True
    if "minimum" in rules:
        yield from ((rules["minimum"], False), (rules["minimum"] - 1, True), (rules["maximum"] * 2, True))


every_place = pytest.mark.parametrize("place", [each for name in REQUESTS for each in places(Place(name))], ids=str)


def test_the_schema_is_one_and_has_every_function_that_takes_json() -> None:
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert [referred(each) for each in SCHEMA["anyOf"]] == REQUESTS
    declarations = re.findall(r"(chartplan_\w+)\(([^()]*)\);", (ROOT / "capi/chartplan.h").read_text())
    takes_json = re.compile(r"const char\* (options|source|settings|request)\b|const chartplan_release\*")
    functions = {function for name in REQUESTS for function in DEFINITIONS[name]["x-functions"]}
    assert functions == {name for name, parameters in declarations if takes_json.search(parameters)}


@every_place
def test_the_library_and_the_schema_take_the_same_values(place: Place) -> None:
    for field, rules in (fields_of(place.definition) | {"stranger": {}}).items():
        for value, is_refused in samples(rules) if rules else [(1, True)]:
            by_library, by_schema = place.refusals(field, place.least(field) | {field: value})
            assert (by_library, by_schema) == (is_refused, is_refused), (field, value)


@every_place
def test_the_library_and_the_schema_require_the_same_fields(place: Place) -> None:
    def required(name: str) -> set[str]:
        rules = DEFINITIONS[name]
        return set(rules.get("required", ())).union(*(required(referred(group)) for group in rules.get("allOf", ())))

    for field in fields_of(place.definition):
        without = {name: value for name, value in place.least(field).items() if name != field}
        assert place.refusals(field, without)[0] == (field in required(place.definition)), field


def test_the_library_describes_the_schema_and_what_it_writes() -> None:
    support = chartplan.describe()
    described = {name: {key: each.choices for key, each in fields.items()} for name, fields in support.requests.items()}
    assert described == {name: {key: choices_of(each) for key, each in fields_of(name).items()} for name in REQUESTS}
    assert support.version == chartplan.__version__

    resolution = chartplan.resolve("web", ECHO, plan=None)
    assert support.formats == chartplan.Formats(
        request=json.loads(release_request("web", {}))["format_version"],
        plan=resolution.plan.format_version,
        set_plan=EMPTY_SET.plan().format_version,
        memory=json.loads(resolution.memory)["format_version"],
        state=json.loads(resolution.state)["format_version"],
    )
    assert len({resolution.plan.format(style) for style in support.report_formats}) == len(support.report_formats)
    assert [each.version for each in support.helm_versions if each.is_default] == [resolution.plan.helm_version]
    for helm in support.helm_versions:
        for name in (helm.version, *helm.aliases):
            assert chartplan.plan("web", ECHO, helm_version=name).helm_version == helm.version


@pytest.mark.parametrize(
    ("definition", "function"),
    [
        ("context", Planner.__init__),
        ("reader", Planner.open_reader),
        ("format", Planner.format),
        ("format", chartplan.Plan.format),
        ("canonicalize", Planner.canonicalize),
        ("diff", Planner.diff),
    ],
)
def test_a_signature_has_the_fields_of_its_request(definition: str, function: Any) -> None:
    fields = {"style" if name == "format" else name: rules for name, rules in fields_of(definition).items()}
    parameters = inspect.signature(function).parameters
    assert parameters.keys() - {"self", "cancel", "read", "dry_run", "write", "plan"} == fields.keys() - {
        "format_version",
        "interface",
    }
    for name in parameters.keys() & fields.keys():
        rules, annotation = fields[name], parameters[name].annotation
        assert parameters[name].default in (rules.get("default"), None, (), inspect.Parameter.empty), name
        if "enum" in rules:
            assert tuple(re.findall(r"'(\w+)'", str(annotation))) == choices_of(rules)
        elif scalar := {"boolean": bool, "integer": int, "string": str}.get(rules.get("type")):
            assert annotation in (scalar, scalar | None), name


def test_ignore_rules_and_unknowns_have_the_types_of_the_schema() -> None:
    assert get_type_hints(chartplan.IgnoreRule) == dict.fromkeys(fields_of("ignore_rule"), str)
    assert get_args(get_type_hints(Unknown)["type"]) == choices_of(fields_of("mark")["type"])
    assert Unknown().type == fields_of("mark")["type"]["default"]


def test_values_are_written_with_every_field_of_the_schema() -> None:
    marked = {"a": Unknown("bool"), "b": Sensitive("x"), "c": chartplan.concat("x")}
    options = {
        "values": [
            marked,
            Path("file"),
            Sensitive(Document("a: 1", name="named")),
            Unknown(),
            chartplan.Url("https://127.0.0.1:1/values.yaml", timeout_seconds=5),
        ],
        "set_values": {"a": marked, "b": Path("file"), "c": b"bytes", "d": Unknown()},
    }
    request = json.loads(release_request("web", options))
    source = json.loads(source_request({"a": "text", "b": Path("file")}, {}))
    for each in (request, source):
        jsonschema.validate(each, SCHEMA)
    written = {
        "document": request["values"],
        "setting": request["set_values"],
        "mark": request["values"][0]["marks"],
        "chart_file": source["files"],
    }
    for definition, objects in written.items():
        assert set().union(*objects) == fields_of(definition).keys() - {"text"}  # all content goes as base64
