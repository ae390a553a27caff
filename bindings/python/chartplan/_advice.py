"""A plan's JSON has only the name of a notice's remedy. This adds to the message the sentence that a report adds."""

import functools
import json
from typing import Any

from chartplan._support import describe


def add_advice(plan: dict[str, Any], *, is_of_set: bool) -> None:
    for notice in (*plan.get("blockers", ()), *plan.get("risks", ()), *plan.get("warnings", ())):
        if "remedy" in notice and (sentence := _sentences(is_of_set).get(notice["remedy"])):
            subject = json.dumps(notice.get("subject", ""), ensure_ascii=False)
            notice["message"] = notice["message"].removesuffix(".") + ". " + sentence.replace('"{}"', subject)


@functools.cache
def _sentences(is_of_set: bool) -> dict[str, str]:
    support = describe()
    return (support.advice_in_sets if is_of_set else support.advice)["python"]
