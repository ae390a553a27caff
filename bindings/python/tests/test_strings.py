"""Strings with marked parts, and keys that are not strings."""

import json
from typing import Any

import chartplan
import pytest
from chartplan import Document, InvalidRequestError, Sensitive, Unknown, concat
from charts import ECHO, chart_with, shown

PASSWORD = "correct-horse"
CHART = chart_with("{{ .Values.url | quote }}")


def url(host: str | Unknown, user: str = "shop") -> dict[str, Any]:
    return {"url": concat("db://", concat(user, ":", Sensitive(PASSWORD)), "@", host)}


@pytest.mark.parametrize("option", ["values", "set_values"])
def test_concat_hides_only_its_marked_parts_and_is_held_to_the_others(option: str) -> None:
    plan = chartplan.plan("web", CHART, **{option: url(Unknown())})
    assert shown(plan) == "db://shop:(sensitive)@(known after apply)"
    assert PASSWORD not in plan.to_json() + repr(url("db"))
    resolution = chartplan.resolve("web", CHART, plan=plan, **{option: url("db")})
    assert json.loads(resolution.values) == {"url": f"db://shop:{PASSWORD}@db"}
    assert shown(resolution.plan) == "db://shop:(sensitive)@db"
    assert PASSWORD not in chartplan.mask(f"bad password {PASSWORD}", resolution.secrets)
    with pytest.raises(chartplan.RefusedError):
        chartplan.resolve("web", CHART, plan=plan, **{option: url("db", user="root")})


def test_concat_can_be_a_secret_as_a_whole_or_have_a_part_that_is_both() -> None:
    assert shown(chartplan.plan("web", CHART, values={"url": Sensitive(concat("a", "b"))})) is None
    assert shown(chartplan.plan("web", CHART, values={"url": concat()})) == ""
    plan = chartplan.plan("web", CHART, values={"url": concat("a:", Sensitive(Unknown()))})
    with pytest.raises(chartplan.RefusedError, match="Mark the same values"):
        chartplan.resolve("web", CHART, plan=plan, values={"url": f"a:{PASSWORD}"})


@pytest.mark.parametrize("part", [80, None, Unknown("number"), Sensitive(["a"])])
def test_concat_takes_only_strings(part: Any) -> None:
    with pytest.raises(InvalidRequestError, match=r"url: each part of concat"):
        chartplan.plan("web", CHART, values={"url": concat("a", part)})
    with pytest.raises(TypeError, match="would lose the marks"):
        f"{concat('a')}"


@pytest.mark.parametrize("template", ["db://{}@db", "db://{!s}@db", "db://{!r}@db"])
def test_a_secret_that_was_formatted_into_a_value_is_refused(template: str) -> None:
    text = template.format(Sensitive(PASSWORD))
    assert PASSWORD not in text
    for options in (
        {"values": {"url": text}},
        {"values": {"url": Sensitive(text)}},
        {"values": {"url": concat(text)}},
        {"values": {text: "key"}},
        {"values": Document(f"url: {text}")},
        {"set_values": {"url": [text]}},
        {"set_string": [f"url={text}"]},
    ):
        with pytest.raises(InvalidRequestError, match=r"in an f-string. Build the string with chartplan.concat"):
            chartplan.plan("web", CHART, **options)
    assert shown(chartplan.plan("web", CHART, values=Document(f"url: {text}".encode()))) == text


def test_integer_and_bool_keys_are_read_as_in_a_file() -> None:
    in_a_file = chartplan.render("web", ECHO, values=Document("tcp: {8080: a, -1: b, true: {0: c}}"))
    assert chartplan.render("web", ECHO, values={"tcp": {8080: "a", -1: "b", True: {0: Sensitive("c")}}}) == in_a_file
    with pytest.raises(InvalidRequestError, match="has a key twice"):
        chartplan.plan("web", ECHO, values={"tcp": {80: "a", "80": "b"}})
