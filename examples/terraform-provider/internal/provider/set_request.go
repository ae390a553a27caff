package provider

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"chartplan"
	"chartplan/examples/terraform-provider/internal/cluster"
)

// A setRequest is a chartplan_release_set in the planner's terms. Close its set.
type setRequest struct {
	set     *chartplan.ReleaseSet
	options chartplan.SetOptions
}

// waitsFor names what leaves nothing to plan: unknowns other than values and the cluster, and files that are to come.
func (r *setResource) waitsFor(arguments object) []string {
	waits := arguments.unknownAmong("path", "content", "working_directory", "environment", "selector", "selectors",
		"values_files", "sensitive_paths", "guess_secrets", "helm_version", "allow_exec", "server_check",
		"skip_diff_on_missing_files")
	for _, name := range []string{"environment_variables", "sensitive_environment_variables", "releases_values"} {
		if !arguments[name].IsKnown() {
			waits = append(waits, "the names in "+name)
		}
	}
	for _, setting := range r.settings.unknownAmong(planSettings...) {
		waits = append(waits, "the provider's "+setting)
	}
	for _, file := range arguments.texts("skip_diff_on_missing_files") {
		if _, err := os.Stat(file); err != nil {
			waits = append(waits, "the file "+file)
		}
	}
	return waits
}

func (r *setResource) request(ctx context.Context, arguments object, id string) (request setRequest, err error) {
	if request.options, err = r.options(arguments, id); err != nil {
		return request, err
	}
	helmfile, err := helmfileOf(arguments)
	if err != nil {
		return request, err
	}
	if err = r.addKubeconfigVariable(&helmfile, arguments); err != nil {
		return request, err
	}
	request.set, err = r.planner.LoadHelmfile(ctx, helmfile)
	return request, err
}

// removalRequest is for uninstalling the releases that a state selects.
func (r *setResource) removalRequest(ctx context.Context, state object) (setRequest, error) {
	request, err := r.request(ctx, state, state.text("id"))
	request.options.Destroy = true
	return request, err
}

func selectorsOf(arguments object) []string {
	selectors := arguments.texts("selectors")
	for label, value := range arguments.child("selector").sorted() {
		selectors = append(selectors, label+"="+as[string](value))
	}
	return selectors
}

func helmfileOf(arguments object) (chartplan.Helmfile, error) {
	var state chartplan.Release
	err := addValues(&state, arguments)
	helmfile := chartplan.Helmfile{
		File:             arguments.text("path"),
		Content:          arguments.text("content"),
		Directory:        arguments.text("working_directory"),
		Environment:      arguments.text("environment"),
		Selectors:        selectorsOf(arguments),
		StateValuesFiles: arguments.texts("values_files"),
		StateValues:      state.Values,
		GuessSecrets:     state.GuessSecrets,
		AllowExec:        arguments.flag("allow_exec"),
	}
	for _, argument := range []string{"environment_variables", "sensitive_environment_variables"} {
		for name, given := range arguments.child(argument).sorted() {
			var value any = as[string](given)
			if !given.IsKnown() {
				value = chartplan.Unknown{Type: chartplan.UnknownString}
			}
			if argument != "environment_variables" {
				value = chartplan.Sensitive(value)
			}
			if !given.IsNull() {
				helmfile.EnvironmentVariables = append(helmfile.EnvironmentVariables, chartplan.Setting{Path: name, Value: value})
			}
		}
	}
	return helmfile, err
}

func (r *setResource) options(arguments object, id string) (chartplan.SetOptions, error) {
	var shared chartplan.Release
	for name, value := range arguments.child("releases_values").sorted() {
		fields := object{"name": tftypes.NewValue(tftypes.String, name), "value": value}
		if err := (entry{"releases_values", fields}).addTo(&shared, false); err != nil {
			return chartplan.SetOptions{}, err
		}
	}
	source := chartSource(nil, r.settings)
	options := chartplan.SetOptions{
		SetName:          id,
		Set:              shared.Set,
		SetValues:        shared.SetValues,
		SensitivePaths:   arguments.texts("sensitive_paths"),
		HelmVersion:      cmp.Or(arguments.text("helm_version"), r.settings.text("helm_version")),
		ServerCheck:      r.serverCheck(arguments),
		ShowOldValues:    r.settings.flag("show_old_values"),
		IgnoreBlockers:   arguments.flag("ignore_blockers"),
		FetchSchemas:     true,
		Today:            time.Now().UTC().Format(time.DateOnly),
		DefaultConfig:    true,
		RepositoryConfig: source.RepositoryConfig,
		RegistryConfig:   source.RegistryConfig,
		Cache:            source.Cache,
		Concurrency:      int(arguments.number("concurrency")),
		Helm:             chartplan.HelmOptions{Program: arguments.text("helm_binary")},
	}
	if isSet(arguments["allow_hooks"]) {
		options.Hooks = map[bool]chartplan.Hooks{true: chartplan.HooksRun, false: chartplan.HooksSkip}[arguments.flag("allow_hooks")]
	}
	return options, r.addClusters(&options, arguments)
}

