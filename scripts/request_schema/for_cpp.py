"""The tables that the library's reader is held to. capi/request/schema.h has their types."""

import json

from definitions import NOTICE, Definition, Field, Schema

_TEMPLATE = """\
// {notice}
// clang-format off
#pragma once

#include <array>

#include "capi/request/schema.h"

namespace chartplan::capi::schema {{

{objects}
inline constexpr std::array requests{{{requests}}};

}}  // namespace chartplan::capi::schema
"""


def tables(schema: Schema) -> str:
    return _TEMPLATE.format(
        notice=NOTICE,
        objects="\n".join(_object(each) for each in schema.values() if not each.is_group),
        requests=", ".join(f"&{each.name}" for each in schema.values() if each.is_request),
    )


def _object(definition: Definition) -> str:
    name = definition.name
    rows = "".join(f"    Property{{{_designators(field)}}},\n" for field in definition.fields)
    return (
        f"inline constexpr std::array {name}_properties{{\n{rows}}};\n"
        f'inline constexpr Object {name}{{"{name}", {name}_properties}};\n'
    )


def _designators(field: Field) -> str:
    members = {
        "name": json.dumps(field.name),
        "type": f"Type::{field.kind}",
        "choices": field.choices and json.dumps("|".join(field.choices)),
        "default_string": field.kind == "string" and field.default and json.dumps(field.default),
        "default_integer": field.kind == "integer" and field.default,
        "minimum": field.minimum,
        "maximum": field.maximum,
        "members": field.members and f"&{field.members}",
    }
    return ", ".join(f".{name} = {value}" for name, value in members.items() if value)
