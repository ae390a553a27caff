"""The manual's tables of fields. A line `<!-- fields: NAME... -->` is followed by those definitions' own fields."""

import re

from definitions import Field, Schema

_TABLE = re.compile(r"^(<!-- fields: ([\w ]+) -->\n)(?:\|.*\n)*", re.MULTILINE)
_MEBIBYTE = 1 << 20


def with_tables(schema: Schema, page: str) -> str:
    def table(found: re.Match[str]) -> str:
        rows = "".join(_row(field) for name in found[2].split() for field in schema[name].own_fields)
        return f"{found[1]}| Field | Default | Meaning |\n|---|---|---|\n{rows}"

    return _TABLE.sub(table, page)


def _row(field: Field) -> str:
    return f"| `{field.name}` | {_default(field)} | {field.description} |\n"


def _default(field: Field) -> str:
    match field.default:
        case None:
            return "required" if field.is_required else ""
        case False:
            return "`false`"
        case int(number) if field.name.endswith("_bytes") and number % _MEBIBYTE == 0:
            return f"{number // _MEBIBYTE} MiB"
        case int(number):
            return f"{number:,}"
    return f"`{field.default}`"