// kubeconfigOf is null if the provider's settings count.
func kubeconfigOf(arguments object) tftypes.Value {
	given := arguments["kubeconfig"]
	if given.IsKnown() && as[string](given) == "" {
		return arguments.child("environment_variables")["KUBECONFIG"]
	}
	return given
}

func (r *setResource) knowsClusters(arguments object) bool {
	kubeconfig := kubeconfigOf(arguments)
	return kubeconfig.IsKnown() && (!kubeconfig.IsNull() || r.knowsCluster())
}

// addKubeconfigVariable leads the helmfile's programs, such as a hook's kubectl, to the cluster of its releases.
func (r *setResource) addKubeconfigVariable(helmfile *chartplan.Helmfile, arguments object) error {
	runsPrograms := arguments.flag("allow_hooks") || arguments.flag("allow_exec")
	isGiven := func(variable chartplan.Setting) bool { return variable.Path == "KUBECONFIG" }
	if !runsPrograms || slices.ContainsFunc(helmfile.EnvironmentVariables, isGiven) {
		return nil
	}
	var value any = chartplan.Unknown{Type: chartplan.UnknownString}
	if r.knowsClusters(arguments) {
		path, err := r.kubeconfigPath(arguments)
		if err != nil {
			return err
		}
		value = path
	}
	helmfile.EnvironmentVariables = append(helmfile.EnvironmentVariables, chartplan.Setting{Path: "KUBECONFIG", Value: value})
	return nil
}

func (r *setResource) kubeconfigPath(arguments object) (string, error) {
	if given := kubeconfigOf(arguments); !given.IsNull() {
		paths, err := cluster.CheckKubeconfigs([]string{as[string](given)})
		if err != nil {
			return "", err
		}
		return filepath.Abs(paths[0])
	}
	connection, err := r.connect()
	if err != nil {
		return "", err
	}
	return connection.Kubeconfig()
}

// addClusters has the library open the kube contexts that the releases name.
func (r *setResource) addClusters(options *chartplan.SetOptions, arguments object) error {
	if !r.knowsClusters(arguments) {
		options.Clusters = map[string]*chartplan.Cluster{"": r.unknownCluster}
		return nil
	}
	access, err := clusterSettings(r.settings)
	if err != nil {
		return err
	}
	if kubeconfig := kubeconfigOf(arguments); !kubeconfig.IsNull() {
		access.Kubeconfigs = []string{as[string](kubeconfig)}
	} else {
		reader, err := r.reader()
		if err != nil {
			return err
		}
		options.Clusters = map[string]*chartplan.Cluster{"": reader}
	}
	paths, err := cluster.CheckKubeconfigs(access.Kubeconfigs)
	if len(paths) > 0 {
		options.ClusterSettings = &chartplan.ClusterSettings{KubeconfigPaths: paths, Storage: chartplan.Storage(access.Driver)}
	}
	return err
}

func titleOfSet(arguments object) string {
	name := filepath.Join(arguments.text("working_directory"), cmp.Or(arguments.text("path"), "helmfile"))
	if environment := arguments.text("environment"); environment != "" {
		name += " for " + environment
	}
	return "Release set " + name
}

func (r *setResource) placeOf(arguments object) string {
	if kubeconfigOf(arguments).IsNull() {
		return r.clusterName()
	}
	return "its kubeconfig"
}

// keyOfSet tells configurations apart. It is a digest of secrets too, so only a saved plan may hold it, as that has them.
func keyOfSet(arguments object) string {
	var parts []any
	for name, value := range arguments.sorted() {
		if !slices.Contains(computedSetAttributes, name) {
			parts = append(parts, value.String())
		}
	}
	return digestOf(parts...)
}
