"""explain, and the reasons in a plan."""

from pathlib import Path

from harness import ROOT, Program

CHART = ROOT / "examples/charts/shop"
SHOP = ["shop", str(CHART), "--set", "database.host=db", "--set-sensitive", "database.password=hunter2"]


def test_explain_names_the_file_that_set_a_value_and_the_line_that_wrote_it(chartplan: Program, tmp_path: Path) -> None:
    values = tmp_path / "prod.yaml"
    values.write_text("# production\nreplicas: 5\n")
    asked = ["explain", *SHOP, "--offline", "-f", str(values), "--object", "Deployment", "--field", "spec.replicas"]
    found = chartplan(*asked, "-o", "json").json()
    assert [(it["name"], it["value"], it["set_by"]) for it in found["values"]] == [
        ("replicas", 5, {"kind": "file", "name": str(values), "line": 2})
    ]
    (writer,) = found["written_by"]
    assert ".Values.replicas" in (CHART.parent / writer["file"]).read_text().splitlines()[writer["line"] - 1]
    assert f"replicas = 5  {values}:2" in chartplan(*asked).stdout


def test_explain_prints_no_secret(chartplan: Program) -> None:
    text = chartplan("explain", *SHOP, "--offline", "--object", "Secret", "--field", "/data/DATABASE_PASSWORD").stdout
    assert "database.password = (sensitive)  --set-sensitive" in text
    assert "hunter2" not in text


def test_a_plan_says_why_and_warns_of_a_misspelt_value(chartplan: Program, tmp_path: Path) -> None:
    state = str(tmp_path / "state.json")
    chartplan("resolve", *SHOP, "--offline", "--save-state", state)
    plan = chartplan("plan", *SHOP, "--previous-state", state, "--set", "replicas=3,replcas=4", "-o", "json").json()
    assert [field["because"] for change in plan["changes"] for field in change["fields"]] == [
        [{"kind": "input", "name": "replicas"}]
    ]
    assert [(it["code"], it["subject"]) for it in plan["warnings"]] == [("unused_value", "replcas")]
