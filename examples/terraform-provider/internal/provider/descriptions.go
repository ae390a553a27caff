package provider

import (
	"reflect"
	"strings"
)

// descriptions are by the paths of attributes. One that is missing is looked for by the last part of its path.
type descriptions map[string]string

// describe sets the Description of each attribute in a schema, of whichever of the framework's three packages.
func describe(attributes any, tables ...descriptions) {
	describeBelow("", reflect.ValueOf(attributes), tables)
}

func describeBelow(prefix string, attributes reflect.Value, tables []descriptions) {
	for name, held := range attributes.Seq2() {
		attribute := reflect.New(held.Elem().Type()).Elem()
		attribute.Set(held.Elem())
		path := prefix + name.String()
		attribute.FieldByName("Description").SetString(descriptionOf(path, tables))
		attributes.SetMapIndex(name, attribute)

		holder := attribute
		if nested := attribute.FieldByName("NestedObject"); nested.IsValid() {
			holder = nested
		}
		if inner := holder.FieldByName("Attributes"); inner.IsValid() {
			describeBelow(path+".", inner, tables)
		}
	}
}

func descriptionOf(path string, tables []descriptions) string {
	for _, key := range []string{path, "*" + path[max(0, strings.LastIndex(path, ".")):]} {
		for _, table := range tables {
			if text, isThere := table[key]; isThere {
				return text
			}
		}
	}
	return ""
}

// What the resource and the data source share.
var inputDescriptions = descriptions{
	"name":      "The release's name.",
	"namespace": "The release's namespace. The default is HELM_NAMESPACE, or else default.",
	"id":        "The release's name.",

	"chart":                "A folder, a .tgz file, a URL, an oci:// reference, or a name in repository.",
	"version":              "A version of the chart, or a range. The default is the newest.",
	"devel":                "With no version, prereleases count too.",
	"dependency_update":    "Downloads the dependencies that the chart's charts/ folder lacks.",
	"repository":           "The URL of a repository or registry, a name from repositories.yaml, or a folder.",
	"repository_username":  "The user for the repository.",
	"repository_password":  "That user's password or token.",
	"repository_ca_file":   "The authority that signed the repository's certificate, as a PEM file.",
	"repository_cert_file": "A certificate to show to the repository, as a PEM file.",
	"repository_key_file":  "That certificate's key, as a PEM file.",
	"pass_credentials":     "Sends the repository's login to other hosts too.",
	"verify":               "Refuses a chart that no key of the keyring has signed.",
	"keyring":              "The public keys that verify trusts, as a file. The default is ~/.gnupg/pubring.gpg.",

	"values":            "YAML documents, merged in order.",
	"structured_values": "An object, merged after values. An unknown inside it leaves the rest known.",
	"sensitive_values":  "YAML documents in which every value is a secret, merged after structured_values.",
	"set":               "Single values, as Helm's --set gives them. They win over documents.",
	"set_list":          "Single values that are lists of strings.",
	"set_sensitive":     "As set, for secrets.",
	"set_wo":            "As set_sensitive, for values that must not be in the state.",
	"*.name":            "The path of the value, such as image.tag.",
	"*.value":           "The value.",
	"*.type":            "auto, the default, guesses the type. string does not, and literal takes the text as it is.",

	"disable_webhooks": "Leaves out the chart's hooks.",
}

