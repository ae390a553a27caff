"""Taking releases over, failing, and refusing.

A first install that fails is in the state, tainted: the next apply upgrades it, and destroy removes it. A pending
revision of a release in the state is an error. A new name or namespace, or -replace, gives two warnings, for the
uninstall and the install. While set_wo_revision stays the same, the release keeps its write-only values, and without
one a new value is a change like any other.
"""

from chart_servers import PASSWORD as LOGIN_PASSWORD
from chart_servers import USER, Certificate, Registry
from cluster_charts import HOOK, PASSWORD, SETTINGS, WEB, WIDGET, widget_definition
from workspace import PROVIDER, Workspace, assert_hidden, release


def test_an_existing_release_is_imported_and_never_taken_by_accident(workspace: Workspace) -> None:
    workspace.chart("demo", PASSWORD, SETTINGS)
    workspace.helm("install", "demo", "./demo", "-n", workspace.namespace, "--set", "colour=blue")
    demo = release("demo", "demo", 'set = [{ name = "colour", value = "blue" }]')
    workspace.configure(demo)
    assert "exists already" in workspace.plan()
    assert "import it, or set upgrade_install" in workspace.apply(status=1)

    workspace.configure(demo + f'import {{\n to = chartplan_release.demo\n id = "{workspace.namespace}/demo"\n}}\n')
    workspace.converge()
    assert workspace.revisions() == {"demo": 1}

    # A saved plan does not outlive someone else's upgrade.
    workspace.configure(demo.replace("blue", "green"))
    workspace.plan()
    workspace.helm("upgrade", "demo", "./demo", "-n", workspace.namespace, "--set", "colour=black")
    assert "has changed since: plan again" in workspace.apply(status=1)
    assert "black -> green" in workspace.converge()

    workspace.helm("uninstall", "demo", "-n", workspace.namespace)
    assert "chartplan_release.demo will be created" in workspace.plan()


