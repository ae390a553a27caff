"""Plans a release of examples/charts/shop whose database does not exist yet, and prints the plan for people.

From the project's root:  pip install . && python examples/python/plan_shop.py
"""

import chartplan
from chartplan import Sensitive, Unknown

database = {"host": Unknown(), "password": Sensitive("correct-horse")}
plan = chartplan.plan("shop", "examples/charts/shop", namespace="apps", values={"database": database})
print(plan, end="")
