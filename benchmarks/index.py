"""Looks one chart up in a 50 MB index on loopback, with chartplan and with Helm, and prints CPU time and memory.

usage: index.py CHARTPLAN HELM [RUNS]

Fails unless chartplan is five times as fast in each case, in under 100 MB.
"""

import hashlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

import yaml

INDEX_BYTES = 50_000_000

# One version, laid out as `helm repo index` writes it.
YAML_ENTRY = """\
  - annotations:
      category: Infrastructure
      images: |
        - name: {name}
          image: registry.example.com/team/{name}:{version}-debian-12-r4
        - name: exporter
          image: registry.example.com/team/{name}-exporter:1.62.0-debian-12-r1
      licenses: Apache-2.0
    apiVersion: v2
    appVersion: {version}
    created: "2025-03-14T09:26:53.589793238Z"
    dependencies:
    - name: common
      repository: oci://registry.example.com/charts
      tags:
      - common
      version: 2.x.x
    description: 'A service that stands in for a real one: its description is long enough
      to be folded over more than one line, as most are.'
    digest: {digest}
    home: https://example.com/{name}
    icon: https://example.com/assets/{name}/img/{name}-220x234.png
    keywords:
    - {name}
    - service
    maintainers:
    - name: Example
      url: https://example.com/charts
    name: {name}
    sources:
    - https://example.com/charts/tree/main/{name}
    urls:
    - {name}-{version}.tgz
    version: {version}
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


def write_index(path: Path, charts: int, digest: str, json_entry: str | None) -> None:
    """Line by line, since a child's peak memory starts at that of this process."""
    entry = json_entry or YAML_ENTRY
    versions = INDEX_BYTES // charts // len(entry.format(name="web", version="1.0.0", digest=digest)) + 1
    with path.open("w") as index:
        index.write('{"apiVersion":"v1","entries":{' if json_entry else "apiVersion: v1\nentries:\n")
        for name in [*(f"app{number:03}" for number in range(charts - 1)), "web"]:
            index.write(f'"{name}":[' if json_entry else f"  {name}:\n")
            for minor in reversed(range(versions)):
                index.write(entry.format(name=name, version=f"1.{minor}.0", digest=digest))
                index.write("," if json_entry and minor else "")
            index.write(("]}}" if name == "web" else "],") if json_entry else "")


def measure(command: list[str]) -> Cost:
    """With an empty home folder, and so an empty cache."""
    with tempfile.TemporaryDirectory() as home:
        child = subprocess.Popen(command, env={"HOME": home, "KUBECONFIG": os.devnull}, stdout=subprocess.PIPE)
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0 or b"name: found" not in output:
        sys.exit(f"{command[0]} did not render the chart")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def compare(programs: list[str], url: str, runs: int) -> list[Cost]:
    """The programs take turns, so that other load on the machine falls on both."""
    arguments = ["template", "demo", "web", "--repo", url, "--version", "1.0.0"]
    rounds = [[measure([program, *arguments]) for program in programs] for _ in range(runs)]
    return [
        Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]


def package_chart(helm: str, folder: Path) -> str:
    (folder / "web/templates").mkdir(parents=True)
    (folder / "web/Chart.yaml").write_text("apiVersion: v2\nname: web\nversion: 1.0.0\n")
    (folder / "web/templates/map.yaml").write_text("{apiVersion: v1, kind: ConfigMap, metadata: {name: found}}\n")
    environment = {"HOME": str(folder), "KUBECONFIG": os.devnull}
    subprocess.run([helm, "package", "web"], cwd=folder, env=environment, check=True, capture_output=True)
    return hashlib.sha256((folder / "web-1.0.0.tgz").read_bytes()).hexdigest()


def entry_as_json() -> str:
    fields = {"name": "NAME", "version": "VERSION", "digest": "DIGEST"}
    text = json.dumps(yaml.safe_load(YAML_ENTRY.format(**fields))[0], separators=(",", ":"))
    text = text.replace("{", "{{").replace("}", "}}")
    for field, placeholder in fields.items():
        text = text.replace(placeholder, "{" + field + "}")
    return text


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    programs = [str(Path(program).resolve()) for program in sys.argv[1:3]]
    runs = int(sys.argv[3]) if len(sys.argv) == 4 else 3
    cases = [("YAML, 200 charts", 200, None), ("JSON, 200 charts", 200, entry_as_json()), ("YAML, 1 chart", 1, None)]
    missed = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        digest = package_chart(programs[1], folder)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=name))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print("| Index | chartplan | Helm | Ratio |\n|---|---|---|---|")
        for title, charts, json_entry in cases:
            write_index(folder / "index.yaml", charts, digest, json_entry)
            ours, helms = compare(programs, f"http://127.0.0.1:{server.server_port}", runs)
            cells = " | ".join(f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" for cost in (ours, helms))
            print(f"| {title} | {cells} | {helms.seconds / ours.seconds:.0f} |", flush=True)
            missed |= helms.seconds < 5 * ours.seconds or ours.megabytes >= 100
    sys.exit(missed)


if __name__ == "__main__":
    main()
