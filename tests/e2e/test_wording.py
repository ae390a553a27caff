"""No message of the library names an option itself, and each that core/report/ways.h advises is its interface's own."""

import json
import re
from collections.abc import Iterator

import pytest
from harness import ROOT, Program

STRING = r'R"\(.*?\)"|"(?:\\.|[^"\\\n])*"'
DEFINITIONS = json.loads((ROOT / "docs/request.schema.json").read_text())["$defs"]
FIELDS = {name for definition in DEFINITIONS.values() for name in definition.get("properties", {})}

# Their strings are the words of the interfaces, or the arguments of other programs.
NO_MESSAGES = {
    "capi/request/schema_tables.h",
    "core/apply/arguments.cpp",
    "core/report/ways.h",
    "core/report/wording.cpp",
}
COMMANDS_OF_OTHERS = ("`sops --decrypt`", "`gpg --export`")
# Only C's callers write the JSON that these are about.
FOR_C_ALONE = ("capi/request/", "capi/chart.cpp")


def sentences_of_the_library() -> Iterator[tuple[str, str]]:
    for path in (*ROOT.glob("core/**/*.[ch]*"), *ROOT.glob("capi/**/*.[ch]*")):
        name = str(path.relative_to(ROOT))
        if path.suffix in (".cpp", ".h") and name not in NO_MESSAGES:
            tokens = re.findall(rf"//[^\n]*|/\*[\s\S]*?\*/|'(?:\\.|[^'\\])'|{STRING}", path.read_text())
            yield from ((name, token) for token in tokens if token.endswith('"') and token[0] != "/" and " " in token)


def test_no_message_names_a_flag() -> None:
    sentences = list(sentences_of_the_library())
    assert len(sentences) > 1000
    assert [
        (file, text)
        for file, text in sentences
        if re.search(r'[\s"`]--[a-z]', text) and not any(command in text for command in COMMANDS_OF_OTHERS)
    ] == []


def test_no_message_names_a_field_of_a_request() -> None:
    options = {name for name in FIELDS - DEFINITIONS["limits"]["properties"].keys() if "_" in name}
    assert [
        (file, text)
        for file, text in sentences_of_the_library()
        if options & set(re.findall(r"\w+", text)) and not file.startswith(FOR_C_ALONE)
    ] == []


def options_in(column: str, pattern: str, *, for_sets: bool | None = None) -> set[str]:
    for_all, _, for_helmfiles = (ROOT / "core/report/ways.h").read_text().partition("ways_for_sets")
    table = {None: for_all + for_helmfiles, False: for_all, True: for_helmfiles}[for_sets]
    if column == "helm_diff":  # it takes the command's way, unless it has its own
        table = re.sub(rf"\.command(?= = (?:{STRING}),\s+\.c =)", ".helm_diff", table)
    ways = re.findall(rf"\.{column} =\s+({STRING})", table)
    options = {option for way in ways for option in re.findall(pattern, way.removeprefix("R"))}
    assert options
    return options


def words_in(pattern: str) -> set[str]:
    return {word for path in ROOT.glob(pattern) for word in re.findall(r"\w+", path.read_text())}


@pytest.mark.parametrize(
    ("column", "for_sets", "commands"),
    [
        ("command", False, ["plan", "apply", "helmfile apply"]),
        ("command", True, ["helmfile plan", "helmfile apply"]),
        ("helm_diff", False, ["helm-diff upgrade"]),
    ],
)
def test_each_flag_exists(chartplan: Program, column: str, for_sets: bool, commands: list[str]) -> None:
    helps = "".join(chartplan(*command.split(), "--help").stdout for command in commands)
    assert options_in(column, r"--[a-z-]+", for_sets=for_sets) <= set(re.findall(r"(?m)^  (?:-\w,)?(--[a-z-]+)", helps))


@pytest.mark.parametrize(
    ("column", "option", "sources"),
    [
        ("c", r"(?<=`)\w+(?=`)", "docs/request.schema.json"),
        ("c", r"\w+(?=\(\))", "capi/chartplan.h"),
        ("python", r"\w+_\w+|\w+(?=[=(])", "bindings/python/chartplan/*.py"),
        ("go", r"\b[A-Z]\w+", "bindings/go/*.go"),
        ("terraform", r"\w+_\w+|\w+(?= =)", "examples/terraform-provider/internal/provider/*.go"),
    ],
)
def test_each_option_exists(column: str, option: str, sources: str) -> None:
    assert options_in(column, option) <= words_in(sources)


def test_the_manual_lists_each_remedy_of_a_notice(chartplan: Program) -> None:
    advice = chartplan("version", "-o=json").json()["advice"]
    section = (ROOT / "docs/plan-format.md").read_text().partition("## Remedies\n")[2]
    listed = [name for cell in re.findall(r"(?m)^\| (`.*?) \|", section) for name in re.findall(r"\w+", cell)]
    assert sorted(listed) == sorted(advice["command"])
    assert advice["command"]["rotate"] == "To renew it, pass --rotate '{}'."
    assert advice["terraform"]["take_ownership"] == "To take it over, set take_ownership = true."
    assert advice["other"] == {}
