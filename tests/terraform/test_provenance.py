"""`verify` and `keyring`."""

from harness import ROOT
from workspace import Workspace, release

SIGNED = ROOT / "tests/support/signed"


def test_a_chart_is_planned_only_if_the_keyring_signed_it(workspace: Workspace) -> None:
    def source(keyring: str) -> str:
        return f'verify = true\nkeyring = "{SIGNED / keyring}"'

    def web(keyring: str) -> str:
        return release("web", "web", source(keyring)).replace('"./web"', f'"{SIGNED}/web-1.0.0.tgz"')

    workspace.configure(web("publisher.asc"))
    assert "signed by Publisher" in workspace.plan()
    workspace.converge()
    workspace.configure(web("stranger.asc"))
    assert "which is not in the keyring" in workspace.plan(status=1)

    arguments = f'name = "web"\nchart = "{SIGNED}/web-1.0.0.tgz"\n{source("stranger.asc")}'
    template = f'data "chartplan_template" "web" {{\n{arguments}\n}}\n'
    workspace.configure(web("publisher.asc") + template)
    assert "which is not in the keyring" in workspace.plan(status=1)
