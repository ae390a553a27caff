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

    assert (plan.warnings[0].message, plan.warnings[0].remedy) == ("No revision is made.", "force_render")
    assert [notice.message for notice in plan.matching("not_recorded")] == [advised]
    for report in (plan.format(detail="summary"), chartplan.Planner().format(plan, detail="summary")):
        assert advised in report
        assert 'detail="normal"' in report


def test_a_limit_says_how_it_is_raised() -> None:
    with pytest.raises(chartplan.LimitError, match=r'use a Planner with limits=\{"steps": NUMBER\}'):
        chartplan.Planner(limits={"steps": 1}).plan("web", ECHO)


def test_an_unknown_code_is_named() -> None:
    with pytest.raises(chartplan.InvalidRequestError, match=r'^matching: .*"volume_delete".* volume_deleted$'):
        chartplan.plan("web", ECHO).matching("restart", "volume_delete")
