"""Charts and values that run away, or are only very large. test_limits.py and benchmarks/limits.py run them.

Steps: an action, a loop round or a visited value costs one, and so do 16 bytes that a function reads. A YAML document
or a generated value costs 200, an RSA key 20,000 and a password hash 100,000, so the default allows about 1,000 keys or
200 hashes. The check of Helm's writes has the same limit again. Finding every match of a pattern such as `a*b|a` takes
quadratic time, as it does in Go, and costs few steps.

Each release of a batch has its own budget. Helm's limits, which cannot be changed,
include 1,001 open includes of one name, 10,000 levels of YAML, and for --set 30 dots and an index of 65,536.
"""

import gzip
import io
import json
import tarfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20
CHART = "apiVersion: v2\nname: demo\nversion: 1.0.0\n"
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: demo\ndata:\n"
WORKS = ""

# A shell that caps the address space at 1 GB and the main thread's stack at 128 KB, then becomes the command.
CAPPED = ["/bin/sh", "-c", 'ulimit -v 1000000 && ulimit -s 128 && exec "$@"', "sh"]
MARKS = ["--unknown=s", "--unknown=b=bool", "--unknown=l=list", "--unknown=m=map", "--set-sensitive=p=hunter2"]

Files = Mapping[str, str | bytes]


@dataclass(frozen=True)
class Input:
    name: str
    refusal: str  # a part of the error, or WORKS
    files: Callable[[], Files]
    flags: tuple[str, ...] = ()
    commands: tuple[str, ...] = ("template", "plan")

    def write(self, folder: Path) -> None:
        for path, content in {"chart/Chart.yaml": CHART, **self.files()}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)

    def arguments(self, command: str, folder: Path) -> list[str]:
        """To be run in the folder that was written."""
        chart = "chart.tgz" if (folder / "chart.tgz").exists() else "chart"
        return [command, "web", chart, *self.flags, *(["--offline"] if command == "plan" else [])]


def template(name: str, refusal: str, text: str) -> Input:
    return Input(name, refusal, lambda: {"chart/templates/t.yaml": text})


def marked(name: str, refusal: str, text: str) -> Input:
    """In .Values, s, b, l and m are unknown, and p is a secret."""
    return Input(name, refusal, lambda: {"chart/templates/t.yaml": text}, tuple(MARKS), ("plan",))


def values(name: str, refusal: str, text: Callable[[], str], use: str = "toYaml .Values | len") -> Input:
    manifest = CONFIG_MAP + "  a: '{{ " + use + " }}'"
    return Input(name, refusal, lambda: {"chart/templates/t.yaml": manifest, "v.yaml": text()}, ("--values=v.yaml",))


def schema(name: str, refusal: str, rules: Callable[[], object], defaults: str = "a: 1") -> Input:
    def files() -> Files:
        return {"chart/values.schema.json": json.dumps(rules()), "chart/values.yaml": defaults}

    return Input(name, refusal, files)


def archive(name: str, refusal: str, packed: Callable[[], bytes]) -> Input:
    return Input(name, refusal, lambda: {"chart.tgz": packed()})


def pack(entries: Iterable[tuple[str, bytes]], chart: str = "demo") -> bytes:
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w", format=tarfile.GNU_FORMAT) as writer:
        for path, content in [("Chart.yaml", CHART.replace("demo", chart).encode()), *entries]:
            header = tarfile.TarInfo(f"{chart}/{path}")
            header.size = len(content)
            writer.addfile(header, io.BytesIO(content))
    return gzip.compress(tar.getvalue(), compresslevel=1)


