import chartplan
import pytest
from charts import ECHO

SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {type: NodePort, ports: [{port: 80}]}\n"
OPEN = {**ECHO, "templates/service.yaml": SERVICE}


def test_a_plan_says_which_of_its_notices_match() -> None:
    plan = chartplan.plan("web", OPEN)

    assert [risk.code for risk in plan.risks] == ["exposed"]
    assert plan.matching("any-risk") == plan.matching("restart", "exposed") == plan.risks
    assert plan.matching() == plan.matching("blocked") == ()
    assert "exposed" in chartplan.describe().fail_on_codes
    with pytest.raises(chartplan.InvalidRequestError, match="the nearest is exposed"):
        plan.matching("expose")


def test_resolve_refuses_what_fail_on_names() -> None:
    chartplan.resolve("web", OPEN, plan=None, fail_on=["restart"])
    with pytest.raises(chartplan.RefusedError, match="NodePort") as refusal:
        chartplan.resolve("web", OPEN, plan=None, fail_on=["exposed"])
    assert refusal.value.field == "fail_on"