var releaseDescriptions = descriptions{
	"set_wo_revision": "While it stays the same, the release keeps the values of set_wo that it has.",
	"reuse_values":    "Merges the values into those that the release has.",
	"reset_values":    "Turns reuse_values off.",
	"sensitive_paths": "Paths into the values, such as auth.pin, to mask wherever they land.",
	"guess_secrets":   "Masks values that look like secrets. It is on unless it is false.",
	"mask_all_inputs": "Masks every value that the configuration gives.",
	"rotate":          "A token for each pattern of generated values, such as Secret/db. A new token draws those again.",

	"ignore":           "Objects and fields to keep out of the comparison, such as those that a controller owns.",
	"ignore.kind":      "A glob for the kind.",
	"ignore.namespace": "A glob for the namespace.",
	"ignore.name":      "A glob for the name.",
	"ignore.path":      "A JSON Pointer with globs, such as /spec/replicas. Without one, the whole object is ignored.",

	"postrender":             "A program that the manifests pass through.",
	"postrender.binary_path": "The program. If it is empty, none is run.",
	"postrender.args":        "Its arguments.",

	"server_check":    "auto, required or off: whether the API server judges Helm's writes by dry runs. The default is the provider's.",
	"ignore_blockers": "Runs Helm although it is certain to fail.",
	"fail_on":         "Takes the place of the provider's fail_on for this release.",

	"description":                "For helm history.",
	"max_history":                "How many revisions Helm keeps. 0, the default, keeps all.",
	"atomic":                     "Rolls back an upgrade that fails, and uninstalls an install that fails.",
	"cleanup_on_fail":            "Deletes the objects that a failed upgrade created.",
	"create_namespace":           "Creates the namespace if it is missing.",
	"disable_openapi_validation": "Does not check objects against the server's schemas.",
	"force_update":               "Replaces objects instead of patching them.",
	"replace":                    "Lets a create take the place of a release whose newest revision failed.",
	"skip_crds":                  "Does not install the chart's crds/ folder.",
	"take_ownership":             "Takes over objects that exist but belong to no release, or to another.",
	"upgrade_install":            "Lets a create take over a release that exists.",
	"wait":                       "Waits until the objects are ready. It is on by default.",
	"wait_for_jobs":              "With wait, also until Jobs are complete.",
	"wait_strategy":              "watcher, the default, waits as Helm 4 does. legacy waits as Helm 3 does, and so not for custom resources.",
	"timeout":                    "How many seconds Helm waits for any one thing. The default is 300.",
	"timeouts":                   "Limits on whole operations, such as 20m. There are none by default.",
	"timeouts.create":            "For the install.",
	"timeouts.read":              "For a refresh.",
	"timeouts.update":            "For an upgrade.",
	"timeouts.delete":            "For the uninstall.",

	"id":           "The release's name. It is empty after a first install that failed.",
	"status":       "The status of the newest revision.",
	"chart_digest": "A digest of the chart's content. The apply is held to it.",

	"metadata":                "The newest revision.",
	"metadata.name":           "The release's name.",
	"metadata.namespace":      "The release's namespace.",
	"metadata.revision":       "Its number.",
	"metadata.chart":          "The name of its chart.",
	"metadata.version":        "The version of its chart.",
	"metadata.app_version":    "The appVersion of its chart.",
	"metadata.first_deployed": "When the release was installed, in seconds since 1970.",
	"metadata.last_deployed":  "When this revision was made, in seconds since 1970.",
	"metadata.notes":          "The chart's notes, with secrets masked. Null if this provider did not make the revision.",

	"changes":                "What the apply does in the cluster, masked. It is unknown where that cannot be promised, and null if it does nothing.",
	"changes.objects":        "By kind and name, as in \"Deployment apps/web\". Those in relabelled are left out.",
	"changes.relabelled":     "The objects in which only a label with the version of the chart or the application changes, by \"label: old -> new\".",
	"changes.objects.action": "create, may create, update, replace, delete, or leave for an object that leaves the release and stays.",
	"changes.objects.fields": "\"old -> new\" for each field that the chart changes. Long values are cut, and so is a long list of fields.",
	"changes.objects.drift":  "\"applied -> live\" for each change that was made outside Helm, and that the apply overwrites.",
	"changes.set":            "\"old -> new\", masked, or else added, changed or removed, for each entry of set that differs. Terraform hides all of set if one entry is sensitive.",
	"changes.uninstall":      "delete or leave, for each object of a release that -replace or replace_triggered_by uninstalls first. For other replacements it is unknown.",
	"changes.risks":          "The messages of the risks, by code, such as volume_deleted.",
}

