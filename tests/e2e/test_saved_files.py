"""Plans, states and manifests as Windows and its shells save them."""

from pathlib import Path

import pytest
from harness import ChartWriter, Program

TEMPLATE = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {text: café 😀}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_each_is_read_with_a_byte_order_mark(
    chartplan: Program, write_chart: ChartWriter, tmp_path: Path, encoding: str
) -> None:
    release = ["web", str(write_chart({"templates/a.yaml": TEMPLATE}))]

    def save(name: str, text: str) -> str:
        (tmp_path / name).write_text("\ufeff" + text, encoding=encoding, newline="\r\n")
        return name

    plan = chartplan("plan", *release, "--offline", "-o", "json").stdout
    assert chartplan("show", save("plan.json", plan), "-o", "json").stdout == plan
    chartplan("resolve", *release, "--offline", "--plan=plan.json", "--save-state=state.json")

    state = save("state.json", (tmp_path / "state.json").read_text(encoding="utf-8"))
    manifests = save("old.yaml", chartplan("template", *release).stdout)
    for previous in (f"--previous-state={state}", f"--previous-manifests={manifests}"):
        assert not chartplan("plan", *release, previous, "-o", "json").json()["has_changes"]
    assert not chartplan("diff", manifests, "-", "-o", "json", stdin=TEMPLATE.encode()).json()["has_changes"]
    assert "café" in chartplan("canonicalize", manifests).stdout


@pytest.mark.parametrize(
    ("saved", "fault"),
    [("{}".encode("utf-16")[:-1], "is cut short or damaged"), ("{}".encode("utf-16-le"), "with a byte order mark")],
)
def test_utf16_that_cannot_be_read_is_named(chartplan: Program, tmp_path: Path, saved: bytes, fault: str) -> None:
    (tmp_path / "plan.json").write_bytes(saved)
    error = chartplan("show", "plan.json", status=1).stderr
    assert "plan.json" in error
    assert fault in error
