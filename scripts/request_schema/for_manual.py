"""The manual's tables of fields. A line `<!-- fields: NAME... -->` is followed by those definitions' own fields."""

import re

from definitions import Field, Schema

_TABLE = re.compile(r"^(<!-- fields: ([\w ]+) -->\n)(?:\|.*\n)*", re.MULTILINE)
_MEBIBYTE = 1 << 20
_LARGEST_EXACT_NUMBER = 1 << 53


def with_tables(schema: Schema, pages: dict[str, str]) -> dict[str, str]:
    shown = {name for text in pages.values() for _, names in _TABLE.findall(text) for name in names.split()}
    if missing := [name for name, definition in schema.items() if definition.own_fields and name not in shown]:
        raise SystemExit(f"no page of the manual has <!-- fields: {missing[0]} -->")

    def table(found: re.Match[str]) -> str:
        rows = "".join(_row(field) for name in found[2].split() for field in schema[name].own_fields)
        return f"{found[1]}| Field | Type | Default | |\n|---|---|---|---|\n{rows}"

    return {name: _TABLE.sub(table, text) for name, text in pages.items()}


def _row(field: Field) -> str:
    return f"| `{field.name}` | {_type(field)} | {_default(field)} | {field.description} |\n"


def _type(field: Field) -> str:
    if field.choices:
        return ", ".join(f"`{choice}`" for choice in field.choices)
    if field.maximum and field.maximum < _LARGEST_EXACT_NUMBER:
        return f"{field.minimum} to {field.maximum:,}"
    members = field.members.replace("_", " ")
    names = {"string_map": "object of strings", "object": members, "objects": f"{members}s", "any": ""}
    return names.get(field.kind, field.kind)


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
