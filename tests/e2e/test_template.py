"""`chartplan template` takes Helm's flags and prints Helm's bytes.

As in Helm, --generate-name gives `release-name`, and the flags that only an install heeds are taken and change nothing,
--skip-crds even with --include-crds. --kubeconfig or --kube-context with no namespace gives a warning.
"""

import json
from pathlib import Path

import pytest
from harness import ChartWriter, Program

CHART = {
    "values.yaml": "a: default\nm: {x: 1, y: 2}\n",
    "crds/thing.yaml": "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: t}\n",
    "templates/echo.yaml": """apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }}}
data:
  values: {{ toJson .Values | quote }}
  upgrade: "{{ .Release.IsUpgrade }}"
  kube: "{{ .Capabilities.KubeVersion }}"
  apis: "{{ .Capabilities.APIVersions.Has `x/v1` }} {{ .Capabilities.APIVersions.Has `y/v1` }}"
""",
    "templates/service.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n",
    "templates/hook.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: h, annotations: {helm.sh/hook: pre-install}}\n",
    "templates/test.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: t, annotations: {helm.sh/hook: test}}\n",
}
FILES = {"one.yaml": "a: one\nm: {x: one}\n", "two.yaml": "a: two\n", "a,b.yaml": "a: comma\n", "text": "two\nlines\n"}

COMMAND_LINES = [
    ["demo"],
    ["web", "demo"],
    ["-n", "apps", "web", "--no-hooks", "demo"],
    ["--namespace=apps", "--", "web", "demo"],
    ["web", "demo", "-napps"],
    ["web", "demo", "-n=apps"],
    ["web", "demo", "-n", "first", "-n", "last"],
    ["web", "demo", "-f", "one.yaml", "-f", "two.yaml"],
    ["web", "demo", "--values=two.yaml,one.yaml"],
    ["web", "demo", "-f", '"a,b.yaml",one.yaml', "-f", '"a,b.yaml"'],
    ["web", "demo", "-f", "one.yaml", "-f", "-"],
    ["web", "demo", "--set", "a=set", "-f", "one.yaml"],
    ["web", "demo", "--set", "a=1,b={x,y},m.x=null", "--set=c=--flag", "--set", "-d=1"],
    ["web", "demo", "--set=", "--set", ""],
    ["web", "demo", "--set-literal", "a=[1,2],b=3", "--set-string", "a=1,b=2", "--set", "b=4,c=5"],
    ["web", "demo", "--set", "m.y=set", "--set-json", 'm={"y":[1],"z":{}},a=[1,2]'],
    ["web", "demo", "--set-file", "a=text"],
    ["web", "demo", "--kube-version", "1.29.3", "-a", "x/v1,z/v1", "--api-versions", "y/v1", "--is-upgrade"],
    ["web", "demo", "--include-crds", "--skip-tests"],
    ["web", "demo", "--include-crds=true", "--no-hooks", "--no-hooks=false", "--is-upgrade=0"],
    ["web", "demo", "-s", "templates/service.yaml", "--show-only", "templates/h*.yaml"],
    ["demo", "--name-template", "web"],
    ["demo", "--generate-name"],
    ["web", "demo", "--skip-crds", "--include-crds"],
    ["web", "demo", "--debug", "--dry-run=client", "--create-namespace", "--wait", "--timeout", "5m", "--atomic"],
    ["web", "demo", "-n", "apps", "--kube-context", "x", "--kubeconfig", "/dev/null", "--dry-run", "-l", "a=b"],
]


@pytest.fixture(autouse=True)
def _chart_and_files(write_chart: ChartWriter, tmp_path: Path) -> None:
    write_chart(CHART)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