def test_old_values_that_nothing_proves_public_show_on_request(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    # Helm's record has no subchart, so no render can vouch for this one.
    subchart = workspace.folder / "demo/charts/extra"
    (subchart / "templates").mkdir(parents=True)
    (subchart / "Chart.yaml").write_text("{apiVersion: v2, name: extra, version: 1.0.0}")
    extra = subchart / "templates/extra.yaml"
    extra.write_text("{apiVersion: v1, kind: ConfigMap, metadata: {name: extra}, data: {a: stays, b: dropped-word}}")
    workspace.helm("install", "demo", "./demo", "-n", workspace.namespace)
    extra.write_text(extra.read_text().replace(", b: dropped-word", ""))

    demo = release("demo", "demo", "upgrade_install = true")
    workspace.configure(demo)
    masked = workspace.plan()
    assert "dropped-word" not in masked
    assert "To see them, set the provider's show_old_values = true." in masked
    workspace.configure(demo, provider=PROVIDER.replace("{\n", "{\n  show_old_values = true\n", 1))
    assert "dropped-word" in workspace.converge()


def test_a_failed_install_is_retried_with_the_same_generated_values(workspace: Workspace) -> None:
    workspace.chart("demo", PASSWORD, WEB)
    demo = release("demo", "demo", 'set_sensitive = [{ name = "app", value = var.app }]\nignore_blockers = true')
    workspace.configure('variable "app" { sensitive = true }' + demo)
    workspace.variables["app"] = "not a label"
    failed = workspace.run("apply", "-auto-approve", status=1)
    assert 'Invalid value: "(sensitive)"' in failed, failed.text
    assert_hidden("not a label", failed.text)
    password = workspace.secret("db")

    workspace.variables["app"] = "label"
    workspace.converge()
    assert workspace.revisions() == {"demo": 2}
    assert workspace.secret("db") == password


def test_a_destroy_removes_a_failed_install(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS, WEB)
    workspace.configure(release("demo", "demo", 'structured_values = { app = "not a label" }\nignore_blockers = true'))
    workspace.run("apply", "-auto-approve", status=1)
    assert workspace.state()["demo"]["status"] == "failed"
    workspace.run("destroy", "-auto-approve")
    assert workspace.revisions() == {}
    assert workspace.get("configmaps/settings") is None


def test_an_install_waits_for_its_definitions_even_without_wait(workspace: Workspace) -> None:
    kinds = {f"Widget{letter}": f"widget{letter}s" for letter in "abcdefghijkl"}
    definition = widget_definition(workspace.namespace)
    files = {
        f"crds/{plural}.yaml": definition.replace("widgets", plural).replace("Widget", kind)
        for kind, plural in kinds.items()
    }
    workspace.chart("demo", *(WIDGET.replace("Widget", kind) for kind in kinds), files=files)
    workspace.configure(release("demo", "demo"))
    workspace.converge()
    assert workspace.get("widgetls/one", f"apis/{workspace.namespace}.test/v1")


def test_a_new_name_replaces_the_release_and_a_post_renderer_runs(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    demo = release("demo", "demo", 'postrender = { binary_path = "sed", args = ["s/red/pink/"] }')
    workspace.configure(demo)
    workspace.converge()
    workspace.configure(demo.replace('name  = "demo"', 'name = "other"'))
    assert "must be replaced" in workspace.converge()
    assert workspace.revisions() == {"other": 1}
    assert workspace.get("configmaps/settings")["data"] == {"colour": "pink"}


def test_settings_reach_helm_and_the_planner(workspace: Workspace) -> None:
    workspace.chart(
        "demo", SETTINGS + "  helm: {{ .Capabilities.HelmVersion.Version }}\n  size: a{{ .Values.size }}\n", HOOK
    )
    demo = release(
        "demo",
        "demo",
        """
        set              = [{ name = "size", value = "1000000" }]
        description      = "by Terraform"
        disable_webhooks = true
        reuse_values     = true
        force_update     = true
        atomic           = true
        max_history      = 1
        ignore           = [{ kind = "ConfigMap", path = "/data/colour" }]
        """,
    ).replace("wait  = false", "")
    provider = PROVIDER.replace("\n}", '\n  helm_version = 3\n  helm_driver = "configmap"\n}')
    workspace.configure(demo, provider)
    workspace.converge()
    assert workspace.get("configmaps/settings")["data"] == {"colour": "red", "helm": "v3.19.0", "size": "a1000000"}
    assert workspace.get("configmaps/hook") is None

    workspace.server(
        "PATCH", workspace.path("configmaps/settings"), [{"op": "add", "path": "/data/colour", "value": "x"}]
    )
    assert "Warning: Release" not in workspace.plan(status=0)

    workspace.configure(demo.replace("1000000", "2"), provider)
    workspace.converge()
    history = workspace.helm(
        "history", "demo", "-n", workspace.namespace, "-o", "json", environment={"HELM_DRIVER": "configmap"}
    )
    assert history.json()[-1]["description"] == "by Terraform"
    assert workspace.state()["demo"]["metadata"]["revision"] == 2

    workspace.configure(demo.replace("1000000", "3").replace("force_update ", "skip_crds "), provider)
    workspace.converge()
    assert workspace.get("configmaps/sh.helm.release.v1.demo.v1") is None


def test_a_registry_login_comes_from_the_provider(
    workspace: Workspace, password_registry: Registry, certificate: Certificate
) -> None:
    source = (
        f'repository = "{password_registry.url}/private"\nrepository_ca_file = "{certificate.path}"\nversion = "~1.2"'
    )
    web = release("web", "web", source).replace('"./web"', '"web"')
    workspace.configure(web)
    assert "cannot be planned" in workspace.plan(status=1)

    login = f'registries = [{{ url = "{password_registry.url}", username = "{USER}", password = "{LOGIN_PASSWORD}" }}]'
    workspace.configure(web, PROVIDER.replace("\n}", f"\n  {login}\n}}"))
    workspace.converge()
    assert workspace.get("configmaps/web")["data"] == {"made": "web 1.2.0"}


def test_what_is_not_supported_is_refused_by_name(workspace: Workspace) -> None:
    switches = ["lint", "recreate_pods", "disable_crd_hooks", "render_subchart_notes"]
    workspace.chart("demo", SETTINGS)
    workspace.configure(
        release("a", "demo", "".join(f"{name} = true\n" for name in switches))
        + release("b", "demo", 'set = [{ name = "x", value = "1" }, { name = "x", value = "2" }]')
        + release("c", "demo", 'set = [{ name = "x", value = "1", type = "json" }]\ntimeouts = { create = "soon" }')
        + release("d", "demo", 'server_check = "on"')
    )
    refused = workspace.run("validate", status=1)
    for name in switches:
        assert f"chartplan does not support {name}" in refused
    assert "two entries for x" in refused
    assert 'must be "auto", "string" or "literal"' in refused
    assert "timeouts.create must be a duration" in refused
    assert 'must be "auto", "required" or "off"' in refused

    workspace.configure(
        'variable "secret" { sensitive = true }'
        + release("a", "demo", 'verify = false\nset_sensitive = [{ name = "x", value = var.secret }]')
    )
    workspace.variables["secret"] = "correct,horse-battery"
    refused = workspace.plan(status=1)
    assert "Put a backslash before each comma" in refused
    assert "horse-battery" not in refused

    workspace.configure(release("a", "demo"), 'provider "chartplan" {\n  experiments = { manifest = true }\n}\n')
    assert "chartplan does not support experiments" in workspace.plan(status=1)

    workspace.configure(release("a", "demo"), 'provider "chartplan" {\n  helm_version = 2\n}\n')
    assert "must be one of: 4, 4.2.0, 3, " in workspace.plan(status=1)

    workspace.configure(release("a", "demo"), 'provider "chartplan" {\n  detail = "all"\n}\n')
    assert 'detail must be "summary", "normal" or "full"' in workspace.plan(status=1)


def test_the_provider_chooses_the_detail_of_reports(workspace: Workspace) -> None:
    workspace.chart("demo", SETTINGS)
    for detail in ("summary", "full"):
        workspace.configure(release("demo", "demo"), PROVIDER.replace("{\n", f'{{\n  detail = "{detail}"\n', 1))
        report = workspace.plan().about("demo")
        assert "1 to create" in report
        assert ("kind: ConfigMap" in report) == (detail == "full")
