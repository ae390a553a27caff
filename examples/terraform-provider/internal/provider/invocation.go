package provider

// The protocol does not say what kind of run a call belongs to, so these read Terraform's own command line. Nothing that
// is applied depends on them: where they find nothing, a plan shows less, or asks for a refresh.

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
)

// Each flag has one dash and, if it has a value, an equals sign.
var terraformArguments = sync.OnceValue(func() []string {
	line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", os.Getppid()))
	arguments := strings.Split(strings.ReplaceAll(string(line), "-replace\x00", "-replace="), "\x00")
	for _, variable := range []string{"TF_CLI_ARGS", "TF_CLI_ARGS_plan", "TF_CLI_ARGS_apply"} {
		arguments = append(arguments, strings.Fields(os.Getenv(variable))...)
	}
	for i, argument := range arguments {
		if strings.HasPrefix(argument, "--") {
			arguments[i] = argument[1:]
		}
	}
	return arguments
})

func onlyRefreshes() bool { return slices.Contains(terraformArguments(), "-refresh-only") }

func skipsRefresh() bool { return slices.Contains(terraformArguments(), "-refresh=false") }

// mayBeReplaced says whether -replace names a release whose address has this name in it. A provider is told no address.
func mayBeReplaced(name string) bool {
	asInAnAddress := strings.NewReplacer("-", "_")
	return slices.ContainsFunc(terraformArguments(), func(argument string) bool {
		address, isReplaced := strings.CutPrefix(argument, "-replace=")
		return isReplaced && strings.Contains(address, "chartplan_release.") &&
			strings.Contains(asInAnAddress.Replace(address), asInAnAddress.Replace(name))
	})
}
