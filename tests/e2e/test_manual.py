"""The README and docs/ say what is so."""

import re

from harness import ROOT


def test_the_readme_shows_a_real_plan(chartplan, tmp_path):
    release = ["shop", ROOT / "examples/charts/shop", "--namespace", "apps"]
    state = tmp_path / "state.json"
    old = ["--set", "database.host=old-db", "--set-sensitive", "database.password=old"]
    chartplan("resolve", *release, "--offline", *old, "--save-state", state)
    new = ["--set", "replicas=3", "--unknown", "database.host", "--set-sensitive", "database.password=new"]
    plan = chartplan("plan", *release, "--previous-state", state, *new).stdout
    assert f"```\n{plan}```" in (ROOT / "README.md").read_text()


def test_every_link_leads_to_a_file():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([\w./-]+)(?:#[\w-]+)?\)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_plan_format_lists_the_notice_codes_that_the_library_writes() -> None:
    written = re.findall(r'return "(\w+)";', (ROOT / "core/base/notice.cpp").read_text())
    _, _, section = (ROOT / "docs/plan-format.md").read_text().partition("\n## Notices\n")
    listed = re.findall(r"^\| `(\w+)` \|", section.partition("\n## ")[0], re.MULTILINE)
    assert "pending_revision" in listed
    assert sorted(listed) == sorted(set(written) - {"other"})
