"""The schema as typed objects. A field whose type or default some language could not have is refused here."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

NOTICE = "Code generated from docs/request.schema.json by ./dev generate. DO NOT EDIT."

Kind: TypeAlias = Literal["boolean", "integer", "string", "strings", "string_map", "object", "objects", "any"]


@dataclass(frozen=True, kw_only=True)
class Field:
    name: str
    owner: str  # the definition that declares it
    kind: Kind
    description: str
    is_required: bool
    is_secret: bool
    is_path: bool
    default: bool | int | str | None
    choices: tuple[str, ...]
    minimum: int | None
    maximum: int | None
    members: str  # the definition of an object, or of a list's objects

    @property
    def key(self) -> str:
        return f"{self.owner}.{self.name}"


@dataclass(frozen=True, kw_only=True)
class Definition:
    name: str
    own_fields: tuple[Field, ...]
    groups: tuple["Definition", ...]
    is_request: bool
    is_group: bool

    @property
    def fields(self) -> tuple[Field, ...]:
        """Its own, and those of its groups."""
        return self.own_fields + tuple(field for group in self.groups for field in group.fields)


Schema: TypeAlias = dict[str, Definition]
"""Each definition comes after those that it refers to."""


def read_schema(path: Path) -> Schema:
    written = json.loads(path.read_text())["$defs"]
    schema: Schema = {}

    def define(name: str) -> Definition:
        if name not in schema:
            rules = written[name]
            required = rules.get("required", ())
            fields = [_field(name, key, each, key in required) for key, each in rules.get("properties", {}).items()]
            for field in fields:
                if field.members:
                    define(field.members)
            schema[name] = Definition(
                name=name,
                own_fields=tuple(fields),
                groups=tuple(define(_referred(group)) for group in rules.get("allOf", ())),
                is_request="x-functions" in rules,
                is_group="unevaluatedProperties" not in rules,
            )
        return schema[name]

    for name in written:
        define(name)
    return schema


def _referred(rules: dict[str, Any]) -> str:
    return str(rules.get("$ref", "")).removeprefix("#/$defs/")


def _kind(key: str, rules: dict[str, Any]) -> Kind:
    match rules:
        case {"$ref": _}:
            return "object"
        case {"type": "array", "items": {"$ref": _}}:
            return "objects"
        case {"type": "array", "items": {"type": "string"}} if "enum" not in rules["items"]:
            return "strings"
        case {"type": "object", "additionalProperties": {"type": "string"}}:
            return "string_map"
        case {"type": "boolean"}:
            return "boolean"
        case {"type": "integer"}:
            return "integer"
        case {"type": "string"}:
            return "string"
    if isinstance(rules.get("type", []), list):
        return "any"
    raise SystemExit(f"{key}: the reader and the bindings have no such type")


def _field(owner: str, name: str, rules: dict[str, Any], is_required: bool) -> Field:
    item = rules.get("items", rules)
    field = Field(
        name=name,
        owner=owner,
        kind=_kind(f"{owner}.{name}", rules),
        description=rules["description"],
        is_required=is_required,
        is_secret=rules.get("writeOnly", False),
        is_path=item.get("format") == "path",
        default=rules.get("default"),
        choices=tuple(choice for choice in rules.get("enum", ()) if choice not in rules.get("x-aliases", ())),
        minimum=rules.get("minimum"),
        maximum=rules.get("maximum"),
        members=_referred(item),
    )
    # Go leaves a zero out of a request, so where a zero differs from absent, it needs a pointer.
    if field.default is True:
        raise SystemExit(f"{field.key}: a boolean's default must be false, so name the opposite")
    if field.kind == "integer" and (field.minimum is None or field.minimum < 0 or field.maximum is None):
        raise SystemExit(f"{field.key}: an integer needs a minimum of 0 or more, and a maximum")
    if field.choices and field.default not in field.choices:
        raise SystemExit(f"{field.key}: an enum needs one of its members as the default")
    return field


def sentences(field: Field) -> str:
    """The description, with what a binding's type cannot say."""
    if field.is_required:
        return f"Required. {field.description}"
    if field.default:
        return f"{field.description} The default is `{field.default}`."
    return field.description
