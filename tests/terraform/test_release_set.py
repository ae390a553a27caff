"""chartplan_release_set: a helmfile's releases in one resource."""

import base64
import json

import pytest
import yaml
from cluster_charts import PASSWORD, SETTINGS, VOLUME, WEB
from harness import tool
from workspace import PROVIDER, Workspace, assert_hidden

APPS = "apis/apps/v1"

HELMFILE = """\
releases:
  - name: web
    namespace: {{ requiredEnv "NAMESPACE" }}
    chart: ./web
    needs: [db]
    values: [web.yaml]
  - name: db
    namespace: {{ requiredEnv "NAMESPACE" }}
    chart: ./db
    labels: {tier: data}
    values:
      - colour: {{ .Values | get "colour" "blue" | quote }}
        word: {{ .Values | get "word" "" | quote }}
"""


def release_set(arguments: str = "", kubeconfig: str = "var.kubeconfig") -> str:
    return f"""
resource "chartplan_release_set" "all" {{
  path                  = "helmfile.yaml.gotmpl"
  kubeconfig            = {kubeconfig}
  helm_binary           = "{tool("helm4/bin/helm")}"
  environment_variables = {{ NAMESPACE = var.namespace }}
  {arguments}
}}
"""


@pytest.fixture
def shop(workspace: Workspace) -> Workspace:
    workspace.chart("web", WEB)
    workspace.chart("db", SETTINGS + "  word: {{ .Values.word | quote }}\n", PASSWORD)
    (workspace.folder / "helmfile.yaml.gotmpl").write_text(HELMFILE)
    (workspace.folder / "web.yaml").write_text('tag: "1.0"')
    workspace.configure(release_set())
    return workspace


def saved_changes(workspace: Workspace) -> dict:
    shown = json.loads(workspace.run("show", "-json", "saved.tfplan").text)
    (change,) = (it["change"] for it in shown["resource_changes"] if it["type"] == "chartplan_release_set")
    return change["after"].get("changes")


def test_a_set_lives_its_life_with_its_diff_in_the_saved_plan(shop: Workspace) -> None:
    web, db = (f"{shop.namespace}/{name}" for name in ("web", "db"))
    shop.plan()
    assert saved_changes(shop)[web]["objects"][f"Deployment {web}"]["action"] == "create"
    shop.apply()
    shop.plan(status=0)
    secret = shop.secret("db")

    (shop.folder / "web.yaml").write_text('tag: "1.1"')
    assert "restarts its pods" in shop.plan()
    assert list(saved_changes(shop)) == [web]
    assert "web:1.0 -> web:1.1" in shop.run("show", "saved.tfplan")
    shop.apply()

    shop.configure(release_set('values = ["colour: red"]\nsensitive_values = ["word: correct-horse"]'))
    printed = shop.plan().text + shop.run("show", "saved.tfplan").text
    assert (
        saved_changes(shop)[db]["objects"][f"ConfigMap {shop.namespace}/settings"]["fields"]["data.colour"]
        == "blue -> red"
    )
    printed += shop.apply().text
    assert (shop.revisions(), shop.secret("db")) == ({"web": 2, "db": 2}, secret)
    assert shop.get("configmaps/settings")["data"]["word"] == "correct-horse"
    for hidden in ("correct-horse", secret["password"]):
        assert_hidden(hidden, printed)
    assert_hidden(secret["password"], (shop.folder / "terraform.tfstate").read_text())

    assert "may be uninstalled, and installed again" in shop.plan("-replace=chartplan_release_set.all")
    assert "will be uninstalled" in shop.run("destroy", "-auto-approve")
    assert shop.revisions() == {}


@pytest.mark.parametrize("program", ["terraform"])
def test_the_apply_is_refused_in_our_words_if_anything_has_changed_since_the_review(shop: Workspace) -> None:
    shop.converge()
    shop.configure(release_set('values = ["colour: red"]'))

    def hotfix() -> None:
        shop.server("PATCH", shop.path("deployments/web", APPS), [{"op": "add", "path": "/spec/replicas", "value": 5}])

    for change, complaint in [
        (lambda: (shop.folder / "web.yaml").write_text('tag: "6.6"'), "its values have changed"),
        (lambda: shop.chart("web", WEB + "# edited\n"), "the chart of"),
        (hotfix, "has been changed outside Helm"),
    ]:
        shop.plan()
        change()
        assert complaint in shop.apply(status=1)
        assert shop.revisions() == {"web": 1, "db": 1}
    assert "2 -> 5" in shop.converge()


def test_unknown_inputs_and_an_unknown_cluster_apply_at_once(shop: Workspace) -> None:
    unknown = (
        'structured_values = { colour = local.later ? "red" : "" }\nreleases_values = { tag = local.later ? "x" : "" }'
    )
    shop.configure(release_set(unknown, kubeconfig='local.later ? var.kubeconfig : ""'))
    assert "colour: (known after apply)" in shop.plan()
    assert saved_changes(shop) is None
    shop.apply()
    assert shop.get("configmaps/settings")["data"]["colour"] == "red"
    assert shop.get("deployments/web", APPS)["spec"]["template"]["spec"]["containers"][0]["image"] == "web:x"

    shop.variables["round"] = 2
    shop.configure(release_set('values = [yamlencode({ colour = local.later ? "green" : "" })]'))
    shop.converge()
    assert shop.get("configmaps/settings")["data"]["colour"] == "green"


