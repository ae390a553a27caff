"""A cluster. The library reaches it, or Python functions with credentials of their own do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from chartplan import _native
from chartplan._errors import invalid


class Cluster:
    """From `open_cluster` or `open_reader`. It keeps its connections, and many calls and threads can share it."""

    def __init__(self, handle: _native.Cluster, *callbacks: object) -> None:
        self._handle = handle
        self._callbacks = callbacks  # the handle only borrows them

    def __repr__(self) -> str:
        return "<Cluster>"


@dataclass(frozen=True, slots=True, kw_only=True)
class ClusterRead:
    """One GET of the API server, such as "/api/v1/namespaces/apps/secrets?limit=500", with that Accept header."""

    path: str
    accept: str
    is_cancelled: Callable[[], bool]
    """Whether the call that waits for this read was cancelled."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ClusterWrite:
    """One POST, PUT, PATCH or DELETE, to send as it is. That of a dry run has dryRun=All in its path's query."""

    method: str
    path: str
    content_type: str
    body: bytes = field(repr=False)
    """It holds secrets."""
    is_cancelled: Callable[[], bool]


Reader: TypeAlias = Callable[[ClusterRead], tuple[int, bytes]]
Writer: TypeAlias = Callable[[ClusterWrite], tuple[int, bytes]]

_HTTP_STATUSES = range(100, 600)
_Request = TypeVar("_Request")


def native_reader(read: Reader) -> Callable[[str, str, _native.Reply], None]:
    def answer(path: str, accept: str, reply: _native.Reply) -> None:
        _answer(reply, read, ClusterRead(path=path, accept=accept, is_cancelled=reply.is_cancelled))

    return answer


def native_writer(send: Writer) -> Callable[[str, str, str, bytes, _native.Reply], None]:
    def answer(method: str, path: str, content_type: str, body: bytes, reply: _native.Reply) -> None:
        request = ClusterWrite(
            method=method, path=path, content_type=content_type, body=body, is_cancelled=reply.is_cancelled
        )
        _answer(reply, send, request)

    return answer


def _answer(reply: _native.Reply, send: Callable[[_Request], object], request: _Request) -> None:
    try:
        outcome = send(request)
    except Exception as error:
        reply.fail(f"{type(error).__name__}: {error}".encode(errors="backslashreplace").decode())
        return
    match outcome:
        case (int(status), bytes(body)) if status in _HTTP_STATUSES:
            reply.set(status, body)
        case _:
            reply.fail("the function must return an HTTP status and the body as bytes")


def handle_of(cluster: object) -> _native.Cluster:
    if not isinstance(cluster, Cluster):
        raise invalid("cluster", f"must come from open_cluster or open_reader, not be a {type(cluster).__name__}")
    return cluster._handle
