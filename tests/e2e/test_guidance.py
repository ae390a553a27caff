"""The command helps whoever types it: by suggestions, examples, completion, and word of what it is waiting for."""

import os
import pty
import re
import shlex
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from harness import ROOT, ChartWriter, Program


def commands_of(chartplan: Program, *above: str) -> list[str]:
    return re.findall(r"^  ([a-z][a-z-]*)  ", chartplan(*above, "--help").stdout, re.MULTILINE)


def whole_commands(chartplan: Program) -> list[str]:
    """Those that take flags."""
    own = [command for command in commands_of(chartplan) if command != "helmfile"]
    return own + [f"helmfile {command}" for command in commands_of(chartplan, "helmfile")]


def offers(chartplan: Program, *words: str) -> list[str]:
    return [line.partition("\t")[0] for line in chartplan("__complete", *words).stdout.splitlines()]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("paln", "did you mean plan?"),
        ("canon", "did you mean canonicalize?"),
        ("upgrade", "use chartplan apply"),
        ("frobnicate", "see chartplan --help"),
        ("plan --namepsace=hunter2", "did you mean --namespace?"),
        ("plan --exitcode", "did you mean --detailed-exitcode?"),
        ("plan -set=a=hunter2", "did you mean --set?"),
        ("plan -xhunter2", "see chartplan plan --help"),
        ("show --kubeconfig", "see chartplan show --help"),
        ("apply plan.json", "with --plan FILE"),
        ("apply --plan plan.json", "with --plan FILE"),
        ("plan --fail-on restart,volume_delete", "volume_delete is not known; the nearest is volume_deleted"),
    ],
)
def test_a_slip_gets_the_nearest_name(chartplan: Program, line: str, advice: str) -> None:
    complaint = chartplan(*line.split(), status=1).stderr
    assert complaint.endswith(f"{advice}\n")
    assert "hunter2" not in complaint


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--offline --today=soon", "Error: --today: must be a date"),
        ("--offline --refresh --cache-only", "Error: --refresh: asks the server"),
        ("--offline --limit=stps=1", "Error: --limit stps: "),
        ("--offline --limit=steps=1", "pass --limit steps=NUMBER"),
        ("", "chartplan plan --offline needs none."),
    ],
)
def test_the_librarys_errors_name_flags(chartplan: Program, flags: str, advice: str) -> None:
    assert advice in chartplan("plan", "shop", ROOT / "examples/charts/shop", *flags.split(), status=1).stderr


def test_a_word_that_is_like_no_code_is_not_repeated(chartplan: Program) -> None:
    assert "one of these is not known" in chartplan("plan", "--fail-on=restart,hunter2", status=1).stderr


def test_a_report_in_place_of_a_plan_gets_advice(chartplan: Program) -> None:
    assert (
        "To save a plan, make it with -o json." in chartplan("show", "-", stdin=b"Release apps/shop", status=1).stderr
    )


@pytest.mark.parametrize("command", [["plan", "--offline"], ["compare"]])
def test_a_misspelt_unknown_is_named_when_the_chart_fails(chartplan: Program, command: list[str]) -> None:
    arguments = [*command, "shop", str(ROOT / "examples/charts/shop"), "--unknown=database.pasword"]
    complaint = chartplan(*arguments, "--set=database.host=db", status=1).stderr
    assert complaint.endswith("unknown database.pasword. Did you mean the key `password`?\n")
    assert "Did you mean" not in chartplan(*arguments[:-1], "--unknown=database.password", status=1).stderr


@pytest.mark.parametrize(
    ("helmfile", "flags", "advice"),
    [
        (None, "", "To name a helmfile, pass --file."),
        ("releases: [{name: a, chart: ./demo, version: '{{`{{ exec \"true\" list }}`}}'}]", "", "pass --allow-exec."),
        ("releases: [{name: '{{ env \"DB_PASSWORD\" }}', chart: ./demo}]", "", "pass --guess-secrets=false."),
        ("releases: [{name: a, chart: ./demo, secrets: [demo/Chart.yaml]}]", "--sops=absent", "--unknown-secrets."),
        ("releases: [{name: a, chart: ./demo}]", "--limit=steps=1", "pass --limit steps=NUMBER"),
        (
            "releases: [{name: a, chart: ./demo, needs: [b]}, {name: b, chart: ./demo}]",
            "-l name=a --skip-needs=false",
            "pass --include-needs or --skip-needs.",
        ),
    ],
)
def test_advice_outlives_the_reading_of_a_helmfile(
    chartplan: Program, write_chart: ChartWriter, helmfile: str | None, flags: str, advice: str
) -> None:
    write_chart({})
    if helmfile:
        (chartplan.folder / "helmfile.yaml.gotmpl").write_text(helmfile)
    chartplan.environment["DB_PASSWORD"] = "correct-horse"
    assert advice in chartplan("helmfile", "plan", "--offline", *flags.split(), status=1).stderr


def test_each_release_of_a_helmfile_adds_its_advice(chartplan: Program, write_chart: ChartWriter) -> None:
    write_chart({"templates/fails.yaml": '{{ fail "pass --devel" }}'})
    (chartplan.folder / "lacks").mkdir()
    (chartplan.folder / "lacks/Chart.yaml").write_text("{name: a, version: 1.0.0, dependencies: [{name: db}]}")
    (chartplan.folder / "helmfile.yaml").write_text("releases: [{name: a, chart: ./demo}, {name: b, chart: ./lacks}]")
    complaint = chartplan("helmfile", "template", "--skip-deps", status=1).stderr
    assert "pass --devel" in complaint
    assert "To have chartplan fetch them, leave out --skip-deps" in complaint


