package provider

// The protocol does not say what kind of run a call belongs to, so these read Terraform's own command line. Nothing that
// is applied depends on them: where they find nothing, a plan shows less, or asks for a refresh.

import (
	"bytes"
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

// replacedAddresses are those of that type of resource that -replace names.
func replacedAddresses(resource string) (addresses []string) {
	for _, argument := range terraformArguments() {
		if address, isReplaced := strings.CutPrefix(argument, "-replace="); isReplaced && strings.Contains(address, resource+".") {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func replacesARelease() bool { return replacedAddresses("chartplan_release") != nil }

// replacedAddressOf gives that of a release that has this name for a part, or nothing. A provider is told no address.
func replacedAddressOf(name string) string {
	isTheName := func(part string) bool { return strings.ReplaceAll(part, "_", "-") == name }
	for _, address := range replacedAddresses("chartplan_release") {
		if slices.ContainsFunc(strings.FieldsFunc(address, func(r rune) bool { return strings.ContainsRune(`.[]"'`, r) }), isTheName) {
			return address
		}
	}
	return ""
}

// terraformCommand starts with its name, or else with an empty word.
func terraformCommand() []string {
	arguments := terraformArguments()[1:]
	command := slices.IndexFunc(arguments, func(argument string) bool { return !strings.HasPrefix(argument, "-") })
	if command < 0 {
		return []string{""}
	}
	return arguments[command:]
}

// argumentsOfApply is nil unless the command is one that applies.
func argumentsOfApply() []string {
	if command := terraformCommand(); command[0] == "apply" || command[0] == "test" {
		return command
	}
	return nil
}

// Before a destroy, Terraform makes an ordinary plan in order to refresh. It throws that away, but stops at its errors.
func destroysAll() bool {
	return terraformCommand()[0] == "destroy" || slices.Contains(terraformCommand(), "-destroy")
}

// runOfTerraform tells one from another by its process and when that started, since a container reuses the number.
func runOfTerraform() string {
	const startTime = 19 // among the fields after the name
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", os.Getppid()))
	fields := bytes.Fields(status[bytes.LastIndexByte(status, ')')+1:])
	return digestOf(os.Getppid(), fields[min(startTime, len(fields)):min(startTime+1, len(fields))])
}
