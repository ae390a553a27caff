"""One exception for each of the library's error codes. None holds a secret."""


class Error(Exception):
    """The base of chartplan's exceptions, and itself the class of a code that is newer than this package.

    The location is a place in a file, or a field of an object or a request. Parts that do not apply are "" or 0.
    """

    __module__ = "chartplan"

    code: str = ""
    file: str = ""
    line: int = 0
    column: int = 0
    object: str = ""
    field: str = ""

    def __init_subclass__(cls) -> None:
        if cls.__module__ == __name__:
            cls.__module__ = "chartplan"  # tracebacks then print the name by which to catch it


class InvalidRequestError(Error):
    """An argument is malformed."""

    code = "invalid_request"


class FileError(Error):
    """A local file cannot be read or written."""

    code = "file"


class ChartError(Error):
    """The chart is malformed, or does not fit the cluster's version."""

    code = "chart"


class ValuesError(Error):
    """Values are malformed."""

    code = "values"


class SchemaError(Error):
    """Values break the chart's schema."""

    code = "schema"


class TemplateSyntaxError(Error):
    """A template does not parse."""

    code = "template_syntax"


class TemplateExecutionError(Error):
    """A template failed while it ran."""

    code = "template_execution"


class YamlError(Error):
    """Text is not YAML."""

    code = "yaml"


class ManifestError(Error):
    """A document is not a Kubernetes object."""

    code = "manifest"


class ReleaseError(Error):
    """A release's record, memory or state cannot be read."""

    code = "release"


class RefusedError(Error):
    """The plan no longer holds. Nothing was touched.

    If `field` is "blockers", the apply is certain to fail. If it is "fail_on", the plan has a notice named there.
    """

    code = "refused"


class KubeconfigError(Error):
    """The cluster's settings are missing or wrong."""

    code = "kubeconfig"


class UnreachableError(Error):
    """A server gave no reply, or the cluster's reader raised an exception."""

    code = "unreachable"


class TlsError(Error):
    """No secure connection could be made."""

    code = "tls"


class UnauthorizedError(Error):
    """A server did not accept the credentials."""

    code = "unauthorized"


class ForbiddenError(Error):
    """The credentials do not allow a read."""

    code = "forbidden"


class NotFoundError(Error):
    """A server or the cache does not have what was asked for."""

    code = "not_found"


class BadReplyError(Error):
    """A server's reply makes no sense."""

    code = "bad_reply"


class DigestMismatchError(Error):
    """A download is not what its digest says."""

    code = "digest_mismatch"


class ProvenanceError(Error):
    """A chart that was to be verified is not signed by a key of the keyring."""

    code = "provenance"


class HelmError(Error):
    """Helm cannot be run, or it failed. The lines after the first are its own error, masked."""

    code = "helm"


class LimitError(Error):
    """One of the planner's limits was reached, or memory ran out."""

    code = "limit"


class CancelledError(Error):
    """The call's `cancel` event was set."""

    code = "cancelled"


class InternalError(Error):
    """A fault in chartplan."""

    code = "internal"


_CLASSES = {kind.code: kind for kind in Error.__subclasses__()}


def error_for(
    code: str, message: str, file: str = "", line: int = 0, column: int = 0, object: str = "", field: str = ""
) -> Error:
    error = _CLASSES.get(code, Error)(message)
    vars(error).update(code=code, file=file, line=line, column=column, object=object, field=field)
    return error


def invalid(field: str, problem: str) -> Error:
    """For what this package refuses before the library sees it."""
    return error_for("invalid_request", f"{field}: {problem}", field=field)
