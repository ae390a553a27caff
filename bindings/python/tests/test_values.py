"""How Python's objects become values.

An int or bool key is read as in a file. In set_values, bytes or a Path becomes a string. An int too large for a
float64, a path that is not UTF-8 and a cycle are refused. Credentials, at any depth, and previous_state may be
Sensitive too. Bytes and files are not searched for the text of a formatted Sensitive.
"""

import json
import threading
import traceback
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import MappingProxyType
from typing import Any

import chartplan
import pytest
from chartplan import Document, Sensitive, Unknown
from charts import ECHO, SHOP, chart_with, shown

PASSWORD = "correct-horse"


def received(**options: Any) -> Any:
    return json.loads(shown(chartplan.plan("web", ECHO, **options)))


def test_python_values_arrive_intact() -> None:
    values = {"text": 'a,b=c "\0" 日本 🚀', "list": (1, 2.5, True), "a.b/c": MappingProxyType({"": []})}
    assert received(values=values) == {"text": values["text"], "list": [1, 2.5, True], "a.b/c": {"": []}}


def test_a_str_that_is_a_url_is_downloaded(tmp_path: Path) -> None:
    (tmp_path / "far.yaml").write_text("a: far")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert received(values=f"http://127.0.0.1:{server.server_port}/far.yaml") == {"a": "far"}


def test_sources_merge_in_order(tmp_path: Path) -> None:
    file = tmp_path / "values.yaml"
    file.write_text("{a: file, b: file, c: file, d: file}")
    layers = [str(file), {"b": "dict"}, Document("c: text"), Document("d: utf16".encode("utf-16"))]

    assert received(values=layers) == {"a": "file", "b": "dict", "c": "text", "d": "utf16"}
    assert received(values=file, set=["a=1"], set_values={"b": None, "c": {"x": "y"}, "d": file, "e[0]": b"z"}) == {
        "a": 1,
        "b": None,
        "c": {"x": "y"},
        "d": file.read_text(),
        "e": ["z"],
    }


@pytest.mark.parametrize(
    ("value", "display"),
    [
        (Unknown(), "https://(known after apply)"),
        (Sensitive(PASSWORD), "https://(sensitive)"),
        (Sensitive(Sensitive(PASSWORD)), "https://(sensitive)"),
    ],
)
def test_a_mark_reaches_its_place_whatever_the_keys(value: object, display: str) -> None:
    chart = chart_with('"https://{{ index .Values "a/~b" 1 }}"')
    assert shown(chartplan.plan("web", chart, values={"a/~b": [0, value]})) == display
    assert shown(chartplan.plan("web", chart, set_values={"a/~b[1]": value})) == display


def test_a_value_can_be_both_unknown_and_sensitive() -> None:
    (change,) = chartplan.plan("web", chart_with("{{ .Values.a | quote }}"), values={"a": Sensitive(Unknown())}).changes
    assert change.unknown == change.sensitive == ("/data/it",)


@pytest.mark.parametrize("as_text", [str, "{}:5432".format, "{:>10}".format, "%s:5432".__mod__])
def test_an_unknown_cannot_become_a_known_string(as_text: Callable[[object], str]) -> None:
    with pytest.raises(TypeError, match="for the whole string"):
        as_text(Unknown())
    assert as_text(repr(Unknown())).startswith("Unknown(type='string')")


def test_an_unknown_document_makes_the_plan_incomplete() -> None:
    assert not chartplan.plan("web", ECHO, values=Unknown()).complete


def holding_itself() -> dict[str, object]:
    values: dict[str, object] = {}
    values["again"] = values
    return values


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"values": {"a": [float("nan")]}}, r"values\[0\].a\[0\]: a number must be finite"),
        ({"values": {"a": {(1,): "x"}}}, r"values\[0\].a: a key must be a str, not tuple"),
        ({"values": {"a": {"x"}}}, r"values\[0\].a: cannot be of the type set"),
        ({"values": {"a": "\ud800"}}, "surrogate"),
        ({"values": {"a": 10**400}}, r"values\[0\].a: an int is too large for a float64"),
        ({"set_values": {"a": Sensitive(-(10**5000))}}, "an int is too large for a float64"),
        ({"values": "caf\udce9"}, r"values\[0\]: the path is not valid UTF-8"),
        ({"set_values": {"a": Path("caf\udce9")}}, "the path is not valid UTF-8"),
        ({"values": holding_itself()}, "holds itself"),
        ({"values": [1]}, "must be a mapping"),
        ({"set": [Sensitive("a=b")]}, r"set\[0\]: cannot be of the type Sensitive"),
    ],
)
def test_what_cannot_arrive_intact_is_refused(options: dict[str, Any], message: str) -> None:
    with pytest.raises(chartplan.InvalidRequestError, match=message):
        chartplan.plan("web", ECHO, **options)


def test_no_repr_shows_a_secret() -> None:
    secret = Sensitive(PASSWORD)
    values = {"database": {"host": "db", "password": secret}}
    plan = chartplan.plan("shop", SHOP, values=values)
    things = [
        values,
        Sensitive(Document(f"a: {PASSWORD}")),
        chartplan.Release("shop", SHOP, values=values),
        chartplan.resolve("shop", SHOP, plan=plan, values=values),
        chartplan.render("shop", SHOP, values=values, list_documents=True, list_files=True),
        plan.changes,
    ]

    assert PASSWORD not in f"{things} {secret} {plan} {plan.to_json()} {plan._repr_html_()}"
    assert secret.reveal() == PASSWORD


def refuse_manifests(manifests: str) -> str:
    raise ValueError("not today")


@pytest.mark.parametrize(
    "options",
    [
        {"values": {"a": Sensitive(PASSWORD), "b": object()}},
        {"values": {"a": Sensitive({PASSWORD: [PASSWORD, object()]})}},
        {"values": {"a": Sensitive(PASSWORD), "b": holding_itself()}},
        {"values": {"a": Sensitive({PASSWORD: PASSWORD + "\ud800"})}},
        {"values": {"a": Sensitive(PASSWORD), "fail": True}},
        {"values": Sensitive(f"a: {PASSWORD}")},
        {"values": Sensitive(Document(f"a: *{PASSWORD}"))},
        {"values": Sensitive(Document(f"a: {PASSWORD}\ud800"))},
        {"set_values": {"a": Sensitive(PASSWORD)}, "helm_version": 2},
        {"set_values": {"a": Sensitive(PASSWORD)}, "post_render": refuse_manifests},
        {"set_values": {"a": Sensitive(PASSWORD)}, "post_render": str.encode},
        {"set_values": {"a": Sensitive(PASSWORD)}, "post_render": lambda manifests: manifests + "\ud800"},
    ],
)
def test_no_traceback_shows_a_secret_even_with_its_variables(options: dict[str, Any]) -> None:
    chart = chart_with("{{ if .Values.fail }}{{ fail .Values.a }}{{ end }}{{ .Values.a }}")
    with pytest.raises((chartplan.Error, ValueError)) as raised:
        chartplan.plan("web", chart, **options)

    printed = "".join(traceback.TracebackException.from_exception(raised.value, capture_locals=True).format())
    assert "options = " in printed
    assert PASSWORD not in printed + repr(vars(raised.value)) + repr(raised.value.__context__)
