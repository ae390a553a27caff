"""Plans a release of examples/charts/shop before its database exists, and applies that plan once it does.

It changes the cluster of your kubeconfig's current context, with the helm on PATH.
From the project's root:  pip install . && python examples/python/apply_shop.py
"""

import chartplan
from chartplan import Sensitive, Unknown

CHART = "examples/charts/shop"
cluster = chartplan.open_cluster(default_kubeconfig=True)


def options(host: str | Unknown) -> chartplan.PlanOptions:
    database = {"host": host, "password": Sensitive("correct-horse")}
    return {"cluster": cluster, "values": {"database": database}, "server_check": "auto"}


plan = chartplan.plan("shop", CHART, **options(Unknown()))
print(plan, end="")

applied = chartplan.apply("shop", CHART, plan=plan, output=print, **options("db.internal"))
print(f"shop is at revision {applied.revision}")
