package provider

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"chartplan"
	"chartplan/examples/terraform-provider/internal/cluster"
)

// Every plan depends on these settings of the provider.
var planSettings = []string{
	"helm_version", "registry_config_path", "repository_config_path", "repository_cache", "server_check", "show_old_values",
}

func (s *session) serverCheck(arguments object) chartplan.ServerCheck {
	return chartplan.ServerCheck(cmp.Or(arguments.text("server_check"), s.settings.text("server_check"), "auto"))
}

// waitsFor names the unknowns that leave nothing to plan. Unknown values and an unknown cluster are not among them.
func (r *releaseResource) waitsFor(arguments object) []string {
	waits := arguments.unknownAmong("name", "namespace", "chart", "version", "devel", "dependency_update",
		"repository", "repository_username", "repository_password", "repository_ca_file", "repository_cert_file",
		"repository_key_file", "pass_credentials", "verify", "keyring", "set_wo_revision", "sensitive_paths", "mask_all_inputs", "reuse_values",
		"reset_values", "rotate", "ignore", "postrender", "disable_webhooks", "skip_crds", "take_ownership", "force_update",
		"server_check", "guess_secrets")
	for _, argument := range setArguments {
		if !hasKnownNames(arguments, argument) {
			waits = append(waits, "the names in "+argument)
		}
	}
	settings := slices.Clone(planSettings)
	if registryHost(arguments.text("repository")) != "" || registryHost(arguments.text("chart")) != "" {
		settings = append(settings, "registries")
	}
	for _, setting := range r.settings.unknownAmong(settings...) {
		waits = append(waits, "the provider's "+setting)
	}
	return waits
}

// request puts a resource in the planner's terms, with its chart narrowed down by `pin`, which may be nil. Close its Chart.
func (r *releaseResource) request(ctx context.Context, arguments, prior object, pin func(*chartplan.ChartSource)) (request chartplan.Release, err error) {
	options := helmOptions(arguments)
	request = chartplan.Release{
		Name:            arguments.text("name"),
		Namespace:       arguments.text("namespace"),
		HelmVersion:     r.settings.text("helm_version"),
		NoHooks:         options.NoHooks,
		SkipCRDs:        options.SkipCRDs,
		TakeOwnership:   options.TakeOwnership,
		CreateNamespace: options.CreateNamespace,
		FieldManager:    cluster.FieldManager,
		ServerCheck:     r.serverCheck(arguments),
		ShowOldValues:   r.settings.flag("show_old_values"),
		FetchSchemas:    true, // as Helm does
		OldValues:       chartplan.ResetValues,
		Rotate:          rotations(arguments, prior),
		Today:           time.Now().UTC().Format(time.DateOnly),
		Ignore:          ignoreRules(arguments),
		PostRender:      postRenderer(arguments.child("postrender")),
	}
	if arguments.flag("force_update") {
		request.ServerSide = new(false)
	}
	if arguments.flag("reuse_values") && !arguments.flag("reset_values") {
		request.OldValues = chartplan.ReuseValues
	}
	if request.Cluster, err = r.reader(); err != nil {
		return request, err
	}
	if arguments.flag("force_update") && r.knowsCluster() { // force_update has no say in an install
		newest, err := r.newest(ctx, arguments)
		if err != nil {
			return request, err
		}
		request.ForceReplace = newest != nil
	}
	if arguments, err = r.withKeptWriteOnlyValues(ctx, arguments, prior); err != nil {
		return request, err
	}
	if err = addValues(&request, arguments); err != nil {
		return request, err
	}
	if kept, isKept := r.successors.Load(chartKey(arguments)); isKept {
		request.Chart = kept.(*chartplan.Chart)
		return request, nil
	}
	source := chartSource(arguments, r.settings)
	if pin != nil {
		pin(&source)
	}
	request.Chart, err = r.planner.LoadChart(ctx, source)
	return request, err
}

func (r *releaseResource) chartlessRequest(state object) (request chartplan.Release, err error) {
	request = chartplan.Release{
		Name:           state.text("name"),
		Namespace:      state.text("namespace"),
		HelmVersion:    r.settings.text("helm_version"),
		NoHooks:        state.flag("disable_webhooks"),
		FieldManager:   cluster.FieldManager,
		SensitivePaths: state.texts("sensitive_paths"),
	}
	request.Cluster, err = r.reader()
	return request, err
}