@pytest.mark.parametrize("program", ["terraform"])
def test_an_unknown_that_names_the_releases_leaves_the_plan_to_the_apply(shop: Workspace) -> None:
    shop.configure(release_set().replace("= var.namespace", '= local.later ? var.namespace : ""'))
    assert "cannot be planned yet" in shop.converge()
    assert shop.revisions() == {"web": 1, "db": 1}


@pytest.mark.parametrize("program", ["terraform"])
def test_a_cluster_that_cannot_be_read_is_an_error_that_repeats_no_kubeconfig(shop: Workspace) -> None:
    content = shop.server.kubeconfig.read_text()
    for given, complaint in [
        (content, "looks like the content of a kubeconfig"),
        (base64.b64encode(content.encode()).decode(), "looks like the content of a kubeconfig"),
        ("missing", "the kubeconfig missing does not exist"),
    ]:
        shop.variables["kubeconfig"] = given
        failed = shop.plan(status=1)
        assert complaint in failed
        assert_hidden(shop.server.token("admin"), failed.text)
        assert given[-40:] not in failed or given == "missing"

    shop.configure(release_set('skip_diff_on_missing_files = ["missing"]'))
    assert "depends on: the file missing" in shop.plan()


@pytest.mark.parametrize("program", ["terraform"])
def test_a_first_apply_that_fails_half_way_is_finished_through_the_providers_own_connection(shop: Workspace) -> None:
    shop.chart("web", WEB, SETTINGS.replace("settings", "broken") + "immutable: maybe\n")
    shop.configure(release_set("ignore_blockers = true", kubeconfig="null"))
    shop.plan()
    assert f"applied: {shop.namespace}/db" in shop.apply(status=1)
    secret = shop.secret("db")

    shop.chart("web", WEB, SETTINGS.replace("settings", "broken"))
    shop.converge()
    assert (shop.revisions()["db"], shop.secret("db")) == (1, secret)
    assert shop.get("deployments/web", APPS)


@pytest.mark.parametrize("program", ["terraform"])
def test_selectors_hooks_gates_and_a_release_that_leaves(shop: Workspace) -> None:
    helmfile = shop.folder / "helmfile.yaml.gotmpl"
    helmfile.write_text(HELMFILE + "    hooks: [{events: [presync], command: touch, args: [hooked]}]\n")
    shop.configure(release_set('selector = { tier = "data" }'))
    assert "Set allow_hooks" in shop.plan(status=1)
    shop.configure(release_set('selector = { tier = "data" }\nallow_hooks = true'))
    shop.converge()
    assert (shop.revisions(), (shop.folder / "hooked").exists()) == ({"db": 1}, True)

    shop.configure(release_set("allow_hooks = false"))
    shop.converge()
    (shop.folder / "web.yaml").write_text('tag: "1.1"')
    shop.configure(release_set('allow_hooks = false\nfail_on = ["restart"]'))
    assert "Its plan has what fail_on names" in shop.plan(status=1)

    helmfile.write_text("releases:\n" + HELMFILE[HELMFILE.index("  - name: db") :])
    shop.configure(release_set("allow_hooks = false"))
    assert "web has left the helmfile" in shop.plan(status=0)


@pytest.mark.parametrize("program", ["terraform"])
@pytest.mark.parametrize("way", ["context", "token", "kubeconfig"])
def test_the_helmfiles_programs_reach_the_cluster_of_its_releases(shop: Workspace, way: str) -> None:
    # Every other way leads to a user with no rights.
    kubeconfig = yaml.safe_load(shop.server.kubeconfig.read_text())
    (admin,) = kubeconfig["contexts"]
    kubeconfig["users"].append({"name": "guest", "user": {"token": shop.server.token("guest")}})
    kubeconfig["contexts"].append({"name": "guest", "context": {**admin["context"], "user": "guest"}})
    (shop.folder / "both").write_text(json.dumps({**kubeconfig, "current-context": "guest"}))
    shop.environment["KUBECONFIG"] = str(shop.folder / "both")
    settings = {
        "context": f'config_path = "both", config_context = "{admin["name"]}"',
        "token": f'host = "{shop.server.url}", token = "{shop.server.token("admin")}", '
        f'cluster_ca_certificate = file("{shop.server.authority}")',
        "kubeconfig": 'config_path = "both"',
    }

    listing = f"{tool('helm4/bin/helm')} list --short --namespace {shop.namespace}"
    (shop.folder / "helmfile.yaml.gotmpl").write_text(
        HELMFILE
        + f'    hooks: [{{events: [postsync], command: sh, args: [-c, "{listing} > listed"]}}]\n'
        + f'# {{{{ exec "sh" (list "-c" "{listing} > /dev/null") }}}}\n'
    )
    shop.configure(
        release_set("allow_hooks = true\nallow_exec = true", "var.kubeconfig" if way == "kubeconfig" else "null"),
        PROVIDER.replace("config_path = var.kubeconfig", settings[way]),
    )
    assert_hidden(shop.server.token("admin"), shop.run("apply", "-auto-approve").text)
    assert (shop.folder / "listed").read_text() == "db\n"


