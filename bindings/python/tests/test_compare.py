import chartplan
import pytest
from chartplan import Release, Sensitive, Unknown
from charts import SHOP


def shop(replicas: int) -> Release:
    database = {"host": Unknown(), "password": Sensitive("correct-horse")}
    return Release("shop", SHOP, values={"replicas": replicas, "database": database})


def test_a_head_is_compared_with_its_base() -> None:
    plan = chartplan.compare(shop(2), shop(0))

    assert [field.pointer for change in plan.changes for field in change.fields] == ["/spec/replicas"]
    assert [risk.code for risk in plan.risks] == ["scaled_to_zero"]
    assert "correct-horse" not in plan.to_json()
    assert not chartplan.compare(shop(2), shop(2)).has_changes


def test_each_side_is_a_release() -> None:
    with pytest.raises(chartplan.InvalidRequestError, match="head: must be a Release"):
        chartplan.compare(shop(2), SHOP)  # type: ignore[arg-type]