func (r *releaseResource) uninstallRequest(state object) (chartplan.Release, error) {
	request, err := r.chartlessRequest(state)
	request.Uninstall = true
	request.HelmVersion = cluster.HelmVersion // nothing is rendered, and what is deleted is up to the Helm that runs
	return request, err
}

func ignoreRules(arguments object) (rules []chartplan.IgnoreRule) {
	for _, rule := range arguments.children("ignore") {
		rules = append(rules, chartplan.IgnoreRule{
			Kind: rule.text("kind"), Namespace: rule.text("namespace"), Name: rule.text("name"), Path: rule.text("path"),
		})
	}
	return rules
}

// rotations returns the patterns in `rotate` whose token is new.
func rotations(arguments, prior object) []string {
	if prior == nil {
		return nil
	}
	tokens, old := arguments.child("rotate"), prior.child("rotate")
	maps.DeleteFunc(tokens, func(pattern string, token tftypes.Value) bool { return as[string](token) == old.text(pattern) })
	return slices.Sorted(maps.Keys(tokens))
}

func postRenderer(postrender object) chartplan.PostRenderer {
	if postrender.text("binary_path") == "" {
		return nil
	}
	return func(ctx context.Context, manifests []byte) ([]byte, error) {
		command := exec.CommandContext(ctx, postrender.text("binary_path"), postrender.texts("args")...)
		command.Stdin = bytes.NewReader(manifests)
		output, err := command.Output()
		if err != nil { // without its standard error, which may quote a Secret
			return nil, fmt.Errorf("%s: %w", postrender.text("binary_path"), err)
		}
		return output, nil
	}
}

func chartSource(arguments, settings object) chartplan.ChartSource {
	return withSettings(chartNamedBy(arguments), settings)
}

func chartNamedBy(arguments object) chartplan.ChartSource {
	source := chartplan.ChartSource{
		Reference:         arguments.text("chart"),
		Repository:        arguments.text("repository"),
		Version:           arguments.text("version"),
		Devel:             arguments.flag("devel"),
		FetchDependencies: arguments.flag("dependency_update"),
		Username:          arguments.text("repository_username"),
		Password:          arguments.text("repository_password"),
		PassCredentials:   arguments.flag("pass_credentials"),
		Verify:            arguments.flag("verify"),
		Keyring:           arguments.text("keyring"),
		TLS: chartplan.TLS{
			CertificateAuthorityFile: arguments.text("repository_ca_file"),
			ClientCertificateFile:    arguments.text("repository_cert_file"),
			ClientKeyFile:            arguments.text("repository_key_file"),
		},
	}
	// helm_release also takes a folder, or a name from repositories.yaml, for the repository. It takes no notice
	// of either if the chart has a slash.
	if source.Repository != "" && !strings.Contains(source.Repository, "://") {
		joined := source.Repository + "/" + source.Reference
		if _, err := os.Stat(joined); err == nil || !strings.Contains(source.Reference, "/") {
			source.Reference = joined
		}
		source.Repository = ""
	}
	return source
}

func withSettings(source chartplan.ChartSource, settings object) chartplan.ChartSource {
	source.DefaultConfig = true
	source.RepositoryConfig = settings.textOr("repository_config_path", "HELM_REPOSITORY_CONFIG_PATH")
	source.RegistryConfig = settings.textOr("registry_config_path", "HELM_REGISTRY_CONFIG_PATH")
	source.Cache = settings.text("repository_cache")
	host := registryHost(cmp.Or(source.Repository, source.Reference))
	for _, registry := range settings.children("registries") {
		url := "oci://" + strings.TrimPrefix(registry.text("url"), "oci://")
		if source.Username == "" && host != "" && registryHost(url) == host {
			source.Username, source.Password = registry.text("username"), registry.text("password")
		}
	}
	return source
}

// registryHost is empty for what is not an oci:// reference.
func registryHost(reference string) string {
	location, isOCI := strings.CutPrefix(reference, "oci://")
	if !isOCI {
		return ""
	}
	host, _, _ := strings.Cut(location, "/")
	return host
}
