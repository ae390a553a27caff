"""A folder in which the real `terraform` or `tofu` runs the provider against the test cluster."""

import base64
import hashlib
import json
import os
import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from harness import ROOT, ChartWriter, Program, isolated_environment, tool
from live_cluster import ApiServer

TOOLS = {"terraform": "terraform/bin/terraform", "tofu": "opentofu/bin/tofu"}
HELM_PLUGIN = "terraform/plugins/registry.terraform.io/hashicorp/helm/3.1.2"

# With no `direct` method, no registry is ever asked.
CLI_CONFIGURATION = """\
disable_checkpoint = true
provider_installation {{
  dev_overrides {{
    "example.com/chartplan/chartplan"      = "{chartplan}"
    "registry.terraform.io/hashicorp/helm" = "{helm}"
  }}
  filesystem_mirror {{ path = "{mirror}" }}
}}
"""

# local.later is true, but is unknown in the first plan, and again whenever var.round changes.
PREAMBLE = """\
terraform {
  required_providers {
    chartplan = { source = "example.com/chartplan/chartplan" }
    helm      = { source = "registry.terraform.io/hashicorp/helm" }
  }
}
variable "namespace" { type = string }
variable "kubeconfig" { type = string }
variable "round" { default = 1 }
resource "terraform_data" "later" { triggers_replace = var.round }
locals { later = terraform_data.later.id != "" }
"""

PROVIDER = """\
provider "chartplan" {
  kubernetes = { config_path = var.kubeconfig }
}
"""
HELM_PROVIDER = PROVIDER.replace("chartplan", "helm")


def release(name: str, chart: str, arguments: str = "") -> str:
    namespace = "" if "namespace =" in arguments else "namespace = var.namespace"
    return f"""
resource "chartplan_release" "{name}" {{
  name  = "{name}"
  chart = "./{chart}"
  wait  = false
  {namespace}
  {arguments}
}}
"""


def assert_hidden(secret: str, text: str) -> None:
    for form in (secret, base64.b64encode(secret.encode()).decode(), hashlib.sha256(secret.encode()).hexdigest()):
        assert form not in text


@dataclass(frozen=True)
class Run:
    """What a command printed, and its exit status."""

    status: int
    text: str

    def __contains__(self, words: str) -> bool:
        """Terraform wraps lines where it likes."""
        return " ".join(words.split()) in " ".join(self.text.split())

    def about(self, release: str) -> "Run":
        """The diagnostics of one release."""
        parts = re.split(r"\n(?:Warning: |Error: |─+\n)", self.text)
        return Run(self.status, "\n".join(part for part in parts[1:] if f"/{release} " in part.split("\n")[0]))


class Workspace:
    def __init__(self, program: str, folder: Path, server: ApiServer) -> None:
        self.folder, self.server = folder, server
        self.namespace = f"test-{uuid.uuid4().hex[:12]}"
        self.variables: dict[str, Any] = {"namespace": self.namespace, "kubeconfig": str(server.kubeconfig)}
        server("POST", "/api/v1/namespaces", {"metadata": {"name": self.namespace}})

        provider = Path(os.environ.get("CHARTPLAN_PROVIDER", ROOT / "build/terraform/terraform-provider-chartplan"))
        (helm_provider,) = tool(HELM_PLUGIN).iterdir()
        (folder / "mirror").mkdir()
        configuration = folder / "cli.tfrc"
        configuration.write_text(
            CLI_CONFIGURATION.format(chartplan=provider.parent, helm=helm_provider, mirror=folder / "mirror")
        )
        self.environment = environment = {
            **isolated_environment(folder),
            "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),
            "CHECKPOINT_DISABLE": "1",
            "TF_CLI_CONFIG_FILE": str(configuration),
            "TF_INPUT": "0",
        }
        self.program = Program(tool(TOOLS[program]), folder, environment)
        self.helm = Program(tool("helm4/bin/helm"), folder, {**environment, "KUBECONFIG": str(server.kubeconfig)})

    def configure(self, text: str, provider: str = PROVIDER) -> None:
        (self.folder / "main.tf").write_text(PREAMBLE + provider + text)

    def chart(self, name: str, *templates: str, files: Mapping[str, str] | None = None) -> None:
        numbered = {f"templates/{index}.yaml": text for index, text in enumerate(templates)}
        ChartWriter(self.folder)({**numbered, **(files or {})}, name)

    def run(self, command: str, *flags: str, status: int | None = 0) -> Run:
        (self.folder / "terraform.tfvars.json").write_text(json.dumps(self.variables))
        outcome = self.program(command, "-no-color", *flags, status=status)
        run = Run(outcome.status, outcome.stdout + outcome.stderr)
        assert "Provider produced" not in run, run.text
        return run

    def plan(self, *flags: str, status: int | None = 2) -> Run:
        """The status is 0 for an empty plan, 1 for an error and 2 for changes."""
        run = self.run("plan", "-detailed-exitcode", "-out=saved.tfplan", *flags, status=None)
        assert status in (None, run.status), run.text
        return run

    def apply(self, status: int = 0) -> Run:
        """Applies the last plan."""
        return self.run("apply", "saved.tfplan", status=status)

    def converge(self) -> Run:
        """Plans, applies, and checks that the next plan is empty. Gives what the first two printed."""
        planned, applied = self.plan(), self.apply()
        settled = self.plan(status=0)
        assert "Warning: Release" not in settled, settled.text
        return Run(0, planned.text + applied.text)

    def state(self) -> dict[str, Any]:
        """The attributes of each chartplan_release, by the release's name."""
        resources = json.loads((self.folder / "terraform.tfstate").read_text())["resources"]
        instances = (each for r in resources if r["type"] == "chartplan_release" for each in r["instances"])
        return {each["attributes"]["name"]: each["attributes"] for each in instances}

    def path(self, name: str, api: str = "api/v1") -> str:
        return f"/{api}/namespaces/{self.namespace}/{name}"

    def get(self, name: str, api: str = "api/v1") -> Any:
        return self.server("GET", self.path(name, api))

    def secret(self, name: str) -> dict[str, str]:
        return {key: base64.b64decode(value).decode() for key, value in self.get(f"secrets/{name}")["data"].items()}

    def revisions(self) -> dict[str, int]:
        """The newest of each release, as the cluster has it."""
        labels = (each["metadata"]["labels"] for each in self.get("secrets?labelSelector=owner%3Dhelm")["items"])
        return {each["name"]: int(each["version"]) for each in sorted(labels, key=lambda each: int(each["version"]))}


@pytest.fixture(scope="module", params=TOOLS)
def program(request: pytest.FixtureRequest) -> str:
    return str(request.param)


@pytest.fixture
def workspace(program: str, tmp_path: Path, api_server: ApiServer) -> Workspace:
    return Workspace(program, tmp_path, api_server)