def zeros(mebibytes: int, chart: str = "demo") -> bytes:
    return pack(((f"f{i}", bytes(5 * MIB)) for i in range(mebibytes // 5)), chart)


def nested_archives(depth: int) -> bytes:
    packed = pack([])
    for _ in range(depth):
        packed = pack([("charts/demo.tgz", packed)])
    return packed


def aliased_subcharts(depth: int) -> Files:
    aliases = "".join(f"- {{name: demo, version: 1.0.0, alias: a{i}}}\n" for i in range(9))
    parents = {f"chart/{'charts/demo/' * i}Chart.yaml": f"{CHART}dependencies:\n{aliases}" for i in range(depth)}
    return {**parents, f"chart/{'charts/demo/' * depth}Chart.yaml": CHART}


def aliases(levels: int) -> str:
    return "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n" for i in range(levels))


def doubling_references(levels: int) -> object:
    rules = {f"d{i}": {"allOf": [{"$ref": f"#/$defs/d{i + 1}"}] * 2} for i in range(levels)}
    return {"$defs": {**rules, f"d{levels}": {}}, "$ref": "#/$defs/d0"}


CYCLE = '{{ $m := dict }}{{ $_ := set $m "m" $m }}'
SHARED = "{{ $v := list 1 }}{{ range 60 }}{{ $v = list $v $v }}{{ end }}"
DEEP = '{{ $v := dict }}{{ range 1000000 }}{{ $v = dict "a" $v }}{{ end }}'
BIG = '{{ $s := repeat 30000000 "a " }}'
FOREVER = "{{ range 2000000000 }}"
END = "{{ end }}"
SELF_TPL = '{{ $_ := set .Values "t" `%s{{ tpl .Values.t . }}` }}{{ tpl .Values.t . }}'

RECURSION = [
    template("self include", "includes itself", '{{ define "t" }}{{ include "t" . }}{{ end }}{{ include "t" . }}'),
    template("self template", "`nesting`", '{{ define "t" }}{{ template "t" . }}{{ end }}{{ template "t" . }}'),
    template("recursive tpl", "`nesting`", SELF_TPL % ""),
    template("recursive tpl of 100 KB", "the limit `", SELF_TPL % ("{{ 1 }}" * 14000)),
    template(
        "include twice at each of 60 levels",
        "`steps`",
        '{{ define "t" }}{{ if . }}' + '{{ include "t" (sub . 1) }}' * 2 + END * 2 + '{{ include "t" 60 }}',
    ),
    template("20,000 parentheses", "`nesting`", "{{ " + "(" * 20000 + "1" + ")" * 20000 + " }}"),
    template("100,000 nested ifs", "`nesting`", "{{ if 1 }}" * 100000 + END * 100000),
    template("100,000 else ifs", "`nesting`", "{{ if 0 }}" + "{{ else if 0 }}" * 100000 + END),
    *(
        template(f"map in itself, {function}", "`nesting`", CYCLE + "{{ " + function + " $m }}")
        for function in ["toYaml", "toJson", "mustToYaml", "toYamlPretty", "toToml", "toString", "deepCopy"]
    ),
    *(
        template(f"list doubled 60 times, {function}", "the limit `", SHARED + "{{ " + function + " $v }}")
        for function in ["toYaml", "toJson", "toString", "deepCopy"]
    ),
    template("manifest 9,990 deep", WORKS, CONFIG_MAP + "  a: " + "{a: " * 9990 + "}" * 9990),
    template("TOML 100,000 deep", WORKS, '# {{ fromToml (print "a = " (repeat 100000 "[")) | len }}'),
    template("pattern 100,000 deep", WORKS, '# {{ regexMatch (print (repeat 100000 "(") (repeat 100000 ")")) "" }}'),
    template("map a million deep", "`nesting`", DEEP + "{{ toJson $v }}"),
]

WORK = [
    template("until 2000000000", "`collection_items`", "{{ until 2000000000 }}"),
    template("until 10000000", "`collection_items`", "{{ until 10000000 }}"),
    template("range 2000000000", "`steps`", FOREVER + END),
    template("repeat 10^10", "`string_bytes`", '{{ repeat 10000000000 "a" }}'),
    template("repeat 10^9", "`string_bytes`", '{{ repeat 1000000000 "a" }}'),
    template("repeat overflowing", "repeat", '{{ repeat 9223372036854775807 "abc" }}'),
    template("repeat negative", "negative", '{{ repeat -1 "a" }}'),
    template("string doubled", "`string_bytes`", '{{ $s := "a" }}' + FOREVER + "{{ $s = print $s $s }}" + END),
    template("20 MB of output", WORKS, CONFIG_MAP + "{{ range 20000 }}  k{{ . }}: " + "a" * 1000 + "\n" + END),
    template("endless output", "the limit `", FOREVER + "a" * 1000 + END),
    template("endless documents", "the limit `", "{{ range 5000000 }}---\na: 1\n" + END),
    template("output of 20 million items", "the limit `", 'a:\n{{ repeat 10000000 "- [a]\\n" }}'),
    template("output 100,000 deep", "depth", 'a: {{ repeat 100000 "[" }}'),
    template(
        "hoarded strings", "the limit `", BIG + "{{ $l := list }}" + FOREVER + "{{ $l = list $l (print $s) }}" + END
    ),
    template("hoarded maps", "the limit `", "{{ $l := list }}" + FOREVER + '{{ $l = dict "a" $l "b" dict }}' + END),
    template("growing list", "`steps`", "{{ $l := list }}" + FOREVER + "{{ $l = append $l . }}" + END),
    template("growing map", "the limit `", "{{ $m := dict }}" + FOREVER + "{{ $_ := set $m (toString .) . }}" + END),
    *(
        template(f"60 MB in a loop, {call.split()[0]}", "the limit `", BIG + FOREVER + "{{ $_ := " + call + " }}" + END)
        for call in [
            *(f"{function} $s" for function in ["upper", "title", "snakecase", "nospace", "shuffle", "int", "quote"]),
            *(f"{function} $s" for function in ["html", "b64enc", "sha256sum", "toYaml", "toJson", "fromYaml"]),
            "tpl $s $",
            "wrap 1 $s",
            'trimAll "a " $s',
            'contains "ab" $s',
            "eq $s $s",
            "dict $s 1",
            'regexMatch "(a| )*b" $s',
        ]
    ),
    *(
        template(f"in a loop, {call.split()[0]}", "the limit `", FOREVER + "{{ $_ := " + call + " }}" + END)
        for call in [
            "randAlpha 1000000",
            "tpl (printf `{{ %d }}` .) $",
            "fromYaml `a: &a [1]`",
            "fromToml `a = 1`",
            "semverCompare `^1.2` `1.2.3`",
            "dateInZone `2006` 0 `Europe/Paris`",
            "divf 1e300 7e-300",
            "regexMatch (toString .) `a`",
            "fromJson `not JSON`",
            "fromYamlArray `[`",
            "semver `1.2.3-rc.1`",
            "urlParse `https://u@example.com/a?b#c`",
            "now | date `2006`",
            "($.Files.Glob `{a,b}*`).AsConfig",
            "deepCopy $.Values",
            "uuidv4",
            "lookup `v1` `Secret` `a` (toString .)",
        ]
    ),
    Input("100 MB of actions", "`steps`", lambda: {f"chart/templates/{i}": "{{1}}" * 1000000 for i in range(20)}),
]

UNKNOWNS = [
    marked("recursion on an unknown", "`nesting`", SELF_TPL % "{{ if .Values.b }}{{ .Values.s }}{{ end }}"),
    marked(
        "recursion ended by an unknown",
        WORKS,
        '{{ define "t" }}{{ if . }}{{ include "t" .a }}{{ include "t" .b }}' + END * 2 + '{{ include "t" .Values.m }}',
    ),
    marked(
        "200 branches on unknowns",
        WORKS,
        CONFIG_MAP + "{{ range 200 }}{{ if get $.Values.m (toString .) }}  k{{ . }}: a\n" + END * 2,
    ),
    marked("60 nested loops over an unknown", WORKS, "{{ range $.Values.l }}" * 60 + "# a" + END * 60),
    marked("endless branches", "the limit `", FOREVER + "{{ if eq $.Values.s (toString .) }}a" + END * 2),
    marked("endless unknown output", "the limit `", FOREVER + "{{ $.Values.s }} " + END),
    marked("endless secret output", "the limit `", FOREVER + "{{ $.Values.p }} " + END),
    marked("unknown doubled", "the limit `", "{{ $s := .Values.s }}" + FOREVER + "{{ $s = cat $s $s }}" + END),
    marked("secret doubled", "the limit `", "{{ $s := .Values.p }}" + FOREVER + "{{ $s = cat $s $s }}" + END),
    marked("unknown hashed for ever", "the limit `", "{{ $s := .Values.s }}" + FOREVER + "{{ $s = sha1sum $s }}" + END),
    marked("secret repeated", "`string_bytes`", "{{ repeat 10000000000 .Values.p }}"),
    marked("values in themselves", "`nesting`", '{{ $_ := set .Values "v" .Values }}{{ toYaml .Values }}'),
    marked("list of unknowns doubled", "the limit `", SHARED.replace("list 1", "list .Values.s") + "{{ toYaml $v }}"),
    marked(
        "cycle made on a branch",
        WORKS,
        '{{ $m := dict }}{{ if .Values.b }}{{ $_ := set $m "m" $m }}{{ end }}' + CONFIG_MAP + "  a: {{ toJson $m }}",
    ),
    marked(
        "endless writes on a branch",
        WORKS,
        "{{ $m := dict }}{{ if .Values.b }}" + FOREVER + '{{ $_ := set $m "a" . }}' + END * 2,
    ),
    marked(
        "30,000 unknown and secret fields",
        WORKS,
        CONFIG_MAP + "{{ range 30000 }}  k{{ . }}: a{{ $.Values.s }}{{ $.Values.p }}\n" + END,
    ),
    marked(
        "10,000 objects with an unknown",
        WORKS,
        "{{ range 10000 }}---\n" + CONFIG_MAP.replace("demo", "a{{ . }}") + "  a: {{ $.Values.s }}\n" + END,
    ),
    marked(
        "an unknown 5,000 deep",
        WORKS,
        CONFIG_MAP + '  a: {{ repeat 5000 "[" }}{{ .Values.s }}{{ repeat 5000 "]" }}',
    ),
]

VALUES = [
    values("aliases 9 wide, 3 deep", WORKS, lambda: aliases(2)),
    values("aliases 9 wide, 9 deep", "aliasing", lambda: aliases(9)),
    values("1 MB aliased 5,000 times", "`alias_bytes`", lambda: f"a: &a {'x' * MIB}\nb: [{'*a,' * 5000}]"),
    values("alias in its own anchor", "its own anchor", lambda: "a: &a [*a]"),
    values("values 10,000 deep", WORKS, lambda: "a: " + "[" * 9999 + "]" * 9999),
    values("values 100,000 deep", "depth", lambda: "a: " + "[" * 100000 + "]" * 100000),
    values("400,000 keys in 12 MB", WORKS, lambda: "".join(f"key{i}: {'v' * 20}\n" for i in range(400000))),
    values(
        "100,000 documents, keys falling", WORKS, lambda: "".join(f"---\nk{100000 - i}: 1\n" for i in range(100000))
    ),
    Input("--set index of 2 billion", "index", dict, ("--set=a[2000000000]=1",)),
    Input("--set 10,000 deep", "30 dots", dict, ("--set=" + "a." * 10000 + "a=1",)),
    Input("--set of 2,000 long lists", "the limit `", dict, ("--set=a" + "[65536]" * 2000 + "=1",)),
    Input("values from /dev/zero", "256 MiB", dict, ("--values=/dev/zero",)),
    schema("schema that refers to itself", "cycle", lambda: {"$ref": "#"}),
    Input("schema 9,000 deep", WORKS, lambda: {"chart/values.schema.json": '{"not":' * 9000 + "{}" + "}" * 9000}),
    schema("schema doubled 60 times", "`steps`", lambda: doubling_references(60)),
    schema(
        "100,000 unique items",
        WORKS,
        lambda: {"properties": {"a": {"uniqueItems": True}}},
        f"a: {[[i] for i in range(100000)]}",
    ),
]

CHARTS = [
    archive("file of 5 MiB and a byte", "5 MiB", lambda: pack([("f", bytes(5 * MIB + 1))])),
    archive("archive of 95 MiB", WORKS, lambda: zeros(95)),
    archive("archive of 105 MiB", "`archive_bytes`", lambda: zeros(105)),
    archive(
        "three subcharts of 40 MiB", "`archive_bytes`", lambda: pack((f"charts/{n}.tgz", zeros(40, n)) for n in "abc")
    ),
    archive("archive of 50,000 files", WORKS, lambda: pack((f"f{i}", b"a") for i in range(50000))),
    archive("archives 300 deep", WORKS, lambda: nested_archives(300)),
    archive("path out of the archive", "inside the chart", lambda: pack([("../x", b"")])),
    archive("archive cut short", "chart.tgz", lambda: pack([])[:-20]),
    Input("folder with a file over 5 MiB", "5 MiB", lambda: {"chart/f": bytes(5 * MIB + 1)}),
    Input("folder of 105 MiB", "`archive_bytes`", lambda: {f"chart/f{i}": bytes(5 * MIB) for i in range(21)}),
    Input("9 aliases at each of 12 levels", "the limit `", lambda: aliased_subcharts(12)),
    Input(
        "glob that backtracks",
        WORKS,
        lambda: {
            "chart/" + "a" * 200: "",
            "chart/templates/t.yaml": '# {{ .Files.Glob (print (repeat 50 "*a") "b") }}',
        },
    ),
]

INPUTS = [*RECURSION, *WORK, *UNKNOWNS, *VALUES, *CHARTS]
