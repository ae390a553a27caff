package chartplan

import "strings"

// The library's advice names the flags of its command.
var fieldNames = strings.NewReplacer(
	"pass --allow-exec", "set AllowExec",
	"pass --allow-outside-links", "set Links to LinksAnywhere",
	"pass --create-namespace", "set CreateNamespace",
	"pass --dependency-update", "set FetchDependencies",
	"pass --devel", "set Devel",
	"pass --fetch-schemas", "set FetchSchemas",
	"pass --file", "set File",
	"pass --guess-secrets=false", "unset GuessSecrets",
	"pass --include-needs or --skip-needs", "change UnselectedNeeds",
	"pass --namespace ", "set Namespace to ",
	"pass --pass-credentials", "set PassCredentials",
	"pass --plain-http", "set PlainHTTP",
	"pass --rotate '*'", `add "*" to Rotate`,
	"pass --take-ownership", "set TakeOwnership",
	"pass --unknown-secrets", "set UnknownSecrets",
	"--output-dir", "ListFiles",
	"--show-only", "ShowOnly",
)

func withFieldNames(code Code, message string) string {
	if code == ErrTemplateExecution || code == ErrHelm { // the chart's words, or Helm's
		return message
	}
	return fieldNames.Replace(message)
}