def test_a_replacement_that_comes_first_keeps_the_releases_that_it_took_over(shop: Workspace) -> None:
    first = "lifecycle { create_before_destroy = true }\n"
    replace = ("apply", "-auto-approve", "-replace=chartplan_release_set.all")
    shop.configure(release_set(first))
    shop.run("apply", "-auto-approve")
    secret = shop.secret("db")
    assert "Each release of these names stays: db, web" in shop.run(*replace)
    assert shop.revisions() == {"db": 1, "web": 1}

    shop.configure(release_set(first + 'selector = { tier = "data" }'))
    shop.run(*replace)
    assert shop.revisions() == {"db": 1}
    assert shop.secret("db") == secret
    shop.run("destroy", "-auto-approve")
    assert shop.revisions() == {}


@pytest.mark.parametrize("program", ["terraform"])
def test_replace_gets_a_set_past_an_immutable_field(shop: Workspace) -> None:
    shop.run("apply", "-auto-approve")
    (shop.folder / "web.yaml").write_text("app: other")
    assert "Helm is certain to fail" in shop.plan(status=1)
    shop.run("apply", "-auto-approve", "-replace=chartplan_release_set.all")
    assert shop.get("deployments/web", APPS)["spec"]["selector"]["matchLabels"] == {"app": "other"}


@pytest.mark.parametrize("program", ["terraform"])
@pytest.mark.parametrize("change", ["values", "template", "hotfix"])
def test_a_first_apply_is_held_to_the_review(shop: Workspace, change: str) -> None:
    if change == "hotfix":
        shop.helm("install", "web", "./web", "-n", shop.namespace)
    shop.plan()
    if change == "values":
        (shop.folder / "web.yaml").write_text('tag: "6.6"')
    elif change == "template":
        shop.chart("web", WEB, SETTINGS.replace("settings", "unreviewed"))
    else:
        shop.helm("upgrade", "web", "./web", "-n", shop.namespace, "--set", "tag=hotfix")
    assert "plan again" in shop.apply(status=1)
    assert shop.revisions() == ({"web": 2} if change == "hotfix" else {})
    shop.converge()


@pytest.mark.parametrize("lifecycle", ["", "lifecycle { create_before_destroy = true }"])
def test_a_replacement_is_refused_before_it_uninstalls(shop: Workspace, lifecycle: str) -> None:
    shop.configure(release_set(lifecycle + '\nstructured_values = { colour = "red", sizes = [1, "two"] }'))
    shop.run("apply", "-auto-approve")
    secret = shop.secret("db")
    for change in (
        lambda: shop.helm("upgrade", "web", "./web", "-n", shop.namespace, "--set", "tag=hotfix"),
        lambda: shop.chart("web", WEB, SETTINGS.replace("settings", "unreviewed")),
        lambda: (shop.folder / "web.yaml").write_text("tag: ["),
    ):
        shop.plan("-replace=chartplan_release_set.all")
        change()
        shop.apply(status=1)
        assert shop.secret("db") == secret
        assert "deposed" not in (shop.folder / "terraform.tfstate").read_text()


@pytest.mark.parametrize("program", ["terraform"])
def test_fail_on_judges_the_uninstall_of_a_replacement(shop: Workspace) -> None:
    shop.chart("db", VOLUME)
    shop.configure(release_set('fail_on = ["volume_deleted"]'))
    shop.run("apply", "-auto-approve")
    shop.server("PATCH", shop.path("persistentvolumeclaims/data"), [{"op": "remove", "path": "/metadata/finalizers"}])
    old = shop.get("persistentvolumeclaims/data")["metadata"]["uid"]

    shop.run("taint", "chartplan_release_set.all")
    assert "may be uninstalled" in shop.plan()
    assert "volume_deleted" in shop.apply(status=1)
    assert shop.get("persistentvolumeclaims/data")["metadata"]["uid"] == old

    shop.configure(release_set("fail_on = []"))
    shop.run("apply", "-auto-approve")
    assert shop.get("persistentvolumeclaims/data")["metadata"]["uid"] != old


@pytest.mark.parametrize("program", ["terraform"])
def test_a_failed_first_apply_can_be_destroyed_after_a_retry_is_refused(shop: Workspace) -> None:
    broken = SETTINGS.replace("settings", "broken")
    shop.chart("web", WEB, broken + "immutable: maybe\n")
    shop.configure(release_set("ignore_blockers = true"))
    shop.run("apply", "-auto-approve", status=1)
    shop.chart("web", WEB, broken)
    shop.configure(release_set())
    shop.plan()
    shop.chart("web", WEB, broken + "immutable: maybe\n")
    shop.apply(status=1)
    shop.run("destroy", "-auto-approve")
    assert shop.revisions() == {}
