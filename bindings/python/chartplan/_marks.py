"""The two marks that may stand anywhere in values, and strings that are made of marked parts."""

from dataclasses import dataclass
from typing import Generic, Literal, NoReturn, TypeAlias, TypeVar

_T_co = TypeVar("_T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Unknown:
    """A value that is not known yet. A `string` is assumed not to be empty. It has a `repr`, but no `str`."""

    type: Literal["string", "string-or-empty", "bool", "number", "list", "map", "any"] = "string"

    def __str__(self) -> NoReturn:
        raise TypeError(
            "an Unknown cannot be formatted, since the result would be a known string; "
            "use concat(), or give Unknown() for the whole string. repr() prints it"
        )

    def __format__(self, _: str, /) -> str:
        return str(self)


class Sensitive(Generic[_T_co]):
    """A secret, with all that it holds. No plan, error, repr or traceback shows it. It may be an `Unknown`.

    Its `str` is "(sensitive)", for logs. A value that got that text from an f-string is refused: use `concat`.
    """

    __slots__ = ("_value",)

    def __init__(self, value: _T_co) -> None:
        self._value = value

    def reveal(self) -> _T_co:
        return self._value

    def __repr__(self) -> str:
        return _printed("Sensitive(...)")

    def __str__(self) -> str:
        return _printed("(sensitive)")


@dataclass(frozen=True, slots=True, match_args=False)
class Concatenation:
    """A string that `concat` made. It has a `repr`, but no `str`."""

    parts: tuple["_Part", ...]

    def __str__(self) -> NoReturn:
        raise TypeError("formatting would lose the marks of this string; pass it to concat(), or print its repr()")

    def __format__(self, _: str, /) -> str:
        return str(self)


_Part: TypeAlias = str | Unknown | Concatenation | Sensitive[str] | Sensitive[Unknown] | Sensitive[Concatenation]


def concat(*parts: _Part) -> Concatenation:
    """One string for use in values, from known, secret and unknown parts. A plan hides only the parts that it must.

    concat("postgres://shop:", Sensitive(password), "@", Unknown(), "/shop")
    """
    return Concatenation(parts)


# What a Sensitive has been printed as. Until then, such a text can only be the user's own.
_stand_ins: set[str] = set()


def _printed(stand_in: str) -> str:
    _stand_ins.add(stand_in)
    return stand_in


def stand_in_within(text: str) -> str | None:
    """What a `Sensitive` turns into when it is formatted, if the text holds that."""
    return next((each for each in tuple(_stand_ins) if each in text), None)


class DiscreetText(str):
    """Text that may hold secrets, and so is left out by tracebacks that print the local variables."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "<text that may hold secrets>"
