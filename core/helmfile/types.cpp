#include "core/helmfile/types.h"

#include <array>

namespace chartplan::helmfile {

constexpr Type flag_type{Type::Form::flag};
constexpr Type entry_type{Type::Form::anything};

namespace types {
namespace {

constexpr Type text{Type::Form::text};
constexpr Type number{Type::Form::number};
constexpr Type text_pointer{.form = Type::Form::text, .is_pointer = true};
constexpr Type flag_pointer{.form = Type::Form::flag, .is_pointer = true};
constexpr Type number_pointer{.form = Type::Form::number, .is_pointer = true};
constexpr Type texts{.form = Type::Form::list, .item = &text};
constexpr Type one_or_more_texts{.form = Type::Form::list, .item = &text, .has_short_form = true};
constexpr Type text_table{.form = Type::Form::table, .item = &text};
constexpr Type entries{.form = Type::Form::list, .item = &entry_type};

constexpr auto missing_file_config_fields = std::to_array<Type::Field>({
    {"ignoreMissingGitBranch", &flag_type},
});
constexpr Type missing_file_config{.form = Type::Form::record, .fields = missing_file_config_fields};

constexpr auto hook_fields = std::to_array<Type::Field>({
    {"args", &texts},
    {"command", &text},
    {"events", &texts},
    {"kubectlApply", &text_table},
    {"name", &text},
    {"showlogs", &flag_type},
});
constexpr Type hook{.form = Type::Form::record, .fields = hook_fields};
constexpr Type hooks{.form = Type::Form::list, .item = &hook};

constexpr auto assignment_fields = std::to_array<Type::Field>({
    {"file", &text},
    {"name", &text},
    {"value", &text},
    {"values", &texts},
});
constexpr Type assignment{.form = Type::Form::record, .fields = assignment_fields};
constexpr Type assignments{.form = Type::Form::list, .item = &assignment};

constexpr auto inheritance_fields = std::to_array<Type::Field>({
    {"except", &texts},
    {"template", &text},
});
constexpr Type inheritance{.form = Type::Form::record, .fields = inheritance_fields};
constexpr Type inheritances{.form = Type::Form::list, .item = &inheritance, .has_short_form = true};

constexpr auto release_fields = std::to_array<Type::Field>({
    {"adopt", &texts},
    {"apiVersions", &texts},
    {"atomic", &flag_pointer},
    {"cascade", &text_pointer},
    {"chart", &text},
    {"chartPath", &text},
    {"cleanupOnFail", &flag_pointer},
    {"condition", &text},
    {"createNamespace", &flag_pointer},
    {"deleteTimeout", &number_pointer},
    {"deleteWait", &flag_pointer},
    {"dependencies", &entries},
    {"description", &text},
    {"devel", &flag_pointer},
    {"directory", &text},
    {"disableAutoDetectedKubeVersionForDiff", &flag_pointer},
    {"disableOpenAPIValidation", &flag_pointer},
    {"disableValidation", &flag_pointer},
    {"disableValidationOnInstall", &flag_pointer},
    {"enableDNS", &flag_pointer},
    {"env", &assignments},
    {"force", &flag_pointer},
    {"forceConflicts", &flag_pointer},
    {"forceGoGetter", &flag_type},
    {"forceNamespace", &text},
    {"historyMax", &number_pointer},
    {"hooks", &hooks},
    {"inherit", &inheritances},
    {"insecureSkipTLSVerify", &flag_type},
    {"installed", &flag_pointer},
    {"installedTemplate", &text_pointer},
    {"jsonPatches", &entries},
    {"keyring", &text},
    {"kubeContext", &text},
    {"kubeVersion", &text},
    {"kubedogBurst", &number_pointer},
    {"kubedogQPS", &number_pointer},
    {"labels", &text_table},
    {"missingFileHandler", &text_pointer},
    {"missingFileHandlerConfig", &missing_file_config},
    {"name", &text},
    {"namespace", &text},
    {"needs", &texts},
    {"plainHttp", &flag_type},
    {"postRenderer", &text_pointer},
    {"postRendererArgs", &texts},
    {"recreatePods", &flag_pointer},
    {"reuseValues", &flag_pointer},
    {"secrets", &entries},
    {"set", &assignments},
    {"setString", &assignments},
    {"setTemplate", &assignments},
    {"skipDeps", &flag_pointer},
    {"skipKinds", &texts},
    {"skipRefresh", &flag_pointer},
    {"skipSchemaValidation", &flag_pointer},
    {"strategicMergePatches", &entries},
    {"suppressDiff", &flag_pointer},
    {"suppressOutputLineRegex", &texts},
    {"syncReleaseLabels", &flag_pointer},
    {"takeOwnership", &flag_pointer},
    {"timeout", &number_pointer},
    {"trackFailOnError", &flag_pointer},
    {"trackKinds", &texts},
    {"trackLogs", &flag_pointer},
    {"trackMode", &text},
    {"trackResources", &entries},
    {"trackTimeout", &number_pointer},
    {"transformers", &entries},
    {"unitTests", &texts},
    {"updateStrategy", &text},
    {"values", &entries},
    {"valuesPathPrefix", &text},
    {"valuesTemplate", &entries},
    {"verify", &flag_pointer},
    {"verifyTemplate", &text_pointer},
    {"version", &text},
    {"wait", &flag_pointer},
    {"waitForJobs", &flag_pointer},
    {"waitRetries", &number_pointer},
    {"waitTemplate", &text_pointer},
});
constexpr Type release{.form = Type::Form::record, .fields = release_fields};
constexpr Type releases{.form = Type::Form::list, .item = &release};
constexpr Type release_templates{.form = Type::Form::table, .item = &release};

constexpr auto defaults_fields = std::to_array<Type::Field>({
    {"args", &texts},
    {"atomic", &flag_type},
    {"cascade", &text_pointer},
    {"cleanupOnFail", &flag_type},
    {"createNamespace", &flag_pointer},
    {"deleteTimeout", &number},
    {"deleteWait", &flag_type},
    {"devel", &flag_type},
    {"diffArgs", &texts},
    {"disableAutoDetectedKubeVersionForDiff", &flag_pointer},
    {"disableOpenAPIValidation", &flag_pointer},
    {"disableValidation", &flag_pointer},
    {"enableDNS", &flag_type},
    {"force", &flag_type},
    {"forceConflicts", &flag_type},
    {"historyMax", &number_pointer},
    {"insecureSkipTLSVerify", &flag_type},
    {"keyring", &text},
    {"kubeContext", &text},
    {"plainHttp", &flag_type},
    {"postRenderer", &text_pointer},
    {"postRendererArgs", &texts},
    {"recreatePods", &flag_type},
    {"reuseValues", &flag_type},
    {"skipCRDs", &flag_type},
    {"skipDeps", &flag_type},
    {"skipRefresh", &flag_type},
    {"skipSchemaValidation", &flag_pointer},
    {"suppressOutputLineRegex", &texts},
    {"syncArgs", &texts},
    {"syncReleaseLabels", &flag_pointer},
    {"takeOwnership", &flag_pointer},
    {"timeout", &number},
    {"trackMode", &text},
    {"verify", &flag_type},
    {"wait", &flag_type},
    {"waitForJobs", &flag_type},
    {"waitRetries", &number},
});
constexpr Type defaults{.form = Type::Form::record, .fields = defaults_fields};

constexpr auto repository_fields = std::to_array<Type::Field>({
    {"caFile", &text},
    {"certFile", &text},
    {"keyFile", &text},
    {"keyring", &text},
    {"managed", &text},
    {"name", &text},
    {"oci", &flag_type},
    {"passCredentials", &flag_type},
    {"password", &text},
    {"plainHttp", &flag_type},
    {"registryConfig", &text},
    {"skipTLSVerify", &flag_type},
    {"url", &text},
    {"username", &text},
    {"verify", &flag_type},
});
constexpr Type repository{.form = Type::Form::record, .fields = repository_fields};
constexpr Type repositories{.form = Type::Form::list, .item = &repository};

constexpr auto environment_fields = std::to_array<Type::Field>({
    {"kubeContext", &text},
    {"mergeStrategy", &text},
    {"missingFileHandler", &text_pointer},
    {"missingFileHandlerConfig", &missing_file_config},
    {"secrets", &texts},
    {"values", &entries},
});
constexpr Type environment{.form = Type::Form::record, .fields = environment_fields};
constexpr Type environments{.form = Type::Form::table, .item = &environment};

constexpr auto child_fields = std::to_array<Type::Field>({
    {"path", &text},
    {"selectors", &texts},
    {"selectorsInherited", &flag_type},
    {"values", &entries},
});
constexpr Type child{.form = Type::Form::record, .fields = child_fields, .has_short_form = true};
constexpr Type children{.form = Type::Form::list, .item = &child};

// `filepath` and `renderedvalues` are in what `helmfile build` prints, and have no effect.
constexpr auto state_fields = std::to_array<Type::Field>({
    {"apiVersions", &texts},
    {"bases", &texts},
    {"chart", &text},
    {"commonLabels", &text_table},
    {"defaultInherit", &one_or_more_texts},
    {"environments", &environments},
    {"filepath", &text},
    {"helmBinary", &text},
    {"helmDefaults", &defaults},
    {"helmfiles", &children},
    {"hooks", &hooks},
    {"kubeContext", &text},
    {"kubeVersion", &text},
    {"kustomizeBinary", &text},
    {"lockFilePath", &text},
    {"missingFileHandler", &text_pointer},
    {"missingFileHandlerConfig", &missing_file_config},
    {"namespace", &text},
    {"releases", &releases},
    {"renderedvalues", &entry_type},
    {"repositories", &repositories},
    {"templates", &release_templates},
    {"values", &entries},
});

constexpr auto locked_chart_fields = std::to_array<Type::Field>({
    {"alias", &text},
    {"name", &text},
    {"repository", &text},
    {"version", &text},
});
constexpr Type locked_chart{.form = Type::Form::record, .fields = locked_chart_fields};
constexpr Type locked_charts{.form = Type::Form::list, .item = &locked_chart};
constexpr auto lock_fields = std::to_array<Type::Field>({
    {"dependencies", &locked_charts},
    {"digest", &text},
    {"generated", &text},
    {"version", &text},
});

}  // namespace
}  // namespace types

constexpr Type state_type{.form = Type::Form::record, .fields = types::state_fields};
constexpr Type lock_type{.form = Type::Form::record, .fields = types::lock_fields};

}  // namespace chartplan::helmfile
