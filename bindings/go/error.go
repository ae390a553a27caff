package chartplan

// #include <chartplan.h>
import "C"

import "errors"

// A Code is the stable name of a kind of failure, and a target for [errors.Is]. Later versions may add codes.
type Code string

func (c Code) Error() string { return string(c) }

const (
	ErrInvalidRequest    Code = "invalid_request"    // An argument or a request is malformed.
	ErrFile              Code = "file"               // A local file cannot be read or written.
	ErrChart             Code = "chart"              // The chart is malformed, or does not fit the cluster's version.
	ErrValues            Code = "values"             // Values are malformed.
	ErrSchema            Code = "schema"             // Values break the chart's schema.
	ErrTemplateSyntax    Code = "template_syntax"    // A template does not parse.
	ErrTemplateExecution Code = "template_execution" // A template fails while it runs.
	ErrYAML              Code = "yaml"               // Text is not YAML.
	ErrManifest          Code = "manifest"           // A document is not an object, or the post-renderer failed.
	ErrRelease           Code = "release"            // A release's record, memory or state cannot be read.
	ErrRefused           Code = "refused"            // The plan no longer holds, or the apply is certain to fail.
	ErrKubeconfig        Code = "kubeconfig"         // The cluster's settings are missing or wrong.
	ErrUnreachable       Code = "unreachable"        // A server gave no reply.
	ErrTLS               Code = "tls"                // A secure connection cannot be made.
	ErrUnauthorized      Code = "unauthorized"       // A server does not accept the credentials.
	ErrForbidden         Code = "forbidden"          // The credentials do not allow a read.
	ErrNotFound          Code = "not_found"          // A server does not have what was asked for.
	ErrBadReply          Code = "bad_reply"          // A server's reply makes no sense.
	ErrDigestMismatch    Code = "digest_mismatch"    // A download is not what its digest says.
	ErrProvenance        Code = "provenance"         // A chart is not signed by a key of the keyring.
	ErrHelm              Code = "helm"               // Helm cannot be run, or it failed.
	ErrLimit             Code = "limit"              // One of the Limits was reached, or memory ran out.
	ErrCancelled         Code = "cancelled"          // The context is done. The error matches the context's too.
	ErrInternal          Code = "internal"           // A fault in chartplan.
	ErrClosed            Code = "closed"             // A planner, chart or cluster was used after Close.
)

// An Error says what failed and where. Parts of the location that do not apply are zero.
type Error struct {
	Code Code
	// Message has the location in it. It may hold control characters from a chart: escape them for a terminal.
	Message string

	File         string
	Line, Column int
	Object       string
	Field        string // of Object, or else of the request

	cause error
}

func (e *Error) Error() string { return e.Message }

// Is reports whether target is the error's [Code].
func (e *Error) Is(target error) bool { return target == e.Code }

// Unwrap returns the error of the context or the [PostRenderer] that ended the call, if one did.
func (e *Error) Unwrap() error { return e.cause }

// IsBlocked reports whether [Planner.Resolve] refused for blockers, which [Release.IgnoreBlockers] overrides.
func IsBlocked(err error) bool {
	var failure *Error
	return errors.As(err, &failure) && failure.Code == ErrRefused && failure.Object == "" && failure.Field == "blockers"
}

func invalid(field, complaint string) error {
	return &Error{Code: ErrInvalidRequest, Message: field + ": " + complaint, Field: field}
}

// takeError copies an error of the library and frees it. Nil gives nil.
func takeError(failure *C.chartplan_error, cause error) error {
	if failure == nil {
		return nil
	}
	defer C.chartplan_error_free(failure)
	return &Error{
		Code:    Code(C.GoString(C.chartplan_error_code(failure))),
		Message: C.GoString(C.chartplan_error_message(failure)),
		File:    C.GoString(C.chartplan_error_file(failure)),
		Line:    int(C.chartplan_error_line(failure)),
		Column:  int(C.chartplan_error_column(failure)),
		Object:  C.GoString(C.chartplan_error_object(failure)),
		Field:   C.GoString(C.chartplan_error_field(failure)),
		cause:   cause,
	}
}
