"""What is chartplan's own in reading a helmfile: secrets, unknowns, refusals and limits."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

import pytest
from harness import ChartWriter, Program, tool

Write = Callable[[dict[str, str]], None]

CONFIG_MAP = """\
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data:
{{- range $key, $value := .Values }}
  {{ $key }}: {{ quote $value }}
{{- end }}
"""
RELEASE = "releases:\n- name: a\n  chart: ./demo\n"


@pytest.fixture
def write(tmp_path: Path, write_chart: ChartWriter) -> Write:
    write_chart({"templates/map.yaml": CONFIG_MAP})

    def write_files(files: dict[str, str]) -> None:
        for name, text in files.items():
            (tmp_path / name).write_text(text)

    return write_files


@pytest.fixture
def key(write: Write, chartplan: Program, tmp_path: Path) -> dict[str, str]:
    """Writes a helmfile with encrypted state values and release values. It gives the variable that has their key."""
    write(
        {
            "helmfile.yaml": "environments: {default: {secrets: [state.yaml]}}\n---\n"
            + RELEASE
            + "  values: [values.gotmpl]\n  secrets: [release.yaml]\n",
            "values.gotmpl": 'url: "db://{{ .Values.db.word }}@host"\nnext: {{ add1 .Values.db.pin }}\nown: loses\n',
            "state.yaml": "db: {word: hunter2, pin: 70707}\n",
            "release.yaml": "own: hunter3\n",
        }
    )
    keygen, sops = (
        Program(tool(f"sops/bin/{name}"), tmp_path, chartplan.environment) for name in ("age-keygen", "sops")
    )
    public, private = re.findall(r"age1\w+|AGE-SECRET-KEY-\w+", keygen().stdout)
    for name in "state.yaml", "release.yaml":
        sops("--encrypt", "--in-place", "--age", public, name)
    chartplan.environment["PATH"] += f":{sops.path.parent}"
    return {"SOPS_AGE_KEY": private}


def test_secrets_are_decrypted_in_memory_and_masked(key: dict[str, str], chartplan: Program, tmp_path: Path) -> None:
    (release,) = chartplan("helmfile", "build", "-o", "json", environment=key).json()["releases"]
    assert release["values"] == {"url": "db://hunter2@host", "next": 70708, "own": "hunter3"}
    assert release["sensitive_values"] == ["/next", "/own", "/url"]

    plan = chartplan("helmfile", "plan", "--offline", "--guess-secrets=false", "--detail", "full", environment=key)
    assert "db://(sensitive)@host" in plan.stdout
    assert not re.search("hunter|7070", plan.stdout + plan.stderr)
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"hunter" in path.read_bytes()]


@pytest.mark.parametrize("sops", ["sops", "no-such-program"])
def test_with_no_key_secrets_can_be_unknown(sops: str, key: dict[str, str], chartplan: Program) -> None:
    error = chartplan("helmfile", "build", "--sops", sops, status=1).stderr
    assert "state.yaml: cannot be decrypted" in error
    assert "--unknown-secrets" in error

    (release,) = chartplan("helmfile", "build", "--sops", sops, "--unknown-secrets", "-o", "json").json()["releases"]
    assert release["values"]["url"] == "db://(known after apply)@host"
    assert release["unknown_values"] == release["sensitive_values"] == ["/next", "/own", "/url"]
    plan = chartplan("helmfile", "plan", "--offline", "--sops", sops, "--unknown-secrets", "-o", "json")
    assert "state.yaml:db.word" in plan.stdout


def test_damaged_secrets_are_never_taken_as_unknown(key: dict[str, str], chartplan: Program, tmp_path: Path) -> None:
    file = tmp_path / "release.yaml"
    file.write_text("added_unencrypted: hunter4\n" + file.read_text())
    error = chartplan("helmfile", "build", "--unknown-secrets", environment=key, status=1).stderr
    assert "release.yaml: cannot be decrypted: it was changed" in error

    file.write_text("plain: hunter4\n")
    error = chartplan("helmfile", "build", "--unknown-secrets", environment=key, status=1).stderr
    assert "not encrypted" in error
    assert "hunter" not in error


def test_marks_reach_the_manifests(write: Write, chartplan: Program) -> None:
    values = """\
  values:
  - image: "web:{{ requiredEnv "TAG" }}"
    host: "{{ .Values.host }}.test"
    marked: a-{{ env "MARKED" }}
    guessed: b-{{ env "DB_PASSWORD" }}
    state: c-{{ .Values.word }}
    file: d-{{ .Values.other }}