var templateDescriptions = descriptions{
	"api_versions": "Added to .Capabilities.APIVersions.",
	"kube_version": "For .Capabilities.KubeVersion.",
	"is_upgrade":   "Sets .Release.IsUpgrade instead of .Release.IsInstall.",
	"include_crds": "Puts the chart's crds/ folder into manifest and manifests too.",
	"skip_tests":   "Leaves out the test hooks.",
	"show_only":    "Keeps only these templates, such as templates/service.yaml. Each is a glob.",

	"manifest":  "All documents. It holds the chart's secrets.",
	"manifests": "The same, by template.",
	"crds":      "The files of the chart's crds/ folder.",
	"notes":     "The chart's notes. They may hold secrets.",

	"timeouts.read":          "A limit on loading and rendering the chart, such as 5m.",
	"timeouts":               "Limits on whole operations.",
	"postrender.binary_path": "Not supported.",
}

var providerDescriptions = descriptions{
	"kubernetes":                          "How to reach the cluster. With nothing set, the pod's service account is used.",
	"kubernetes.config_path":              "A kubeconfig. The default is KUBE_CONFIG_PATH.",
	"kubernetes.config_paths":             "Kubeconfigs, merged in order. The default is KUBE_CONFIG_PATHS.",
	"kubernetes.config_context":           "Instead of the kubeconfig's current context.",
	"kubernetes.config_context_auth_info": "Instead of that context's user.",
	"kubernetes.config_context_cluster":   "Instead of that context's cluster.",
	"kubernetes.host":                     "The API server's URL.",
	"kubernetes.insecure":                 "Does not check the server's certificate.",
	"kubernetes.tls_server_name":          "The name to expect in the server's certificate.",
	"kubernetes.cluster_ca_certificate":   "The authority that signed the server's certificate, as PEM text.",
	"kubernetes.proxy_url":                "A proxy to reach the server through.",
	"kubernetes.username":                 "For basic authentication.",
	"kubernetes.password":                 "That user's password.",
	"kubernetes.token":                    "A bearer token.",
	"kubernetes.client_certificate":       "A certificate to show to the server, as PEM text.",
	"kubernetes.client_key":               "That certificate's key, as PEM text.",
	"kubernetes.exec":                     "A program that gives credentials, as in a kubeconfig.",
	"kubernetes.exec.api_version":         "Of the ExecCredential that it prints.",
	"kubernetes.exec.command":             "The program.",
	"kubernetes.exec.args":                "Its arguments.",
	"kubernetes.exec.env":                 "Variables to add to its environment.",

	"registries":             "Logins for OCI registries.",
	"registries.url":         "The registry, such as oci://example.com.",
	"registries.username":    "The user.",
	"registries.password":    "That user's password or token.",
	"registry_config_path":   "Helm's file of registry logins. The default is HELM_REGISTRY_CONFIG_PATH, or else Helm's.",
	"repository_config_path": "Helm's repositories.yaml. The default is HELM_REPOSITORY_CONFIG_PATH, or else Helm's.",
	"repository_cache":       "The folder in which downloaded charts are kept.",

	"helm_driver":  "Where Helm keeps its records: secret, the default, or configmap.",
	"helm_version": "The Helm to render as: a version, or auto for the one on PATH. With Helm 3, objects are also patched and not applied on the server.",
	"burst_limit":  "Helm's requests in a burst. The default is HELM_BURST_LIMIT, or else 100.",
	"qps":          "Helm's requests a second. The default is HELM_QPS, or else 50.",

	"server_check":    "auto, the default, required or off: whether the API server judges Helm's writes by dry runs.",
	"show_old_values": "Of a release that plain Helm made, also shows the old values that might be secret.",
	"detail":          "summary, normal or full: how much of each report is shown. The default is normal.",
	"fail_on":         "Codes of risks and warnings that make a plan an error. any-risk is every risk, and blocked every blocker.",
	"plan_directory":  "A folder into which each release's plan is written, as JSON and as Markdown.",

	"experiments.manifest": "Not supported.",
}