def files_under(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("arguments", COMMAND_LINES, ids=" ".join)
def test_prints_what_helm_prints(chartplan: Program, helm: Program, helm_major: int, arguments: list[str]) -> None:
    ours = chartplan("template", f"--helm-version={helm_major}", *arguments, stdin=b"a: piped\n")
    assert ours.stdout == helm("template", *arguments, stdin=b"a: piped\n").stdout


@pytest.mark.parametrize("flags", [[], ["--release-name"], ["--include-crds", "--skip-tests"]], ids=str)
def test_writes_the_files_that_helm_writes(
    chartplan: Program, helm: Program, helm_major: int, tmp_path: Path, flags: list[str]
) -> None:
    helm("template", "web", "demo", "--output-dir", "theirs", *flags)
    for _ in range(2):
        ours = chartplan("template", "web", "demo", f"--helm-version={helm_major}", "--output-dir", "ours", *flags)
    assert files_under(tmp_path / "ours") == files_under(tmp_path / "theirs")
    assert "demo/templates/service.yaml\n" in ours.stdout


def test_a_packaged_chart_renders_as_its_folder(chartplan: Program, helm: Program) -> None:
    helm("package", "demo")
    assert chartplan("template", "demo-1.0.0.tgz").stdout == chartplan("template", "demo").stdout


def test_helm_namespace_is_the_default_namespace(chartplan: Program) -> None:
    assert "namespace: apps" in chartplan("template", "demo", environment={"HELM_NAMESPACE": "apps"}).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_values_as_editors_save_them(chartplan: Program, encoding: str) -> None:
    text = ("\ufeff" if encoding.endswith("be") else "") + "a: café\r\n"
    clean = chartplan("template", "demo", "-f", "-", stdin="a: café\n".encode())
    assert chartplan("template", "demo", "-f", "-", stdin=text.encode(encoding)).stdout == clean.stdout


@pytest.mark.parametrize("size", range(3))
def test_a_file_that_is_not_utf8_is_written_as_it_is(
    chartplan: Program, write_chart: ChartWriter, tmp_path: Path, size: int
) -> None:
    content = b"# caf\xe9" + b"!" * size
    write_chart({"crds/latin.yaml": content})
    chartplan("template", "demo", "--include-crds", "--output-dir", "out")
    assert (tmp_path / "out/demo/crds/latin.yaml").read_bytes().endswith(content + b"\n")


def test_a_link_leaves_the_chart_only_on_request(chartplan: Program, tmp_path: Path) -> None:
    (tmp_path / "demo/outside.txt").symlink_to(tmp_path / "text")
    assert "outside.txt" in chartplan("template", "demo", "--allow-outside-links").stderr
    assert "outside.txt" in chartplan("template", "demo", status=1).stderr


def test_a_large_class_with_a_large_count_works_or_is_an_error(
    chartplan: Program, helm: Program, write_chart: ChartWriter
) -> None:
    pattern = r"^[\p{L}\p{Z}\p{N}_.:/=+\-@]{0,512}$"
    schema = json.dumps({"properties": {"tag": {"pattern": pattern}}})
    files = {"values.schema.json": schema, "templates/a.yaml": "matches: {{ regexMatch .Values.pattern .Values.tag }}"}
    chart = write_chart(files, "tagged")
    for program in (helm, chartplan):
        assert "matches: true" in program("template", chart, "--set=tag=é1", f"--set-literal=pattern={pattern}").stdout
        assert "tag" in program("template", chart, "--set=tag=a!,pattern=a", status=1).stderr

    write_chart({"values.schema.json": "{}"}, "tagged")
    flags = ["--set=tag=a", "--set-literal=pattern=" + r"\pL{0,1000}" * 4]
    assert "matches: true" in helm("template", chart, *flags).stdout
    assert "too large for chartplan" in chartplan("template", chart, *flags, status=1).stderr


def test_the_namespace_is_the_contexts_when_that_is_asked(
    chartplan: Program, helm: Program, write_chart: ChartWriter, tmp_path: Path
) -> None:
    chart = write_chart({"templates/a.yaml": "namespace: {{ .Release.Namespace }}"}, "placed")
    contexts = [{"name": name, "context": {"cluster": "c", "namespace": f"of-{name}"}} for name in ("a", "b")]
    clusters = [{"name": "c", "cluster": {"server": "https://127.0.0.1:1"}}]
    (tmp_path / "config").write_text(json.dumps({"current-context": "a", "contexts": contexts, "clusters": clusters}))
    variables = {"KUBECONFIG": "config"}
    for flags, namespace in [
        (["--kubeconfig=config"], "of-a"),
        (["--kube-context=b"], "of-b"),
        (["--kube-context=b", "-n", "mine"], "mine"),
        (["--kube-context=gone"], "default"),
    ]:
        for program in (helm, chartplan):
            assert f"namespace: {namespace}\n" in program("template", chart, *flags, environment=variables).stdout
    assert "of-a" in chartplan("template", chart, "--context-namespace", environment=variables).stdout
    assert "default" in chartplan("template", chart, environment=variables).stdout
    assert (
        'no context named "gone"' in chartplan("template", chart, "--kube-context=gone", environment=variables).stderr
    )