"""
    write({"helmfile.yaml.gotmpl": "values: [{word: hunter1}]\n---\n" + RELEASE + values})
    command = ["helmfile", "plan", "--offline", "--detail", "full", "--sensitive-state", "word"]
    command += ["--unknown-env", "TAG", "--unknown-state", "host", "--sensitive-env", "MARK*"]
    command += ["--sensitive-state-values", "-"]
    variables = {"MARKED": "hunter2", "DB_PASSWORD": "hunter3x"}
    plan = chartplan(*command, environment=variables, stdin=b"other: hunter4").stdout
    for shown in "web:(known after apply)", "(known after apply).test", *(f"{x}-(sensitive)" for x in "abcd"):
        assert shown in plan
    assert "hunter" not in plan


@pytest.mark.parametrize("values", ["new:\n  {{ $s }}", "inner:\n  {{ $s }}", "list:\n- {{ $s }}"])
def test_a_secret_that_brings_keys_hides_them(
    values: str, write: Write, write_chart: ChartWriter, chartplan: Program, tmp_path: Path
) -> None:
    write_chart({"values.yaml": "inner: {a: 1}"})
    write(
        {"helmfile.yaml": RELEASE + "  values: [{inner: {b: 2}}, v.gotmpl]", "v.gotmpl": '{{ $s := env "S" }}' + values}
    )
    command = ["helmfile", "plan", "--sensitive-env", "S", "-o", "json"]
    secret = {"S": "hunter2: hunter3"}
    assert "hunter" not in chartplan(*command, "--offline", environment=secret).stdout

    shutil.copytree(tmp_path / "demo", tmp_path / "base/demo")
    write({"base/helmfile.yaml": RELEASE})
    assert "hunter" not in chartplan(*command, "--base", "base", environment=secret).stdout


def test_an_uninstall_needs_no_values(write: Write, chartplan: Program) -> None:
    write({"helmfile.yaml": RELEASE + "  values: [v.gotmpl]", "v.gotmpl": 'a: {{ requiredEnv "ABSENT" }}'})
    assert "ABSENT is not set" in chartplan("helmfile", "plan", "--offline", status=1).stderr
    plan = chartplan("helmfile", "plan", "--offline", "--destroy", "-o", "json").json()
    assert [release["id"] for release in plan["releases"]] == ["a"]


@pytest.mark.parametrize("field", ["installed", "namespace", "version"])
def test_only_values_may_be_unknown(field: str, write: Write, chartplan: Program) -> None:
    write({"helmfile.yaml.gotmpl": RELEASE + f"  {field}: {{{{ .Values.x }}}}\n"})
    error = chartplan("helmfile", "build", "--unknown-state", "x=any", status=1).stderr
    assert f"helmfile.yaml.gotmpl:4: releases[0].{field}: is not known yet (it waits for x)" in error


def test_a_random_value_gives_a_steady_plan_that_warns(write: Write, chartplan: Program) -> None:
    write({"helmfile.yaml.gotmpl": RELEASE + '  values: [{roll: "{{ uuidv4 }}", at: "{{ now | unixEpoch }}"}]\n'})
    command = ["helmfile", "plan", "--offline", "-o", "json"]
    plan = chartplan(*command)
    assert [warning["code"] for warning in plan.json()["warnings"]] == ["never_converges"]
    assert chartplan(*command).stdout == plan.stdout
    chartplan(*command, "--fail-on", "never_converges", status=3)
    assert re.search(r'roll: "[\da-f-]{36}"', chartplan("helmfile", "template").stdout)


def test_a_program_runs_only_if_allowed_and_only_once(write: Write, chartplan: Program, tmp_path: Path) -> None:
    call = '{{ exec "sh" (list "-c" "echo ran >>log; echo $WORD") | quote }}'
    write({"helmfile.yaml.gotmpl": RELEASE + f"  values: [{{a: {call}, b: {call}, c: '{{{{ now }}}}'}}]\n"})
    assert (
        "helmfile.yaml.gotmpl:4:19: `exec` runs a program, which is not allowed. "
        "If you trust the helmfile, pass --allow-exec" in chartplan("helmfile", "build", status=1).stderr
    )
    assert not (tmp_path / "log").exists()

    command = ["helmfile", "build", "--allow-exec", "--sensitive-env", "WORD", "-o", "json"]
    (release,) = chartplan(*command, environment={"WORD": "hunter2"}).json()["releases"]
    assert release["sensitive_values"] == ["/a", "/b"]
    assert (tmp_path / "log").read_text() == "ran\n"


@pytest.mark.parametrize(
    "call", ['env "HOME"', 'expandenv "$HOME"', 'requiredEnv "HOME"', 'readFile "x"', 'exec "id" list']
)
def test_a_chart_has_none_of_helmfiles_functions(
    call: str, write: Write, write_chart: ChartWriter, chartplan: Program
) -> None:
    write({"helmfile.yaml": RELEASE + f"  values: [{{text: '{{{{ {call} }}}}'}}]\n"})
    for template in f"# {{{{ {call} }}}}", "# {{ tpl .Values.text . }}":
        write_chart({"templates/map.yaml": template})
        error = chartplan("helmfile", "template", "--allow-exec", status=1).stderr
        assert f'function "{call.split()[0]}"' in error


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("  values: [{a: [ref+vault://x]}]", "values[0].a[0]: vals references"),
        ("  values: [references.yaml]", "references.yaml:2:1: b: vals references"),
        ("  set: [{name: a, value: 'x-ref+awsssm://y+'}]", "set[0]: vals references"),
        ("  values: ['git::https://host.invalid/a@v.yaml']", "values[0]: remote files"),
        ("  secrets: [{a: b}]", "secrets[0]: secrets inside a helmfile"),
        ("  strategicMergePatches: [p.yaml]", "strategicMergePatches: this field is not supported"),
        ("  jsonPatches: [{}]", "jsonPatches: this field is not supported"),
        ("  transformers: [t.yaml]", "transformers: this field is not supported"),
        ("  dependencies: [{chart: r/c}]", "dependencies: this field is not supported"),
        ("  forceNamespace: x", "forceNamespace: this field is not supported"),
        ("- {name: b, chart: ./demo/templates}", "chart: demo/templates has no Chart.yaml, and kustomize"),
        ("- {name: b, chart: 'git::https://host.invalid/a@b'}", "chart: remote folders"),
        ("  postRenderer: p", "postRenderer: this field is not supported"),
        ("helmDefaults: {recreatePods: true}", "helmDefaults.recreatePods: this field is not supported"),
        ("helmDefaults: {args: [--set=a=hunter2]}", "args[0]: --set is not supported"),
        (
            "- {name: b, chart: r/c}\nrepositories: [{name: r, url: 'git+https://host.invalid'}]",
            "url: a repository that",
        ),
        ("helmfiles: ['s3://bucket/h.yaml']", "helmfiles[0]: remote files"),
        ("values: [state.hcl]", "values[0]: values in HCL"),
        ("# {{ fetchSecretValue `ref+echo://x` }}", "`fetchSecretValue` is not supported"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(lines: str, named: str, write: Write, chartplan: Program) -> None:
    write({"helmfile.yaml.gotmpl": RELEASE + lines, "references.yaml": "a: 1\nb: ref+sops://x#/y\n", "state.hcl": ""})
    error = chartplan("helmfile", "plan", "--offline", status=1).stderr
    assert named in re.sub(r"release \w: ", "", error)
    assert re.search(r"helmfile.yaml.gotmpl:[45]:|references.yaml:2:", error)
    assert "hunter2" not in error
    assert named in chartplan("helmfile", "build", status=None).stderr


LAUGHS = "  - &l0 {a: a}\n" + "".join(f"  - &l{n + 1} {{a: [{f'*l{n}, ' * 9}]}}\n" for n in range(12))
HEIRS = "".join(f"  t{n}: {{inherit: [{{template: t{n + 1}}}, {{template: t{n + 1}}}]}}\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("helmfiles: [helmfile.yaml.gotmpl]", "in a cycle: helmfile.yaml.gotmpl -> helmfile.yaml.gotmpl"),
        ("helmfiles: [.]", "in a cycle"),
        ("helmfiles: [other]", "in a cycle: helmfile.yaml.gotmpl -> other -> helmfile.yaml.gotmpl"),
        ('helmfiles: [{path: helmfile.yaml.gotmpl, values: [{n: {{ get "n" 0 .Values | add1 }}}]}]', "64 deep"),
        ("bases: [helmfile.yaml.gotmpl]", "a base may have no bases"),
        ("values:\n" + LAUGHS, "alias_bytes"),
        ("templates:\n  t60: {values: [a]}\n" + HEIRS + RELEASE + "  inherit: [{template: t0}]", "steps"),
        ('releases: {{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}', "includes itself"),
        ('releases: {{ define "a" }}{{ template "a" . }}{{ end }}{{ template "a" . }}', "nesting"),
        ('releases: {{ $text := "{{ tpl . . }}" }}{{ tpl $text $text }}', "`tpl` calls itself"),
        ("releases: {{ range 1000000000000 }}{{ end }}", "steps"),
        ("releases: {{ $s := `a` }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}", "limit"),
        ('releases: {{ $map := dict }}{{ set $map "a" $map | toYaml }}', "limit"),
        ("releases: " + "[" * 20000, "depth"),
    ],
    ids=lambda text: text[:40],
)
def test_a_runaway_helmfile_is_stopped_at_a_line(text: str, problem: str, write: Write, chartplan: Program) -> None:
    write({"helmfile.yaml.gotmpl": text, "other": "helmfiles: [helmfile.yaml.gotmpl]"})
    error = chartplan("helmfile", "build", status=1).stderr
    assert re.match(r"Error: (helmfile.yaml.gotmpl|other):\d+:", error)
    assert problem in error
    assert len(error) < 1000


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["crlf", "bom", "utf-16", "no last newline"],
)
def test_files_as_people_save_them(
    save: Callable[[str], bytes], key: dict[str, str], chartplan: Program, tmp_path: Path
) -> None:
    clean = chartplan("helmfile", "build", environment=key).stdout
    for path in [*tmp_path.glob("*.yaml"), tmp_path / "values.gotmpl"]:
        path.write_bytes(save(path.read_text()))
    assert chartplan("helmfile", "build", environment=key).stdout == clean


def test_a_space_after_the_dashes_is_pointed_out(write: Write, chartplan: Program) -> None:
    write({"helmfile.yaml.gotmpl": "values: [{a: 1}]\n--- \nreleases: {{ .Values.a }}"})
    assert "line 2 starts no new part, since a space follows its ---" in chartplan("helmfile", "build", status=1).stderr


def test_flags_may_come_first_and_the_helmfile_from_standard_input(chartplan: Program) -> None:
    text = b"environments: {build: {}}\n---\nreleases: [{name: a, chart: r/c}]"
    described = chartplan("helmfile", "-e", "build", "-o", "json", "-f", "-", "build", stdin=text).json()
    assert [release["id"] for release in described["releases"]] == ["a"]
    assert "use chartplan helmfile plan" in chartplan("helmfile", "-e", "x", "diff", status=1).stderr


def test_a_plan_lists_the_programs_that_exec_runs_without_their_arguments(chartplan: Program) -> None:
    helmfile = chartplan.folder / "helmfile.yaml.gotmpl"
    command = [
        "helmfile",
        "plan",
        "--offline",
        "--allow-exec",
        "--sensitive-env",
        "HOME",
        "--allow-no-matching-release",
    ]
    helmfile.write_text('releases: [] # {{ exec "true" (list (env "HOME")) }}{{ envExec (dict) "echo" (list) }}')
    assert [warning["message"] for warning in chartplan(*command, "-o", "json").json()["warnings"]] == [
        f"each plan and apply runs the program `{name}` in helmfile.yaml.gotmpl" for name in ("echo", "true")
    ]
    helmfile.write_text('releases: [] # {{ exec (env "HOME") (list) }}')
    assert "the program's name is made of a secret" in chartplan(*command, status=1).stderr
