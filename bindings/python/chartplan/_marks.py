"""The two marks that may stand anywhere in values."""

from dataclasses import dataclass
from typing import Generic, Literal, NoReturn, TypeVar

_T_co = TypeVar("_T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Unknown:
    """A value that is not known yet. A `string` is assumed not to be empty. It has a `repr`, but no `str`."""

    type: Literal["string", "string-or-empty", "bool", "number", "list", "map", "any"] = "string"

    def __str__(self) -> NoReturn:
        raise TypeError(
            "an Unknown cannot be formatted, since the result would be a known string; "
            "give Unknown() for the whole string, or use repr() to print it"
        )

    def __format__(self, _: str, /) -> str:
        return str(self)


class Sensitive(Generic[_T_co]):
    """A secret, with all that it holds. No plan, error, repr or traceback shows it. It may be an `Unknown`.

    Its `str` is "(sensitive)", so mark a whole string, as in `Sensitive(f"postgres://shop:{password}@db")`.
    """

    __slots__ = ("_value",)

    def __init__(self, value: _T_co) -> None:
        self._value = value

    def reveal(self) -> _T_co:
        return self._value

    def __repr__(self) -> str:
        return "Sensitive(...)"

    def __str__(self) -> str:
        return "(sensitive)"


class DiscreetText(str):
    """Text that may hold secrets, and so is left out by tracebacks that print the local variables."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "<text that may hold secrets>"
