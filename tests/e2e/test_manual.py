"""The README and docs/ say what is so."""

import re
from pathlib import Path

import pytest
from harness import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def test_the_page_on_reports_shows_a_real_plan(chartplan, tmp_path):
    release = ["shop", ROOT / "examples/charts/shop", "--namespace", "apps"]
    state = tmp_path / "state.json"
    old = ["--set", "database.host=old-db", "--set-sensitive", "database.password=old"]
    chartplan("resolve", *release, "--offline", *old, "--save-state", state)
    new = ["--set", "replicas=3", "--unknown", "database.host", "--set-sensitive", "database.password=new"]
    plan = chartplan("plan", *release, "--previous-state", state, *new).stdout
    assert f"```\n{plan}```" in (ROOT / "docs/reports.md").read_text()


def prose_of(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them of headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page: Path) -> list[tuple[Path, str]]:
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_its_heading(page: Path) -> None:
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{target.name} has no #{anchor}"


def test_the_readme_leads_to_every_page() -> None:
    linked = {target for index in ("README.md", "docs/guides/README.md") for target, _ in links_of(ROOT / index)}
    assert set(PAGES[1:]) <= linked


def test_the_manual_lists_each_notice_code_that_the_library_writes() -> None:
    def codes_in(page: str, heading: str) -> list[str]:
        section = (ROOT / "docs" / page).read_text().partition(f"# {heading}\n")[2].partition("\n## ")[0]
        return [
            code for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE) for code in re.findall(r"\w+", cell)
        ]

    written = re.findall(r'return "(\w+)";', (ROOT / "core/base/notice.cpp").read_text())
    listed = (
        codes_in("plan-format.md", "Notices") + codes_in("server-check.md", "Blockers") + codes_in("risks.md", "Risks")
    )
    assert "pending_revision" in listed
    assert sorted(listed) == sorted(set(written) - {"other"})
