"""A release set's whole life on a real API server."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
import yaml
from harness import Outcome
from live_cluster import Release, actions_of, change_of, codes_of, new_release, one_helm, only, start_server, wait_until
from release_sets import checked, config_map, entry, operations_of, plans_of, write_helmfile

DEFINITION = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.GROUP}
spec:
  group: GROUP
  scope: SCOPE
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
"""
WIDGET = "---\napiVersion: GROUP/v1\nkind: Widget\nmetadata: {name: one}\nspec: {size: 1}\n"
DATABASE = """\
apiVersion: v1
kind: Secret
metadata: {name: db}
stringData: {password: {{ randAlphaNum 16 | quote }} }
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec: {ports: [{port: {{ .Values.port }} }]}
""" + config_map("db", "{word: {{ .Values.word }} }")
CLIENT = """\
{{- $service := lookup "v1" "Service" "NAMESPACE" "db" | required "no service" }}
apiVersion: v1
kind: Secret
metadata: {name: client}
data: {password: {{ (lookup "v1" "Secret" "NAMESPACE" "db").data.password }} }
---
apiVersion: v1
kind: ConfigMap
metadata: {name: client}
data:
  port: "{{ (first $service.spec.ports).port }}/{{ (first $service.spec.ports).protocol }}"
  address: {{ $service.spec.clusterIP | quote }}
  word: {{ (lookup "v1" "ConfigMap" "NAMESPACE" "db").data.word }}
  widgets: {{ .Capabilities.APIVersions.Has "GROUP/v1/Widget" | quote }}
  namespace: {{ (lookup "v1" "Namespace" "" "NAMESPACE").metadata.name }}
  services: "{{ len (lookup "v1" "Service" "NAMESPACE" "").items }}"
"""
# With a wait, it fails the apply: nothing runs in this cluster.
JOB = """---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, annotations: {helm.sh/hook: "EVENTS"}}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: migrate}]}}}
"""


