"""Compiling a regular expression costs steps, so a release keeps those that it uses again."""

import pytest
from awkward_inputs import CONFIG_MAP, END, WORKS, schema, template
from harness import Program


def test_large_patterns_that_take_turns_are_compiled_once(chartplan: Program) -> None:
    turns = r"{{ range 3 }}{{ regexMatch `^[\pL\pN ]{1,1000}$` `a` }}{{ regexMatch `^[\pL\pP]{0,1000}$` `1` }}{{ end }}"
    template("turns", WORKS, CONFIG_MAP + "  a: " + turns).write(chartplan.folder)
    assert "truefalse" * 3 in chartplan("template", "chart").stdout


def test_many_small_patterns_do_not_push_out_a_large_one(chartplan: Program) -> None:
    small = '{{ range 100 }}{{ $_ := regexReplaceAll (print "@key" . "@") (repeat 1000 "a") "b" }}{{ end }}'
    rounds = r"{{ range 20 }}{{ regexMatch `^[\pL\pN ]{1,255}$` `a` }}" + small + END
    template("many", WORKS, CONFIG_MAP + "  a: " + rounds).write(chartplan.folder)
    assert "true" * 20 in chartplan("template", "chart").stdout


def test_many_patterns_of_a_schema_are_not_compiled_for_each_value(chartplan: Program) -> None:
    rules = {"patternProperties": {f"^[a-z]{{1,253}}-{number}$": {"type": "null"} for number in range(250)}}
    defaults = "".join(f"a.rather.long.name/of-key{number}: 1\n" for number in range(500))
    schema("many", WORKS, lambda: rules, defaults + "key-199: 1").write(chartplan.folder)
    assert "key-199" in chartplan("template", "chart", status=1).stderr


@pytest.mark.parametrize("concurrency", [1, 2])
def test_a_release_pays_for_the_patterns_that_another_compiled(chartplan: Program, concurrency: int) -> None:
    text = r"# {{ range int .Values.count }}{{ regexMatch (print `^\pL{1,20}` .) `a` }}{{ end }}"
    template("counted", WORKS, text).write(chartplan.folder)
    releases = "".join(f"- {{name: web-{count}, chart: ./chart, values: [count: {count}]}}\n" for count in (6, 12))
    (chartplan.folder / "helmfile.yaml").write_text("releases:\n" + releases)
    refusal = chartplan("helmfile", "template", f"--concurrency={concurrency}", "--limit=steps=900000", status=1).stderr
    assert "web-12" in refusal
    assert "web-6" not in refusal
    assert "`steps`" in refusal
