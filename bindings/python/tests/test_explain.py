import chartplan
import pytest
from chartplan import Sensitive, Setter, Source
from charts import SHOP

DATABASE = {"database": {"host": "db", "password": Sensitive("correct-horse")}}


def test_a_field_is_traced_to_its_value_and_its_template() -> None:
    found = chartplan.explain(
        "shop", SHOP, object="Deployment", field="spec.replicas", values=DATABASE, set=["replicas=3"]
    )

    (replicas,) = found.values
    assert (found.pointer, found.value, replicas.name) == ("/spec/replicas", 3, "replicas")
    assert replicas.set_by == Setter(kind="flag", name="set", line=None)
    (writer,) = found.written_by
    assert f"{writer.file}:{writer.line}" in str(found)


@pytest.mark.parametrize("field", ["spec.replica", "spec\0", None])
def test_a_field_that_is_not_there_is_an_error(field: str) -> None:
    with pytest.raises(chartplan.InvalidRequestError, match="field"):
        chartplan.explain("shop", SHOP, object="Deployment", field=field, values=DATABASE)


def test_a_plan_has_the_changed_values_and_what_they_caused() -> None:
    state = chartplan.resolve("shop", SHOP, plan=None, values=DATABASE).state
    plan = chartplan.plan("shop", SHOP, values=DATABASE | {"replicas": 3}, previous_state=state)

    assert [(value.name, value.edit, value.after) for value in plan.values] == [("replicas", "add", 3)]
    assert plan.changes[1].fields[0].because == (Source(kind="input", name="replicas"),)