@dataclass(frozen=True)
class Set:
    """A helmfile whose releases are by default in the namespace of `home`."""

    home: Release

    @property
    def folder(self) -> Path:
        return self.home.chartplan.folder

    @property
    def group(self) -> str:
        return f"{self.home.namespace}.test"

    def write(self, *releases: dict[str, Any], **fields: Any) -> None:
        write_helmfile(self.folder, *({"namespace": self.home.namespace, **each} for each in releases), **fields)

    def run(self, *arguments: str, status: int = 0, stdin: bytes = b"") -> Outcome:
        version = f"--helm-version={self.home.helm_major}"
        return self.home.chartplan("helmfile", *arguments, version, status=status, stdin=stdin)

    def plan(self, *flags: str) -> Any:
        """It is also saved as plan.json."""
        text = self.run("plan", "-o=json", *flags).stdout
        (self.folder / "plan.json").write_text(text)
        return checked(json.loads(text))

    def apply(self, *flags: str, status: int = 0) -> Outcome:
        return self.run("apply", "--plan=plan.json", *flags, status=status)

    def assert_settled(self, *flags: str) -> None:
        self.run("plan", "--detailed-exitcode", *flags)

    def histories(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for record in self.home.records():
            found.setdefault(record["metadata"]["labels"]["name"], []).append(record["metadata"]["labels"]["status"])
        return found

    def logging_helm(self, first: str = "") -> str:
        """The flag for a Helm that runs that script first, and notes its arguments in helm.log."""
        return self.home.through(f'[ "$1" = version ] || echo "$@" >>{self.folder}/helm.log\n{first}\nexec helm "$@"')

    def helm_calls(self) -> list[list[str]]:
        """Since the last time."""
        log = self.folder / "helm.log"
        lines = log.read_text().splitlines()
        log.unlink()
        return [line.split() for line in lines]


@pytest.fixture
def releases(release: Release) -> Set:
    return Set(release)


def test_a_first_plan_foresees_what_earlier_releases_bring_and_the_set_then_lives_its_life(releases):
    data = f"{releases.home.namespace}-data"

    def filled(text: str) -> str:
        return text.replace("GROUP", releases.group).replace("NAMESPACE", data).replace("SCOPE", "Cluster")

    def database(port: int) -> dict[str, Any]:
        return entry("db", DATABASE, namespace=data, values=[{"port": port, "word": "hunter2"}])

    client = entry("client", filled(CLIENT + WIDGET), needs=[f"{data}/db", "kinds"])
    guest = entry("guest", config_map("guest", metadata=f"namespace: {data}"), needs=["client"])
    kinds = {"name": "kinds", "chart": "./kinds"}
    releases.home.write_chart(
        {"crds/widgets.yaml": filled(DEFINITION), "templates/a.yaml": config_map("kinds")}, "kinds"
    )
    releases.write(guest, client, database(5432), kinds)

    marks = "--sensitive=word"
    plan = releases.plan(marks)
    assert plan == releases.plan(marks, "--concurrency=1") == releases.plan(marks, "--concurrency=4")
    assert list(plans_of(plan)) == ["db", "kinds", "client", "guest"]
    for each in plans_of(plan).values():
        assert each["blockers"] + each["warnings"] == []
    foreseen = change_of(plans_of(plan)["client"], "ConfigMap", "client")
    known = {"port": "5432/TCP", "widgets": "true", "namespace": data, "services": "1"}
    assert foreseen["after"]["data"] == {**known, "address": None, "word": None}
    assert list(foreseen["unknown"]) == ["/data/address"]
    assert change_of(plans_of(plan)["client"], "Widget", "one")["namespace"] == ""

    outcome = releases.apply(marks, "--detailed-exitcode", status=2)
    password = releases.home.secret("client")["password"]
    address = releases.home.server("GET", f"/api/v1/namespaces/{data}/services/db")["spec"]["clusterIP"]
    assert releases.home.get("configmaps/client")["data"] == {**known, "address": address, "word": "hunter2"}
    assert not any(secret in json.dumps(plan) + outcome.stdout + outcome.stderr for secret in (password, "hunter2"))
    releases.assert_settled(marks)

    releases.write(guest, client, database(6543), kinds)
    plan = releases.plan(marks)
    assert operations_of(plan) == {"db": "upgrade", "kinds": "none", "client": "upgrade", "guest": "none"}
    assert actions_of(plans_of(plan)["client"]) == {"ConfigMap/client": "update"}
    assert "hunter2" not in json.dumps(plan)
    releases.apply(marks)
    assert releases.home.get("configmaps/client")["data"]["port"] == "6543/TCP"
    assert releases.home.secret("client")["password"] == password
    releases.assert_settled(marks)

    releases.write({**guest, "installed": False}, client, database(6543), kinds)
    assert operations_of(releases.plan(marks))["guest"] == "uninstall"
    releases.apply(marks)
    assert releases.histories() == {"kinds": ["deployed"], "client": ["superseded", "deployed"]}

    releases.plan("--destroy")
    releases.run("destroy", "--plan=plan.json", "--concurrency=1", releases.logging_helm())
    assert list(dict.fromkeys(call[1] for call in releases.helm_calls())) == ["client", "kinds", "db"]
    assert releases.histories() == {}
    releases.run("destroy", "--plan=plan.json", "--detailed-exitcode")


@one_helm
def test_releases_with_no_needs_are_applied_as_they_were_planned(releases):
    definition = DEFINITION.replace("GROUP", releases.group).replace("SCOPE", "Namespaced")
    sees = config_map(
        "{{ .Release.Name }}", f'{{has: {{{{ .Capabilities.APIVersions.Has "{releases.group}/v1" | quote }}}} }}'
    )
    releases.write(entry("before", sees), entry("kinds", definition), entry("after", sees))
    plans = plans_of(releases.plan())
    releases.apply()
    for name, has in (("before", "false"), ("after", "true")):
        assert change_of(plans[name], "ConfigMap", name)["after"]["data"] == {"has": has}
        assert releases.home.get(f"configmaps/{name}")["data"] == {"has": has}
    releases.apply("--detailed-exitcode")
    assert operations_of(releases.plan()) == {"before": "upgrade", "kinds": "none", "after": "none"}


@one_helm
def test_a_plan_without_unchanged_bodies_binds_the_set(releases):
    chart = (
        config_map("moves", "{a: {{ .Values.moves }} }") + "---\n" + config_map("stays", "{a: {{ .Values.stays }} }")
    )

    def write(moves: str, stays: str) -> None:
        releases.write(entry("web", chart, values=[{"moves": moves, "stays": stays}]))

    write("old", "old")
    releases.run("apply")
    write("new", "old")
    stays = change_of(plans_of(releases.plan("--omit-unchanged"))["web"], "ConfigMap", "stays")
    assert (stays["omitted"], stays["after"]) == (True, None)
    write("new", "new")
    assert "it showed this object as unchanged" in releases.apply(status=1).stderr
    write("new", "old")
    releases.apply()
    releases.assert_settled()


@one_helm
def test_an_object_follows_its_kind_to_a_version_that_an_earlier_release_adds(releases):
    old = DEFINITION.replace("GROUP", releases.group).replace("SCOPE", "Namespaced")
    second_version = (
        old.partition("  versions:\n")[2].replace("name: v1", "name: v2").replace("storage: true", "storage: false")
    )
    widget = WIDGET.replace("GROUP", releases.group)
    for definition, version, action in ((old, "/v1", "create"), (old + second_version, "/v2", "update")):
        releases.write(entry("kinds", definition), entry("user", widget.replace("/v1", version), needs=["kinds"]))
        assert actions_of(plans_of(releases.plan())["user"]) == {"Widget/one": action}
        releases.apply()
    releases.assert_settled()


@one_helm
def test_a_secret_that_an_earlier_release_adds_reaches_a_later_one_and_no_plan(releases):
    copies = config_map("copy", '{{ (lookup "v1" "ConfigMap" .Release.Namespace "source").data | toJson }}')
    for data in (
        "{a: b}",
        "{a: b, word: {{ .Values.word }} }",
        "{a: b, word: {{ .Values.word }}, key: k{{ randAlpha 9 }} }",
    ):
        source = entry("source", config_map("source", data), values=[{"word": "hunter2"}])
        releases.write(source, entry("copy", copies, needs=["source"]))
        assert "hunter2" not in json.dumps(releases.plan("--sensitive=word"))
        assert "hunter2" not in releases.apply("--sensitive=word").stdout
        assert releases.home.get("configmaps/copy")["data"] == releases.home.get("configmaps/source")["data"]
    releases.assert_settled("--sensitive=word")

    releases.write(source, entry("taker", config_map("source", "{word: mine}"), needs=["source"], takeOwnership=True))
    assert "hunter2" not in json.dumps(releases.plan("--sensitive=word", "--force-render", "--set=word=hunter2b"))


@one_helm
def test_the_server_is_not_held_to_rules_that_an_earlier_release_lifts(releases):
    guarded = f"{releases.home.namespace}-guarded"
    pod = f"apiVersion: v1\nkind: Pod\nmetadata: {{name: web, namespace: {guarded}}}\n"
    pod += "spec: {containers: [{name: main, image: web}]}\n"

    def space(level: str) -> dict[str, Any]:
        metadata = {"name": guarded, "labels": {"pod-security.kubernetes.io/enforce": level}}
        return entry("space", json.dumps({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}, indent=1))

    releases.write(space("restricted"))
    releases.run("apply")
    releases.write(space("restricted"), entry("web", pod, needs=["space"]))
    assert codes_of(plans_of(releases.plan())["web"]["blockers"]) == {"write_refused"}
    releases.write(space("baseline"), entry("web", pod, needs=["space"]))
    assert codes_of(plans_of(releases.plan())["web"]["warnings"]) == {"not_checked"}
    releases.apply()
    releases.assert_settled()


@one_helm
def test_the_releases_of_a_layer_are_applied_at_once(releases):
    releases.write(entry("one"), entry("two"))
    meet = (
        'case $1 in upgrade) touch $2; timeout 100 sh -c "until [ -e one -a -e two ]; do sleep 0.1; done" || exit; esac'
    )
    releases.run("apply", releases.logging_helm(meet))
    assert releases.histories() == {"one": ["deployed"], "two": ["deployed"]}


@one_helm
def test_an_object_may_move_to_a_later_release_but_not_be_in_two(releases):
    releases.write(entry("old", config_map("shared")), entry("new", config_map("shared")))
    assert (
        "belongs to the release old" in only(plans_of(releases.plan())["new"]["blockers"], "foreign_object")["message"]
    )
    assert "certain to fail" in releases.apply(status=1).stderr
    assert releases.histories() == {}

    releases.run("apply", "-l=name=old")
    releases.write(entry("old"), entry("new", config_map("shared")))
    assert actions_of(plans_of(releases.plan())["new"]) == {"ConfigMap/shared": "create"}
    releases.apply()
    assert releases.home.get("configmaps/shared")["metadata"]["annotations"]["meta.helm.sh/release-name"] == "new"


@one_helm
def test_the_whole_set_is_checked_before_any_release_is_touched(releases):
    first, last = entry("first"), entry("last", needs=["first"])
    releases.write(first, last)
    releases.plan()
    for edited, complaint in [
        ((first, {**last, "values": [{"objects": config_map("last", "{a: b}")}]}), "no longer holds"),
        ((first,), "and the apply does not"),
        ((first, last, entry("more")), "it does not have the release"),
        ((first, {**last, "installed": False}), "installed, and the apply would not"),
        ((first, {**last, "hooks": [{"events": ["presync"], "command": "true"}]}), "other hooks"),
    ]:
        releases.write(*edited)
        assert complaint in releases.apply("--allow-hooks", status=1).stderr

    releases.write(first, entry("last", WIDGET.replace("GROUP", releases.group), needs=["first"]))
    assert "kind_not_served" in releases.run("apply", status=1).stderr
    releases.write(first, entry("last", config_map("Not_A_Name"), needs=["first"]))
    assert "write_refused" in releases.run("apply", status=1).stderr
    releases.write(first, {**last, "values": [*last["values"], {"stray": 1}]})
    releases.home.write_chart({"templates/all.yaml": config_map("{{ .Release.Name }}")}, "anything")
    assert "unused_value" in releases.run("apply", "--fail-on=unused_value", status=3).stderr
    assert "nothing was changed" in releases.run("apply", "-i", stdin=b"n\n", status=1).stderr
    assert releases.histories() == {}

    releases.plan()
    releases.home.helm("install", "last", "./anything")
    assert "no longer holds" in releases.apply(status=1).stderr
    assert releases.histories() == {"last": ["deployed"]}


@one_helm
def test_a_kind_that_an_earlier_operator_may_define_is_no_blocker(releases):
    role = f"apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {{name: {releases.group}}}\n"
    role += "rules: [{apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create]}]\n"
    releases.write(entry("operator", role), entry("user", WIDGET.replace("GROUP", releases.group), needs=["operator"]))
    plan = plans_of(releases.plan())["user"]
    assert plan["blockers"] == []
    assert "kind_not_served" in codes_of(plan["warnings"])
    assert f"applied: {releases.home.namespace}/operator;" in releases.apply(status=1).stderr
    releases.home.server.apply(DEFINITION.replace("GROUP", releases.group).replace("SCOPE", "Namespaced"))
    releases.apply()
    releases.assert_settled()


@pytest.mark.parametrize("atomic", [False, True], ids=["plain", "atomic"])
def test_after_a_failure_the_same_plan_finishes_the_job(releases, atomic):
    # Helm alone is told to run the chart's hook, which never ends, so that it fails until the file `mended` is there.
    helm = releases.home.through(
        '[ "$2" != middle -o ! -e mended ] || set -- "$@" --no-hooks\nexec helm "$@"',
    )
    for number, word in enumerate(["installed", "upgraded"]):
        objects = config_map("{{ .Release.Name }}", f"{{word: {word}}}")
        middle = objects + JOB.replace("EVENTS", "post-install,post-upgrade")
        releases.write(
            entry("first", objects),
            entry("middle", middle, needs=["first"], timeout=1, atomic=atomic),
            entry("last", objects, needs=["middle"]),
        )
        (releases.folder / "mended").unlink(missing_ok=True)
        releases.plan()
        home = releases.home.namespace
        assert (
            f"[applied: {home}/first; not applied: {home}/middle, {home}/last]" in releases.apply(helm, status=1).stderr
        )
        assert len(releases.histories().get("last", [])) == number

        (releases.folder / "mended").touch()
        releases.apply(helm)
        assert [len(releases.histories()[name]) for name in ("first", "last")] == [number + 1] * 2
        assert releases.home.get("configmaps/middle")["data"] == {"word": word}
        releases.assert_settled()

    releases.write(
        entry("first", config_map("first", "{word: other}")),
        *yaml.safe_load((releases.folder / "helmfile.yaml").read_text())["releases"][1:],
    )
    assert "changed since" in releases.apply(status=1).stderr


@one_helm
def test_a_release_that_has_left_the_file_is_reported_and_left_alone(releases):
    releases.write(entry("foreign"))
    releases.run("apply")
    releases.write(entry("kept"), entry("dropped"), entry("unselected"))
    releases.run("apply")
    releases.write(entry("kept"), entry("unselected"), entry("new"))
    for flags in ([], ["-l=name=kept"]):
        assert (
            only(releases.plan(*flags)["warnings"], "release_left")["subject"] == f"{releases.home.namespace}/dropped"
        )
    assert "dropped has left" in releases.run("apply").stdout
    releases.run("plan", "--fail-on=release_left", status=3)
    assert "dropped" in releases.histories()

    name = f"--set-name={releases.home.namespace}"
    releases.write(entry("only"))
    releases.run("apply", name)
    releases.write(entry("renamed"))
    assert only(releases.plan(name)["warnings"], "release_left")["subject"].endswith("/only")


@one_helm
def test_hooks_run_only_in_an_apply_that_allows_them(releases):
    events = ["prepare", "preapply", "presync", "preuninstall", "postuninstall", "postsync", "cleanup"]
    hooks = [{"events": events, "command": "sh", "args": ["-c", "echo {{ .Event.Name }} >>events"]}]
    log = releases.folder / "events"
    releases.write(entry("web", hooks=hooks))
    assert [hook["event"] for hook in releases.plan()["hooks"] if not hook["runs"]] == ["preuninstall", "postuninstall"]
    releases.run("template")
    assert "--allow-hooks" in releases.apply(status=1).stderr
    assert not log.exists()
    assert releases.histories() == {}

    releases.apply("--allow-hooks")
    releases.run("apply")
    assert log.read_text().split() == ["prepare", "preapply", "presync", "postsync", "cleanup"]
    log.unlink()
    releases.run("destroy", "--allow-hooks")
    assert log.read_text().split() == ["prepare", "preuninstall", "postuninstall", "cleanup"]

    failing = [{"events": ["presync"], "command": "sh", "args": ["-c", "cat word.yaml; exit 7"]}]
    (releases.folder / "word.yaml").write_text("word: hunter2-hunter2\n")
    releases.write(entry("web", hooks=failing, values=["word.yaml"]))
    complaint = releases.run("apply", "--allow-hooks", "--sensitive=word", status=1).stderr
    assert "exited with status 7" in complaint
    assert "word: " in complaint
    assert "hunter2" not in complaint
    assert releases.histories() == {}
    releases.run("apply", "--skip-hooks")
    assert releases.histories() == {"web": ["deployed"]}


@one_helm
def test_each_release_has_its_own_helm_flags_and_those_of_the_command(releases):
    careful = entry("careful", wait=True, timeout=70, atomic=True, historyMax=3, createNamespace=False)
    releases.write(careful, entry("plain"), helmDefaults={"cleanupOnFail": True})
    releases.run("apply", "--description=both", releases.logging_helm())
    calls = {call[1]: set(call) for call in releases.helm_calls()}
    assert calls["careful"] - calls["plain"] >= {"--wait", "--timeout=70s", "--rollback-on-failure", "--history-max=3"}
    assert calls["plain"] - calls["careful"] >= {"--create-namespace", "--history-max=10"}
    assert calls["plain"] & calls["careful"] >= {"--cleanup-on-fail", "--description=both"}


@one_helm
def test_values_that_the_helmfile_draws_or_does_not_know_yet_are_filled_in_by_the_apply(releases):
    objects = config_map("web", "{host: {{ .Values.host }}, nonce: {{ .Values.nonce }} }")
    releases.write(entry("web", objects, values=["web.yaml.gotmpl"]))
    (releases.folder / "web.yaml.gotmpl").write_text("host: {{ .Values.address }}\nnonce: x{{ randAlpha 8 }}\n")
    assert releases.plan("--unknown-state=address") == releases.plan("--unknown-state=address")
    assert "address is unknown" in releases.apply("--unknown-state=address", status=1).stderr
    releases.apply("--state-values-set=address=db.test")
    assert releases.home.get("configmaps/web")["data"]["host"] == "db.test"


@one_helm
def test_what_an_unknown_decides_in_an_earlier_release_is_unknown_to_a_later_one(releases):
    source = (
        "{{ if .Values.on }}\n"
        + config_map("maybe")
        + "{{ end }}\n"
        + config_map("source", "{key: k{{ randAlpha 9 }} }")
    )
    found = '{{ lookup "v1" "ConfigMap" .Release.Namespace "maybe" | empty | not | quote }}'
    key = '{{ (lookup "v1" "ConfigMap" .Release.Namespace "source").data.key }}'
    seeker = config_map("seeker", f"{{found: {found}, key: {key}, size: s{{{{ .Values.size }}}} }}")
    releases.write(
        entry("source", source, values=["on.yaml.gotmpl"]),
        entry("seeker", seeker, values=["size.yaml"], needs=["source"]),
    )
    (releases.folder / "on.yaml.gotmpl").write_text('"on": {{ .Values.switch }}\n')
    (releases.folder / "size.yaml").write_text("size: 1\n")
    plan = plans_of(releases.plan("--unknown-state=switch=bool"))["seeker"]
    assert change_of(plan, "ConfigMap", "seeker")["unknown"] == ["/data/found", "/data/key"]

    known = "--state-values-set=switch=true"
    assert "/data/size" in releases.apply(known, "--set=size=2", status=1).stderr
    assert releases.histories() == {}
    releases.apply(known)
    assert releases.home.get("configmaps/seeker")["data"]["found"] == "true"


@one_helm
def test_rights_in_the_releases_namespace_are_enough(releases):
    rbac = {"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": {"name": "guest"}}
    rules = [{"apiGroups": [""], "resources": ["secrets", "configmaps"], "verbs": ["*"]}]
    releases.home.create({**rbac, "kind": "Role", "rules": rules})
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "guest"}
    releases.home.create(
        {**rbac, "kind": "RoleBinding", "roleRef": role, "subjects": [{"kind": "User", "name": "guest"}]}
    )
    defaults, guest = {"createNamespace": False}, "--kube-as-user=guest"
    releases.write(entry("one"), entry("two"), helmDefaults=defaults)
    releases.plan(guest)
    releases.apply(guest)
    releases.write(entry("one"), helmDefaults=defaults)
    assert codes_of(releases.plan(guest)["warnings"]) == {"release_left"}


