#include "core/helmfile/outside.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/budget.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/chart/guess.h"
#include "core/value/marks.h"
#include "core/value/text.h"

namespace chartplan::helmfile {
namespace {

// sops's exit statuses.
constexpr int sops_has_no_key = 128;
constexpr int sops_finds_tampering = 51;

// So that a loop cannot start programs for hours.
constexpr std::size_t steps_per_program = 5'000;

}  // namespace

Outside::Outside(const Options& options) : options_(options) {
  for (const std::string& pattern : options.sensitive_variables) {
    auto glob = chart::Glob::parse(pattern, chart::Glob::Syntax::key);
    if (!glob)
      throw Error(ErrorCode::invalid_request, "a pattern is malformed; one takes *, ? and classes such as [a-z]",
                  {.field = "sensitive_variables"});
    sensitive_names_.push_back(*std::move(glob));
  }
}

std::optional<Value> Outside::variable(std::string_view name) const {
  Value value;
  if (const auto given = options_.variables.find(name); given != options_.variables.end()) {
    value = given->second;
  } else if (const char* inherited = std::getenv(std::string(name).c_str())) {  // NOLINT(concurrency-mt-unsafe)
    value = inherited;
  } else {
    return std::nullopt;
  }
  if (std::ranges::any_of(sensitive_names_, [&](const chart::Glob& glob) { return glob.matches(name); })) {
    return mark_sensitive(value);
  }
  return options_.guess_secrets ? chart::mark_guessed_secrets(Value::of_map({{name, value}})).child(name) : value;
}

std::string Outside::setting(std::string_view name) const {
  const Value value = reveal(variable(name).value_or(""));
  if (has_holes(value)) throw Error(ErrorCode::invalid_request, concat(name, " must be known"));
  return std::string(value.string());
}

std::vector<std::pair<std::string, std::string>> Outside::added_variables() const {
  std::vector<std::pair<std::string, std::string>> added;
  for (const auto& [name, value] : options_.variables) {
    if (!has_holes(value)) added.emplace_back(name, reveal_text(value).bytes);
  }
  return added;
}

Value Outside::output_of(remote::Program program) {
  std::vector<std::string> key{program.folder, program.input};
  for (const auto& [name, value] : program.environment) key.push_back(concat(name, '=', value));
  key.emplace_back();
  key.insert(key.end(), program.arguments.begin(), program.arguments.end());
  if (const auto found = outputs_.find(key); found != outputs_.end()) return found->second;

  std::vector<Value> inputs(key.begin(), key.end());
  for (const auto& [name, value] : options_.variables) inputs.push_back(value);
  if (std::ranges::any_of(inputs, has_holes)) {
    return NewHole::derived("exec", inputs, Kind::string).laid_out(Lines()).maybe_with_actions().value();
  }
  spend_steps(steps_per_program);
  const auto added = added_variables();
  program.environment.insert(program.environment.begin(), added.begin(), added.end());
  program.gives = "output";
  program.most_output = Budget::limits().string_bytes;
  const std::string output = remote::run_program(program, ErrorCode::template_execution);
  return outputs_[key] = Value(output).sensitive_if(holds_secret_variable(output));
}

Value Outside::remembered(std::vector<std::string> arguments, const std::function<Value()>& compute) {
  Value& result = results_[std::move(arguments)];
  if (result.is_nil()) result = compute();
  return result;
}

bool Outside::holds_secret_variable(std::string_view text) const {
  const auto is_held = [&](std::string_view name) {
    const Value value = variable(name).value_or("");
    const std::string real = reveal_text(value).bytes;
    return has_secrets(value) && !real.empty() && contains(text, real);
  };
  for (char** line = environ; line != nullptr && *line != nullptr; ++line) {
    if (is_held(split(*line, "=").front())) return true;
  }
  return std::ranges::any_of(options_.variables, [&](const auto& given) { return is_held(given.first); });
}

const std::optional<std::string>& Outside::decrypted(const std::string& path) {
  const auto found = plain_texts_.find(path);
  return (found != plain_texts_.end() ? found : plain_texts_.emplace(path, decrypt(path)).first)->second;
}

std::optional<std::string> Outside::decrypt(const std::string& path) const {
  const auto failure = [&](std::string_view why) {
    return Error(ErrorCode::file, concat("cannot be decrypted: ", why), {.file = path});
  };
  const std::string type = path.ends_with(".json") ? "json" : "yaml";
  // It gets the text itself, since it reads neither UTF-16 nor a byte order mark. Its complaints may quote the file.
  const remote::Program sops{
      .arguments = {options_.sops, "--decrypt", "--input-type", type, "--output-type", type, "/dev/stdin"},
      .environment = added_variables(),
      .input = options_.files->read_text(path),
      .gives = "secrets",
      .most_output = Budget::limits().string_bytes,
      .is_quiet = true};
  remote::Ending ending;
  try {
    ending = remote::try_program(sops, ErrorCode::file);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::file) throw;
    if (options_.unknown_secrets) return std::nullopt;
    throw failure(error.message()).advising(Remedy::unknown_secrets);
  }
  if (ending.status == 0) return std::move(ending.output);
  if (ending.status == sops_has_no_key && options_.unknown_secrets) return std::nullopt;
  if (ending.status == sops_has_no_key) throw failure("sops has no key for it").advising(Remedy::unknown_secrets);
  if (ending.status == sops_finds_tampering) throw failure("it was changed after sops encrypted it");
  throw failure(concat("sops ended with status ", ending.status, ", as for a file that is damaged or not encrypted; ",
                       "`sops --decrypt` says more"));
}

}  // namespace chartplan::helmfile
