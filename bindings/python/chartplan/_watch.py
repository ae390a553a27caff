"""How a caller follows a call, and stops it."""

from collections.abc import Callable
from threading import Event
from typing import NamedTuple, TypeAlias

from chartplan import _native


class Progress(NamedTuple):
    """`done` of `total` units of a `stage` are finished. `total` is 0 if it is not known."""

    stage: str
    subject: str
    done: int
    total: int


OnProgress: TypeAlias = Callable[[Progress], object]


def watching(cancel: Event | None, progress: OnProgress | None = None) -> _native.Watch:
    return _native.Watch(None if progress is None else lambda *parts: progress(Progress(*parts)), cancel)