def test_every_command_has_examples_that_it_can_parse(chartplan: Program) -> None:
    commands = whole_commands(chartplan)
    assert {"plan", "apply", "completion", "helmfile build"} <= set(commands)
    for command in commands:
        text = chartplan(*command.split(), "--help").stdout
        examples = re.findall(rf"^  chartplan ({command}\b.*)", text, re.MULTILINE)
        assert examples, command
        for example in examples:
            # The flags before --help are parsed, and nothing is run.
            chartplan(*shlex.split(example.partition(" > ")[0]), "--help")


def test_completion_offers_all_that_the_help_lists(chartplan: Program) -> None:
    assert offers(chartplan, "") == commands_of(chartplan)
    assert offers(chartplan, "helmfile", "-e", "prod", "") == commands_of(chartplan, "helmfile")
    for command in whole_commands(chartplan):
        listed = re.findall(r"^  (-\S+)", chartplan(*command.split(), "--help").stdout, re.MULTILINE)
        assert set(",".join(listed).split(",")) <= set(offers(chartplan, *command.split(), "-"))


def test_completion_knows_where_it_stands(chartplan: Program) -> None:
    assert offers(chartplan, "plan", "") == offers(chartplan, "plan", "-n", "") == offers(chartplan, "nope", "-") == []
    assert offers(chartplan, "plan", "-n", "apps", "--offline", "web", "") == ["files"]
    assert offers(chartplan, "plan", "web", "./chart", "") == []
    assert offers(chartplan, "show", "--", "-") == offers(chartplan, "diff", "a", "") == ["files"]
    assert offers(chartplan, "diff-revisions", "web", "") == []


def read_until(screen: int, wanted: bytes) -> bytes:
    shown = b""
    while wanted not in shown:
        shown += os.read(screen, 4096)
    return shown


@contextmanager
def on_a_terminal(chartplan: Program, *arguments: str | Path) -> Iterator[int]:
    """Gives the screen of a program, which ends in time even if a test waits for it in vain."""
    screen, terminal = pty.openpty()
    path = f"{chartplan.path.parent}:{chartplan.environment['PATH']}"
    with subprocess.Popen(
        ["timeout", "--signal=KILL", "120", "setsid", "--ctty", "--wait", *arguments],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        cwd=chartplan.folder,
        env={**chartplan.environment, "PATH": path, "TERM": "xterm", "PS1": "ready> "},
    ):
        os.close(terminal)
        try:
            yield screen
        finally:
            os.close(screen)  # which hangs up on it


SHELLS = {
    "bash": (["bash", "--norc", "--noprofile"], "source <(chartplan completion bash)"),
    "zsh": (["zsh", "-f"], "bindkey -e; autoload compinit; compinit -u -D; source <(chartplan completion zsh)"),
    "zsh-fpath": (
        ["zsh", "-f"],
        "bindkey -e; chartplan completion zsh > _chartplan; fpath=($PWD $fpath); autoload compinit; compinit -u -D",
    ),
}
COMPLETIONS = {
    "pl": "plan",
    "plan --detailed-e": "plan --detailed-exitcode",
    "plan -o mark": "plan -o markdown",
    "plan --output=ht": "plan --output=html",
    "show --fail-on restart,volume_d": "show --fail-on restart,volume_deleted",
    "plan -f prod": "plan -f production.yaml",
    "plan --values=prod": "plan --values=production.yaml",
    "plan -n prod": "plan -n prod",
    "plan web oci://host/web --set a=b --offl": "plan web oci://host/web --set a=b --offline",
    "show prod": "show production.yaml",
    "completion z": "completion zsh",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key_completes(chartplan: Program, tmp_path: Path, shell: str) -> None:
    (tmp_path / "production.yaml").touch()
    program, setup = SHELLS[shell]
    with on_a_terminal(chartplan, *program) as screen:
        # Ctrl-A goes back to the start of the completed line, which is then echoed and not run.
        for keys in (setup, *(f"chartplan {typed}\t\x01echo >>lines \x05" for typed in COMPLETIONS)):
            read_until(screen, b"\x1b[?2004h")  # the line editor has started
            os.write(screen, f"{keys}\n".encode())
        read_until(screen, b"\x1b[?2004h")
    assert (tmp_path / "lines").read_text().splitlines() == [f"chartplan {line}" for line in COMPLETIONS.values()]


@pytest.fixture
def silent_server() -> Iterator[str]:
    """It takes connections, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


def test_a_terminal_shows_what_is_awaited(chartplan: Program, silent_server: str) -> None:
    with on_a_terminal(chartplan, chartplan.path, "template", f"{silent_server}/web-1.0.0.tgz") as screen:
        assert f"Waiting for {silent_server}/web-1.0.0.tgz (".encode() in read_until(screen, b" s)")


def test_a_log_gets_a_line_for_a_long_silence(chartplan: Program, write_chart: ChartWriter, silent_server: str) -> None:
    arguments = ["plan", "web", str(write_chart({})), "--kube-apiserver", silent_server]
    with subprocess.Popen([chartplan.path, *arguments], stderr=subprocess.PIPE, env=chartplan.environment) as process:
        assert process.stderr
        line = process.stderr.readline().decode()
        process.terminate()
    assert re.fullmatch(rf"Waiting for the list of core APIs from {silent_server} \(\d+ s\)\n", line)