@one_helm
def test_an_interrupted_apply_lets_helm_record_that_and_starts_no_more(releases):
    stuck = entry("stuck", config_map("stuck") + JOB.replace("EVENTS", "post-install"))
    releases.write(stuck, entry("last", needs=["stuck"]))
    releases.plan()
    command = releases.home.chartplan
    arguments = [command.path, "helmfile", "apply", "--plan=plan.json"]
    with subprocess.Popen(arguments, cwd=command.folder, env=command.environment, stderr=subprocess.PIPE) as process:
        wait_until(lambda: releases.home.get("batch/v1/jobs/migrate"))
        process.terminate()
        assert b"applied: none; not applied: " in process.communicate()[1]
    assert releases.histories() == {"stuck": ["failed"]}
    releases.apply()
    releases.assert_settled()


@one_helm
def test_each_release_goes_to_its_own_kube_context(releases, tmp_path_factory, chartplan, helm):
    near = releases.home
    far = new_release(start_server(tmp_path_factory, "far"), chartplan, helm, near.helm_major)
    config: dict[str, Any] = {"apiVersion": "v1", "kind": "Config", "clusters": [], "users": [], "contexts": []}
    for name, each in (("near", near), ("alias", near), ("far", far)):
        cluster = {"server": each.server.url, "certificate-authority": str(each.server.authority)}
        config["clusters"].append({"name": name, "cluster": cluster})
        config["users"].append({"name": name, "user": {"token": each.server.token("admin")}})
        config["contexts"].append(
            {"name": name, "context": {"cluster": name, "user": name, "namespace": each.namespace}}
        )
    (releases.folder / "both").write_text(yaml.safe_dump(config))

    finds = '{found: {{ lookup "v1" "ConfigMap" .Release.Namespace "first" | empty | not | quote }} }'
    seekers = (entry(context, config_map("seeker", finds), kubeContext=context) for context in ("alias", "far"))
    write_helmfile(releases.folder, entry("first", kubeContext="near"), *seekers)
    releases.plan("--kubeconfig=both")
    releases.apply("--kubeconfig=both")
    assert [each.get("configmaps/seeker")["data"]["found"] for each in (near, far)] == ["true", "false"]
    assert far.get("configmaps/first") is None

    write_helmfile(releases.folder, entry("twin", kubeContext="near"), entry("twin", kubeContext="alias"))
    assert "are the same release" in releases.run("plan", "--kubeconfig=both", status=1).stderr
