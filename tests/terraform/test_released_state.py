"""Today's provider takes over what the first release stored, in Terraform's state and in the cluster."""

import base64
import json
import shutil
from pathlib import Path

import pytest
from workspace import Workspace, assert_hidden

FROZEN = Path(__file__).parent / "state-0"


def restore(workspace: Workspace) -> None:
    shutil.copytree(FROZEN, workspace.folder, dirs_exist_ok=True)
    workspace.configure("")
    workspace.namespace = "released"
    workspace.server("POST", "/api/v1/namespaces", {"metadata": {"name": workspace.namespace}})
    for each in json.loads((FROZEN / "objects.json").read_text()):
        collection = workspace.path(each["kind"].lower() + "s")
        workspace.server("POST", collection, each)
        # Creating an object makes this client the manager of its fields.
        managers = [{"op": "replace", "path": "/metadata/managedFields", "value": each["metadata"]["managedFields"]}]
        workspace.server("PATCH", f"{collection}/{each['metadata']['name']}", managers)


# The namespace is part of Helm's record, so the server has room for one copy.
@pytest.mark.parametrize("program", ["terraform"])
def test_a_state_of_version_0_plans_no_change_and_keeps_its_password(workspace: Workspace) -> None:
    restore(workspace)
    stored = workspace.state()["demo"]
    (frozen,) = (each for each in json.loads((FROZEN / "objects.json").read_text()) if each["metadata"]["name"] == "db")
    secret = {key: base64.b64decode(value).decode() for key, value in frozen["data"].items()}

    assert "Warning: Release" not in workspace.plan(status=0)
    workspace.run("apply", "-auto-approve")
    reopened = workspace.state()["demo"]
    assert reopened["metadata"].pop("notes") is None
    assert {name: reopened[name] for name in stored} == stored
    assert workspace.revisions() == {"demo": 1}

    # The chart has no `lookup`, so only the release's memory can give the password again.
    workspace.variables["colour"] = "green"
    upgraded = workspace.converge()
    assert "blue -> green" in upgraded.about("demo")
    assert workspace.revisions() == {"demo": 2}
    assert workspace.secret("db") == secret
    for value in secret.values():
        assert_hidden(value, upgraded.text)
