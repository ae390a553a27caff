"""A cluster, which is only ever read: by the library, or by a Python function with credentials of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from chartplan import _native


class Cluster:
    """From `open_cluster` or `open_reader`. It keeps its connections, and many calls and threads can share it."""

    def __init__(self, handle: _native.Cluster, reader: object = None) -> None:
        self._handle = handle
        self._reader = reader  # the handle only borrows it

    def __repr__(self) -> str:
        return "<Cluster>"


@dataclass(frozen=True, slots=True, kw_only=True)
class ClusterRead:
    """One GET of the API server, such as "/api/v1/namespaces/apps/secrets?limit=500", with that Accept header."""

    path: str
    accept: str
    is_cancelled: Callable[[], bool]
    """Whether the call that waits for this read was cancelled."""


Reader: TypeAlias = Callable[[ClusterRead], tuple[int, bytes]]

_HTTP_STATUSES = range(100, 600)


def native_reader(read: Reader) -> Callable[[str, str, _native.Reply], None]:
    def answer(path: str, accept: str, reply: _native.Reply) -> None:
        try:
            outcome: object = read(ClusterRead(path=path, accept=accept, is_cancelled=reply.is_cancelled))
        except Exception as error:
            reply.fail(f"{type(error).__name__}: {error}".encode(errors="backslashreplace").decode())
            return
        match outcome:
            case (int(status), bytes(body)) if status in _HTTP_STATUSES:
                reply.set(status, body)
            case _:
                reply.fail("the reader must return an HTTP status and the body as bytes")

    return answer
