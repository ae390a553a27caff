// Code generated from docs/request.schema.json by ./dev generate. DO NOT EDIT.
// clang-format off
#pragma once

#include <array>

#include "capi/request/schema.h"

namespace chartplan::capi::schema {

inline constexpr std::array content_properties{
    Property{.name = "text", .type = Type::string},
    Property{.name = "base64", .type = Type::string},
    Property{.name = "file", .type = Type::string},
};
inline constexpr Object content{"content", content_properties};

inline constexpr std::array limits_properties{
    Property{.name = "nesting", .type = Type::integer, .default_integer = 12000, .minimum = 1, .maximum = 200000},
    Property{.name = "steps", .type = Type::integer, .default_integer = 20000000, .minimum = 1, .maximum = 9007199254740992},
    Property{.name = "string_bytes", .type = Type::integer, .default_integer = 67108864, .minimum = 1, .maximum = 9007199254740992},
    Property{.name = "collection_items", .type = Type::integer, .default_integer = 2000000, .minimum = 1, .maximum = 9007199254740992},
    Property{.name = "output_bytes", .type = Type::integer, .default_integer = 134217728, .minimum = 1, .maximum = 9007199254740992},
    Property{.name = "memory_bytes", .type = Type::integer, .default_integer = 536870912, .minimum = 1, .maximum = 9007199254740992},
    Property{.name = "alias_bytes", .type = Type::integer, .default_integer = 67108864, .minimum = 1, .maximum = 9007199254740992},
    Property{.name = "archive_bytes", .type = Type::integer, .default_integer = 104857600, .minimum = 1, .maximum = 9007199254740992},
    Property{.name = "reply_bytes", .type = Type::integer, .default_integer = 268435456, .minimum = 1, .maximum = 9007199254740992},
    Property{.name = "branch_runs", .type = Type::integer, .default_integer = 64, .minimum = 1, .maximum = 9007199254740992},
};
inline constexpr Object limits{"limits", limits_properties};

inline constexpr std::array context_properties{
    Property{.name = "threads", .type = Type::integer, .minimum = 1, .maximum = 1024},
    Property{.name = "limits", .type = Type::object, .members = &limits},
    Property{.name = "interface", .type = Type::string, .choices = "c|command|helm_diff|python|go|terraform|other", .default_string = "c"},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
};
inline constexpr Object context{"context", context_properties};

inline constexpr std::array chart_file_properties{
    Property{.name = "path", .type = Type::string},
    Property{.name = "text", .type = Type::string},
    Property{.name = "base64", .type = Type::string},
    Property{.name = "file", .type = Type::string},
};
inline constexpr Object chart_file{"chart_file", chart_file_properties};

inline constexpr std::array chart_source_properties{
    Property{.name = "path", .type = Type::string},
    Property{.name = "files", .type = Type::objects, .members = &chart_file},
    Property{.name = "reference", .type = Type::string},
    Property{.name = "links", .type = Type::string, .choices = "inside|anywhere", .default_string = "inside"},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
    Property{.name = "repository", .type = Type::string},
    Property{.name = "version", .type = Type::string},
    Property{.name = "devel", .type = Type::boolean},
    Property{.name = "digest", .type = Type::string},
    Property{.name = "plan", .type = Type::string},
    Property{.name = "fetch_dependencies", .type = Type::boolean},
    Property{.name = "username", .type = Type::string},
    Property{.name = "password", .type = Type::string},
    Property{.name = "pass_credentials", .type = Type::boolean},
    Property{.name = "plain_http", .type = Type::boolean},
    Property{.name = "repository_config", .type = Type::string},
    Property{.name = "registry_config", .type = Type::string},
    Property{.name = "default_config", .type = Type::boolean},
    Property{.name = "cache", .type = Type::string},
    Property{.name = "refresh", .type = Type::boolean},
    Property{.name = "cache_only", .type = Type::boolean},
    Property{.name = "helm_version", .type = Type::any},
    Property{.name = "helm", .type = Type::string, .default_string = "helm"},
    Property{.name = "timeout_seconds", .type = Type::integer, .default_integer = 120, .minimum = 1, .maximum = 86400},
    Property{.name = "verify", .type = Type::boolean},
    Property{.name = "keyring", .type = Type::string},
    Property{.name = "certificate_authority", .type = Type::string},
    Property{.name = "certificate_authority_file", .type = Type::string},
    Property{.name = "client_certificate", .type = Type::string},
    Property{.name = "client_certificate_file", .type = Type::string},
    Property{.name = "client_key", .type = Type::string},
    Property{.name = "client_key_file", .type = Type::string},
    Property{.name = "insecure_skip_tls_verify", .type = Type::boolean},
};
inline constexpr Object chart_source{"chart_source", chart_source_properties};

inline constexpr std::array mark_properties{
    Property{.name = "pointer", .type = Type::string},
    Property{.name = "concat", .type = Type::boolean},
    Property{.name = "unknown", .type = Type::boolean},
    Property{.name = "type", .type = Type::string, .choices = "string|string-or-empty|bool|number|list|map|any", .default_string = "string"},
    Property{.name = "sensitive", .type = Type::boolean},
};
inline constexpr Object mark{"mark", mark_properties};

inline constexpr std::array document_properties{
    Property{.name = "url", .type = Type::string},
    Property{.name = "timeout_seconds", .type = Type::integer, .default_integer = 120, .minimum = 1, .maximum = 86400},
    Property{.name = "unknown", .type = Type::boolean},
    Property{.name = "sensitive", .type = Type::boolean},
    Property{.name = "name", .type = Type::string},
    Property{.name = "text", .type = Type::string},
    Property{.name = "base64", .type = Type::string},
    Property{.name = "file", .type = Type::string},
    Property{.name = "value", .type = Type::any},
    Property{.name = "marks", .type = Type::objects, .members = &mark},
};
inline constexpr Object document{"document", document_properties};

inline constexpr std::array setting_properties{
    Property{.name = "path", .type = Type::string},
    Property{.name = "text", .type = Type::string},
    Property{.name = "base64", .type = Type::string},
    Property{.name = "file", .type = Type::string},
    Property{.name = "value", .type = Type::any},
    Property{.name = "marks", .type = Type::objects, .members = &mark},
    Property{.name = "unknown", .type = Type::boolean},
    Property{.name = "type", .type = Type::string, .choices = "string|string-or-empty|bool|number|list|map|any", .default_string = "string"},
    Property{.name = "sensitive", .type = Type::boolean},
};
inline constexpr Object setting{"setting", setting_properties};

inline constexpr std::array helmfile_properties{
    Property{.name = "file", .type = Type::string},
    Property{.name = "content", .type = Type::string},
    Property{.name = "directory", .type = Type::string},
    Property{.name = "environment", .type = Type::string},
    Property{.name = "selectors", .type = Type::strings},
    Property{.name = "unselected_needs", .type = Type::string, .choices = "skip|include|refuse", .default_string = "skip"},
    Property{.name = "allow_no_matching_release", .type = Type::boolean},
    Property{.name = "skip_values", .type = Type::boolean},
    Property{.name = "namespace", .type = Type::string},
    Property{.name = "kube_context", .type = Type::string},
    Property{.name = "chart", .type = Type::string},
    Property{.name = "state_values_files", .type = Type::strings},
    Property{.name = "state_values", .type = Type::objects, .members = &document},
    Property{.name = "state_values_set_string", .type = Type::strings},
    Property{.name = "state_values_set", .type = Type::strings},
    Property{.name = "set_state_values", .type = Type::objects, .members = &setting},
    Property{.name = "sensitive_state_paths", .type = Type::strings},
    Property{.name = "environment_variables", .type = Type::objects, .members = &setting},
    Property{.name = "sensitive_variables", .type = Type::strings},
    Property{.name = "guess_secrets", .type = Type::boolean},
    Property{.name = "allow_exec", .type = Type::boolean},
    Property{.name = "unknown_secrets", .type = Type::boolean},
    Property{.name = "sops", .type = Type::string, .default_string = "sops"},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
};
inline constexpr Object helmfile{"helmfile", helmfile_properties};

inline constexpr std::array exec_plugin_properties{
    Property{.name = "command", .type = Type::string},
    Property{.name = "api_version", .type = Type::string, .default_string = "client.authentication.k8s.io/v1"},
    Property{.name = "args", .type = Type::strings},
    Property{.name = "env", .type = Type::string_map},
    Property{.name = "interactive_mode", .type = Type::string, .choices = "Never|IfAvailable|Always", .default_string = "Never"},
    Property{.name = "provide_cluster_info", .type = Type::boolean},
};
inline constexpr Object exec_plugin{"exec_plugin", exec_plugin_properties};

inline constexpr std::array cluster_properties{
    Property{.name = "unknown", .type = Type::boolean},
    Property{.name = "kubeconfig_paths", .type = Type::strings},
    Property{.name = "kubeconfig_content", .type = Type::string},
    Property{.name = "default_kubeconfig", .type = Type::boolean},
    Property{.name = "context", .type = Type::string},
    Property{.name = "in_cluster", .type = Type::boolean},
    Property{.name = "timeout_seconds", .type = Type::integer, .default_integer = 30, .minimum = 1, .maximum = 86400},
    Property{.name = "server", .type = Type::string},
    Property{.name = "tls_server_name", .type = Type::string},
    Property{.name = "proxy_url", .type = Type::string},
    Property{.name = "token", .type = Type::string},
    Property{.name = "token_file", .type = Type::string},
    Property{.name = "username", .type = Type::string},
    Property{.name = "password", .type = Type::string},
    Property{.name = "exec", .type = Type::object, .members = &exec_plugin},
    Property{.name = "as_user", .type = Type::string},
    Property{.name = "as_uid", .type = Type::string},
    Property{.name = "as_groups", .type = Type::strings},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
    Property{.name = "storage", .type = Type::string, .choices = "secret|configmap", .default_string = "secret"},
    Property{.name = "namespace", .type = Type::string},
    Property{.name = "certificate_authority", .type = Type::string},
    Property{.name = "certificate_authority_file", .type = Type::string},
    Property{.name = "client_certificate", .type = Type::string},
    Property{.name = "client_certificate_file", .type = Type::string},
    Property{.name = "client_key", .type = Type::string},
    Property{.name = "client_key_file", .type = Type::string},
    Property{.name = "insecure_skip_tls_verify", .type = Type::boolean},
};
inline constexpr Object cluster{"cluster", cluster_properties};

inline constexpr std::array reader_properties{
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
    Property{.name = "storage", .type = Type::string, .choices = "secret|configmap", .default_string = "secret"},
    Property{.name = "namespace", .type = Type::string},
};
inline constexpr Object reader{"reader", reader_properties};

inline constexpr std::array render_properties{
    Property{.name = "include_crds", .type = Type::boolean},
    Property{.name = "skip_tests", .type = Type::boolean},
    Property{.name = "show_only", .type = Type::strings},
    Property{.name = "context_namespace", .type = Type::boolean},
    Property{.name = "kubeconfig", .type = Type::string},
    Property{.name = "kube_context", .type = Type::string},
    Property{.name = "list_documents", .type = Type::boolean},
    Property{.name = "list_files", .type = Type::boolean},
    Property{.name = "name", .type = Type::string},
    Property{.name = "namespace", .type = Type::string},
    Property{.name = "helm_version", .type = Type::any},
    Property{.name = "kube_version", .type = Type::string},
    Property{.name = "api_versions", .type = Type::strings},
    Property{.name = "is_upgrade", .type = Type::boolean},
    Property{.name = "no_hooks", .type = Type::boolean},
    Property{.name = "skip_schema_validation", .type = Type::boolean},
    Property{.name = "fetch_schemas", .type = Type::boolean},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
    Property{.name = "values", .type = Type::objects, .members = &document},
    Property{.name = "set_json", .type = Type::strings},
    Property{.name = "set", .type = Type::strings},
    Property{.name = "set_string", .type = Type::strings},
    Property{.name = "set_file", .type = Type::strings},
    Property{.name = "set_literal", .type = Type::strings},
    Property{.name = "set_values", .type = Type::objects, .members = &setting},
    Property{.name = "sensitive_paths", .type = Type::strings},
    Property{.name = "sensitive_keys", .type = Type::strings},
    Property{.name = "guess_secrets", .type = Type::boolean},
};
inline constexpr Object render{"render", render_properties};

inline constexpr std::array ignore_rule_properties{
    Property{.name = "kind", .type = Type::string},
    Property{.name = "namespace", .type = Type::string},
    Property{.name = "name", .type = Type::string},
    Property{.name = "path", .type = Type::string},
};
inline constexpr Object ignore_rule{"ignore_rule", ignore_rule_properties};

inline constexpr std::array plan_properties{
    Property{.name = "previous_state", .type = Type::object, .members = &content},
    Property{.name = "previous_manifests", .type = Type::object, .members = &content},
    Property{.name = "uninstall", .type = Type::boolean},
    Property{.name = "rollback", .type = Type::boolean},
    Property{.name = "rollback_to", .type = Type::integer, .minimum = 1, .maximum = 2147483647},
    Property{.name = "force_render", .type = Type::boolean},
    Property{.name = "redraw", .type = Type::boolean},
    Property{.name = "ignore_hooks", .type = Type::string, .choices = "none|tests|all", .default_string = "none"},
    Property{.name = "old_values", .type = Type::string, .choices = "reuse_if_none_given|reset|reuse|reset_then_reuse", .default_string = "reuse_if_none_given"},
    Property{.name = "ignore", .type = Type::objects, .members = &ignore_rule},
    Property{.name = "rotate", .type = Type::strings},
    Property{.name = "show_old_values", .type = Type::boolean},
    Property{.name = "omit_unchanged", .type = Type::boolean},
    Property{.name = "today", .type = Type::string},
    Property{.name = "skip_crds", .type = Type::boolean},
    Property{.name = "take_ownership", .type = Type::boolean},
    Property{.name = "server_side", .type = Type::boolean},
    Property{.name = "force_replace", .type = Type::boolean},
    Property{.name = "create_namespace", .type = Type::boolean},
    Property{.name = "field_manager", .type = Type::string},
    Property{.name = "runs_helm", .type = Type::boolean},
    Property{.name = "server_check", .type = Type::string, .choices = "off|auto|required", .default_string = "off"},
    Property{.name = "cluster_may_change", .type = Type::boolean},
    Property{.name = "ignore_blockers", .type = Type::boolean},
    Property{.name = "fail_on", .type = Type::strings},
    Property{.name = "name", .type = Type::string},
    Property{.name = "namespace", .type = Type::string},
    Property{.name = "helm_version", .type = Type::any},
    Property{.name = "kube_version", .type = Type::string},
    Property{.name = "api_versions", .type = Type::strings},
    Property{.name = "is_upgrade", .type = Type::boolean},
    Property{.name = "no_hooks", .type = Type::boolean},
    Property{.name = "skip_schema_validation", .type = Type::boolean},
    Property{.name = "fetch_schemas", .type = Type::boolean},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
    Property{.name = "values", .type = Type::objects, .members = &document},
    Property{.name = "set_json", .type = Type::strings},
    Property{.name = "set", .type = Type::strings},
    Property{.name = "set_string", .type = Type::strings},
    Property{.name = "set_file", .type = Type::strings},
    Property{.name = "set_literal", .type = Type::strings},
    Property{.name = "set_values", .type = Type::objects, .members = &setting},
    Property{.name = "sensitive_paths", .type = Type::strings},
    Property{.name = "sensitive_keys", .type = Type::strings},
    Property{.name = "guess_secrets", .type = Type::boolean},
    Property{.name = "helm", .type = Type::string, .default_string = "helm"},
    Property{.name = "wait", .type = Type::boolean},
    Property{.name = "wait_strategy", .type = Type::string, .choices = "watcher|legacy", .default_string = "watcher"},
    Property{.name = "wait_for_jobs", .type = Type::boolean},
    Property{.name = "timeout", .type = Type::string},
    Property{.name = "rollback_on_failure", .type = Type::boolean},
    Property{.name = "cleanup_on_fail", .type = Type::boolean},
    Property{.name = "force_conflicts", .type = Type::boolean},
    Property{.name = "disable_openapi_validation", .type = Type::boolean},
    Property{.name = "history_max", .type = Type::integer, .maximum = 2147483647},
    Property{.name = "description", .type = Type::string},
    Property{.name = "labels", .type = Type::string_map},
    Property{.name = "keep_history", .type = Type::boolean},
    Property{.name = "cascade", .type = Type::string, .choices = "background|foreground|orphan", .default_string = "background"},
    Property{.name = "qps", .type = Type::integer, .minimum = 1, .maximum = 1000000},
    Property{.name = "burst_limit", .type = Type::integer, .minimum = 1, .maximum = 1000000},
};
inline constexpr Object plan{"plan", plan_properties};

inline constexpr std::array set_render_properties{
    Property{.name = "include_crds", .type = Type::boolean},
    Property{.name = "skip_tests", .type = Type::boolean},
    Property{.name = "show_only", .type = Type::strings},
    Property{.name = "list_files", .type = Type::boolean},
    Property{.name = "helm_version", .type = Type::any},
    Property{.name = "kube_version", .type = Type::string},
    Property{.name = "api_versions", .type = Type::strings},
    Property{.name = "no_hooks", .type = Type::boolean},
    Property{.name = "skip_schema_validation", .type = Type::boolean},
    Property{.name = "fetch_schemas", .type = Type::boolean},
    Property{.name = "skip_dependencies", .type = Type::boolean},
    Property{.name = "links", .type = Type::string, .choices = "inside|anywhere", .default_string = "inside"},
    Property{.name = "plain_http", .type = Type::boolean},
    Property{.name = "repository_config", .type = Type::string},
    Property{.name = "registry_config", .type = Type::string},
    Property{.name = "default_config", .type = Type::boolean},
    Property{.name = "cache", .type = Type::string},
    Property{.name = "refresh", .type = Type::boolean},
    Property{.name = "cache_only", .type = Type::boolean},
    Property{.name = "timeout_seconds", .type = Type::integer, .default_integer = 120, .minimum = 1, .maximum = 86400},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
    Property{.name = "values", .type = Type::objects, .members = &document},
    Property{.name = "set_json", .type = Type::strings},
    Property{.name = "set", .type = Type::strings},
    Property{.name = "set_string", .type = Type::strings},
    Property{.name = "set_file", .type = Type::strings},
    Property{.name = "set_literal", .type = Type::strings},
    Property{.name = "set_values", .type = Type::objects, .members = &setting},
    Property{.name = "sensitive_paths", .type = Type::strings},
    Property{.name = "sensitive_keys", .type = Type::strings},
    Property{.name = "guess_secrets", .type = Type::boolean},
};
inline constexpr Object set_render{"set_render", set_render_properties};

inline constexpr std::array set_plan_properties{
    Property{.name = "cluster_settings", .type = Type::object, .members = &cluster},
    Property{.name = "destroy", .type = Type::boolean},
    Property{.name = "set_name", .type = Type::string},
    Property{.name = "hooks", .type = Type::string, .choices = "refuse|run|skip", .default_string = "refuse"},
    Property{.name = "concurrency", .type = Type::integer, .default_integer = 16, .minimum = 1, .maximum = 1024},
    Property{.name = "reuse_values", .type = Type::boolean},
    Property{.name = "force_render", .type = Type::boolean},
    Property{.name = "ignore", .type = Type::objects, .members = &ignore_rule},
    Property{.name = "ignore_hooks", .type = Type::string, .choices = "none|tests|all", .default_string = "none"},
    Property{.name = "rotate", .type = Type::strings},
    Property{.name = "show_old_values", .type = Type::boolean},
    Property{.name = "omit_unchanged", .type = Type::boolean},
    Property{.name = "today", .type = Type::string},
    Property{.name = "skip_crds", .type = Type::boolean},
    Property{.name = "take_ownership", .type = Type::boolean},
    Property{.name = "server_check", .type = Type::string, .choices = "off|auto|required", .default_string = "off"},
    Property{.name = "cluster_may_change", .type = Type::boolean},
    Property{.name = "ignore_blockers", .type = Type::boolean},
    Property{.name = "fail_on", .type = Type::strings},
    Property{.name = "helm_version", .type = Type::any},
    Property{.name = "kube_version", .type = Type::string},
    Property{.name = "api_versions", .type = Type::strings},
    Property{.name = "no_hooks", .type = Type::boolean},
    Property{.name = "skip_schema_validation", .type = Type::boolean},
    Property{.name = "fetch_schemas", .type = Type::boolean},
    Property{.name = "skip_dependencies", .type = Type::boolean},
    Property{.name = "links", .type = Type::string, .choices = "inside|anywhere", .default_string = "inside"},
    Property{.name = "plain_http", .type = Type::boolean},
    Property{.name = "repository_config", .type = Type::string},
    Property{.name = "registry_config", .type = Type::string},
    Property{.name = "default_config", .type = Type::boolean},
    Property{.name = "cache", .type = Type::string},
    Property{.name = "refresh", .type = Type::boolean},
    Property{.name = "cache_only", .type = Type::boolean},
    Property{.name = "timeout_seconds", .type = Type::integer, .default_integer = 120, .minimum = 1, .maximum = 86400},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
    Property{.name = "values", .type = Type::objects, .members = &document},
    Property{.name = "set_json", .type = Type::strings},
    Property{.name = "set", .type = Type::strings},
    Property{.name = "set_string", .type = Type::strings},
    Property{.name = "set_file", .type = Type::strings},
    Property{.name = "set_literal", .type = Type::strings},
    Property{.name = "set_values", .type = Type::objects, .members = &setting},
    Property{.name = "sensitive_paths", .type = Type::strings},
    Property{.name = "sensitive_keys", .type = Type::strings},
    Property{.name = "guess_secrets", .type = Type::boolean},
    Property{.name = "helm", .type = Type::string, .default_string = "helm"},
    Property{.name = "wait", .type = Type::boolean},
    Property{.name = "wait_strategy", .type = Type::string, .choices = "watcher|legacy", .default_string = "watcher"},
    Property{.name = "wait_for_jobs", .type = Type::boolean},
    Property{.name = "timeout", .type = Type::string},
    Property{.name = "rollback_on_failure", .type = Type::boolean},
    Property{.name = "cleanup_on_fail", .type = Type::boolean},
    Property{.name = "force_conflicts", .type = Type::boolean},
    Property{.name = "disable_openapi_validation", .type = Type::boolean},
    Property{.name = "history_max", .type = Type::integer, .maximum = 2147483647},
    Property{.name = "description", .type = Type::string},
    Property{.name = "labels", .type = Type::string_map},
    Property{.name = "keep_history", .type = Type::boolean},
    Property{.name = "cascade", .type = Type::string, .choices = "background|foreground|orphan", .default_string = "background"},
    Property{.name = "qps", .type = Type::integer, .minimum = 1, .maximum = 1000000},
    Property{.name = "burst_limit", .type = Type::integer, .minimum = 1, .maximum = 1000000},
};
inline constexpr Object set_plan{"set_plan", set_plan_properties};

inline constexpr std::array revisions_properties{
    Property{.name = "name", .type = Type::string},
    Property{.name = "namespace", .type = Type::string},
    Property{.name = "before", .type = Type::integer, .minimum = 1, .maximum = 2147483647},
    Property{.name = "after", .type = Type::integer, .minimum = 1, .maximum = 2147483647},
    Property{.name = "ignore", .type = Type::objects, .members = &ignore_rule},
    Property{.name = "ignore_hooks", .type = Type::string, .choices = "none|tests|all", .default_string = "none"},
    Property{.name = "sensitive_paths", .type = Type::strings},
    Property{.name = "sensitive_keys", .type = Type::strings},
    Property{.name = "guess_secrets", .type = Type::boolean},
    Property{.name = "show_old_values", .type = Type::boolean},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
};
inline constexpr Object revisions{"revisions", revisions_properties};

inline constexpr std::array mask_properties{
    Property{.name = "text", .type = Type::object, .members = &content},
    Property{.name = "secrets", .type = Type::objects, .members = &content},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
};
inline constexpr Object mask{"mask", mask_properties};

inline constexpr std::array format_properties{
    Property{.name = "format", .type = Type::string, .choices = "text|markdown|html", .default_string = "text"},
    Property{.name = "color", .type = Type::boolean},
    Property{.name = "detail", .type = Type::string, .choices = "summary|normal|full", .default_string = "normal"},
    Property{.name = "page", .type = Type::boolean},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
};
inline constexpr Object format{"format", format_properties};

inline constexpr std::array gate_properties{
    Property{.name = "fail_on", .type = Type::strings},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
};
inline constexpr Object gate{"gate", gate_properties};

inline constexpr std::array canonicalize_properties{
    Property{.name = "manifests", .type = Type::object, .members = &content},
    Property{.name = "namespace", .type = Type::string, .default_string = "default"},
    Property{.name = "reveal_secrets", .type = Type::boolean},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
};
inline constexpr Object canonicalize{"canonicalize", canonicalize_properties};

inline constexpr std::array diff_properties{
    Property{.name = "before", .type = Type::object, .members = &content},
    Property{.name = "after", .type = Type::object, .members = &content},
    Property{.name = "namespace", .type = Type::string, .default_string = "default"},
    Property{.name = "ignore", .type = Type::objects, .members = &ignore_rule},
    Property{.name = "format_version", .type = Type::string, .default_string = "1.0"},
};
inline constexpr Object diff{"diff", diff_properties};

inline constexpr std::array requests{&context, &chart_source, &helmfile, &cluster, &reader, &render, &plan, &set_render, &set_plan, &revisions, &mask, &format, &gate, &canonicalize, &diff};

}  // namespace chartplan::capi::schema
