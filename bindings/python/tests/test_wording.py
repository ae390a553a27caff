"""Advice names this package's arguments, whoever made the plan."""

import json

import chartplan
import pytest
from charts import ECHO


def test_a_stored_plan_is_shown_in_pythons_words() -> None:
    stored = json.loads(chartplan.plan("web", ECHO).to_json())
    stored["warnings"] = [{"code": "not_recorded", "message": "No revision is made.", "remedy": "force_render"}]
    plan = chartplan.Plan.from_json(json.dumps(stored))
    advised = "No revision is made. To make one anyway, pass force_render=True."

    assert (plan.warnings[0].message, plan.warnings[0].remedy) == (advised, "force_render")
    assert json.loads(plan.to_json()) == stored
    assert [notice.message for notice in plan.matching("not_recorded")] == [advised]
    for report in (plan.format(detail="summary"), chartplan.Planner().format(plan, detail="summary")):
        assert advised in report
        assert 'detail="normal"' in report


def test_a_notice_of_a_set_advises_the_helmfile() -> None:
    stored = json.loads(chartplan.plan("web", ECHO).to_json())
    stored["warnings"] = [
        {"code": "namespace_missing", "message": "It is missing", "remedy": "create_namespace"},
        {"code": "certificate_expiring", "message": "It expires.", "subject": 'a "ca"', "remedy": "rotate"},
        {"code": "render", "message": "It is new.", "remedy": "later"},
    ]
    release = {"id": "web", "kube_context": "", "needs": [], "installed": True, "plan": stored}
    head = {"format_version": "1.0", "kind": "release-set", "comparison": False, "has_changes": True}
    plan = chartplan.SetPlan.from_json(json.dumps(head | {"releases": [release], "hooks": [], "warnings": []}))

    assert [notice.message for notice in plan.releases[0].plan.warnings] == [
        "It is missing. To have Helm create it, set createNamespace: true in the helmfile.",
        r'It expires. To renew it, pass rotate=["a \"ca\""].',
        "It is new.",
    ]
    assert json.loads(plan.releases[0].plan.to_json()) == stored


def test_an_error_names_the_argument() -> None:
    with pytest.raises(chartplan.ValuesError, match=r"^set_json a=\.\.\.: "):
        chartplan.plan("web", ECHO, set_json=["a={"])
    with pytest.raises(chartplan.InvalidRequestError, match=r"^style: must be one of") as refusal:
        chartplan.plan("web", ECHO).format("pdf")  # type: ignore[arg-type]
    assert refusal.value.field == "format"


def test_a_limit_says_how_it_is_raised() -> None:
    with pytest.raises(chartplan.LimitError, match=r'use a Planner with limits=\{"steps": NUMBER\}'):
        chartplan.Planner(limits={"steps": 1}).plan("web", ECHO)


def test_an_unknown_code_is_named() -> None:
    with pytest.raises(chartplan.InvalidRequestError, match=r'^matching: .*"volume_delete".* volume_deleted$'):
        chartplan.plan("web", ECHO).matching("restart", "volume_delete")
