"""Whatever is wrong, the command exits with 1 and names the cause and the place, and no secret."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from harness import ChartWriter, Program

CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n"
COMMANDS = [["template", "web"], ["plan", "--offline", "web"]]

BAD_CHARTS = [
    ({"templates/t.yaml": "a: 1\nb: {{ if }}"}, ["demo/templates/t.yaml:2", "missing value for if"]),
    ({"templates/t.yaml": "a: 1\nb: {{ nothing }}"}, ["demo/templates/t.yaml:2", '"nothing" not defined']),
    ({"templates/t.yaml": "\n\n{{ .Values.a.b }}"}, ["demo/templates/t.yaml:3", "nil pointer"]),
    ({"templates/t.yaml": '{{ required "give a host" .Values.host }}'}, ["demo/templates/t.yaml:1", "give a host"]),
    ({"templates/t.yaml": CONFIG_MAP + "data: a: b\n"}, ["demo/templates/t.yaml:4", "a key cannot stand here"]),
    ({"values.yaml": "a: 1\n\tb: 2\n"}, ["values.yaml:2", "tab"]),
    ({"Chart.yaml": "apiVersion: v2\nname: demo\n"}, ["Chart.yaml", "version"]),
    ({"values.schema.json": '{"required": ["host"]}'}, ["demo", "missing property 'host'"]),
    ({"values.schema.json": '{"$ref": "http://127.0.0.1:1/s.json"}'}, ["http://127.0.0.1:1/s.json"]),
]

BAD_FLAGS = [
    (["-f", "absent.yaml"], "absent.yaml: No such file or directory"),
    (["-f", "."], ".: Is a directory"),
    (["-f", "-"], "standard input:2"),
    (["-f", "-,-"], "only once"),
    (["-f", '"a'], "--values: a double quote is not closed"),
    (["--set", "a[x]=hunter2"], "--set"),
    (["--set-json", "a={hunter2"], "--set-json"),
    (["--set-file", "a=absent.txt"], "absent.txt"),
    (["--set-sensitive", "hunter2"], "--set-sensitive: needs a path and an equals sign"),
    (["--set-sensitive", "=hunter2"], "--set-sensitive: the path is empty"),
    (["--set-sensitive", "a=two", "hunter2"], "too many arguments"),
    (["--set-sensitve=a=hunter2"], "there is no flag --set-sensitve;"),
    (["--set", os.fsdecode(b"a=hunter2\xff")], "--set: the value is not valid UTF-8"),
    (["--set"], "--set needs a value"),
    (["--no-hooks=hunter2"], "--no-hooks: must be true or false"),
    (["--helm-version", "2"], "--helm-version: must be one of: 4, 4.2.0, 3"),
    (["--kube-version", "new"], "version"),
    (["--limit", "steps=many"], "--limit: the value must be a whole number"),
    (["--limit", "stairs=1"], "--limit stairs"),
    (["--limit", "steps=1"], "`steps` is 1"),
]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize(("files", "parts"), BAD_CHARTS, ids=[parts[-1] for _, parts in BAD_CHARTS])
def test_a_bad_chart(
    chartplan: Program, write_chart: ChartWriter, command: list[str], files: dict[str, str], parts: list[str]
) -> None:
    outcome = chartplan(*command, write_chart(files).name, status=1)
    assert outcome.stdout == ""
    for part in parts:
        assert part in outcome.stderr


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize(("flags", "message"), BAD_FLAGS, ids=[message for _, message in BAD_FLAGS])
def test_bad_flags(
    chartplan: Program, write_chart: ChartWriter, command: list[str], flags: list[str], message: str
) -> None:
    outcome = chartplan(*command, write_chart({}), *flags, stdin=b"a: hunter2\nb: c: d\n", status=1)
    assert message in outcome.stderr
    assert "hunter2" not in outcome.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "a command is needed"),
        (["paln"], 'there is no command "paln"'),
        (["--set=a=hunter2", "plan"], "flags go after the command"),
        (["plan", "web"], "Usage: chartplan plan NAME CHART"),
        (["template", "web", "./absent"], "absent"),
        (["template", "Not A Name", "demo"], "release name"),
        (["template", "demo", "--unknown", "a"], "there is no flag --unknown"),
        (["plan", "web", "demo", "--offline", "--unknown", "a=text"], "--unknown: must be one of: string,"),
        (["plan", "web", "demo", "--offline", "-o", "yaml"], "--output: must be one of"),
        (["plan", "web", "demo", "--offline", "--ignore", ":/data"], "--ignore: must be"),
        (["plan", "web", "demo", "--offline", "--ignore", "ConfigMap:data.pw"], "--ignore: must be"),
        (["template", "web", "demo", "--generate-name"], "NAME does not go with"),
        (["template", "demo", "--name-template", "{{ now }}"], "must be plain text"),
        (["template", "demo", "--dry-run=server"], "reads no cluster"),
        (["plan", "web", "demo", "--offline", "--fetch-schemas"], "does not go with --offline"),
        (["plan", "web", "demo", "--previous-state", ""], "--previous-state: the path is empty"),
        (["plan", "web", "demo", "--previous-state", "demo/Chart.yaml"], "state"),
        (["plan", "web", "demo"], "kubeconfig"),
        (["show", "demo/Chart.yaml"], "plan"),
    ],
    ids=str,
)
def test_a_bad_command(chartplan: Program, write_chart: ChartWriter, arguments: list[str], message: str) -> None:
    write_chart({})
    outcome = chartplan(*arguments, status=1)
    assert message in outcome.stderr
    assert "hunter2" not in outcome.stderr


@pytest.mark.parametrize("command", ["plan", "apply", "template", "resolve", "show", "diff", "canonicalize"])
def test_every_command_has_help(chartplan: Program, command: str) -> None:
    assert f"\n  {command} " in chartplan("--help").stdout
    assert f"Usage: chartplan {command} " in chartplan(command, "--help").stdout
    assert chartplan("help", command).stdout == chartplan(command, "-h").stdout


def test_control_characters_in_an_error_are_escaped(chartplan: Program, write_chart: ChartWriter) -> None:
    chart = write_chart({"templates/t.yaml": r'{{ fail "é\x1b[2J\r\u009b\u202e" }}'})
    assert chartplan("template", chart, status=1).stderr.endswith("é\\x1b[2J\\x0d\\xc2\\x9b\\xe2\\x80\\xae\n")


def test_output_that_cannot_be_written_is_a_failure(chartplan: Program, write_chart: ChartWriter) -> None:
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([chartplan.path, "template", write_chart({})], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"Error: standard output: No space left on device\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_cancels_an_endless_render(
    chartplan: Program, write_chart: ChartWriter, tmp_path: Path, number: signal.Signals
) -> None:
    chart = write_chart({"templates/t.yaml": "{{ range 9000000000000 }}{{ end }}"})
    pipe = tmp_path / "values"
    os.mkfifo(pipe)
    command = [str(chartplan.path), "template", str(chart), f"--limit=steps={10**15}", f"--values={pipe}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            pipe.write_text("{}")  # returns once the command reads it, and so has installed its handlers
            process.send_signal(number)
            assert process.communicate(timeout=60)[1] == b"Error: cancelled\n"
            assert process.returncode == 1
        finally:
            process.kill()
