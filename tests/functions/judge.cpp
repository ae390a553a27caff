#include "tests/functions/judge.h"

#include <optional>
#include <stdexcept>

#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/print.h"
#include "core/yaml/yaml.h"
#include "tests/support/evaluate.h"
#include "tests/support/helm.h"

namespace chartplan::testing {
namespace {

using Verdicts = std::vector<std::optional<Verdict>>;

const std::string& dot_document() {
  static const std::string document = read_file("tests/functions/dot.yaml");
  return document;
}

// `tpl` keeps one template's definitions from the next.
std::string action_running(const std::string& text) {
  static const std::string dot = to_base64(yaml::write_json(yaml::read(dot_document())));
  return concat("{{ tpl (b64dec `", to_base64(text), "`) (b64dec `", dot, "` | fromJson) | b64enc }}");
}

std::string_view after_last(std::string_view marker, std::string_view text) {
  const std::size_t at = text.rfind(marker);
  return at == std::string_view::npos ? "" : text.substr(at + marker.size());
}

std::string after_first(std::string_view marker, std::string_view text) {
  const std::size_t at = text.find(marker);
  if (at == std::string_view::npos) throw std::runtime_error(concat("Helm's output lacks '", marker, "': ", text));
  return std::string(text.substr(at + marker.size()));
}

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

Verdict failure_in(std::string_view report) {
  if (contains(report, "execution error at (")) return {true, first_line(after_first("): ", report))};
  const std::string_view call = after_last("error calling ", report);
  return {true, call.empty() || call.starts_with("tpl: ") ? "" : first_line(after_first(": ", call))};
}

// A render stops at its first error, but `helm lint` goes on to the next chart, so each template gets a chart.
void find_failures(const std::vector<std::string>& texts, const HelmVersion& helm, Verdicts& verdicts) {
  const Scratch home;
  std::vector<std::string> arguments{"lint", "--quiet"};
  for (std::size_t i = 0; i < texts.size(); ++i) {
    home.write(concat(i, "/Chart.yaml"), "apiVersion: v2\nname: demo\nversion: 1.0.0\n");
    home.write(concat(i, "/templates/NOTES.txt"), action_running(texts[i]));
    arguments.push_back(concat(i));
  }
  Command command = helm_command(helm, home, arguments);
  command.directory = home.path();
  const Outcome lint = run(command);
  if (lint.status > 1) throw std::runtime_error(concat("helm lint ended abnormally: ", lint.err.substr(0, 2000)));
  for (const std::string_view report : split(lint.out, "==> Linting ")) {
    if (contains(report, "[ERROR]")) verdicts.at(std::stoul(std::string(report))) = failure_in(report);
  }
}

// Returns false if it met a failure instead, which happens because `helm lint` lets `fail` and `required` pass.
bool find_outputs(const std::vector<std::string>& texts, const HelmVersion& helm, Verdicts& verdicts) {
  std::string lines;
  for (std::size_t i = 0; i < texts.size(); ++i) append(lines, "#=", verdicts[i] ? "" : action_running(texts[i]), '\n');
  const Outcome render = helm_template(helm, {{"templates/all.yaml", lines + "kind: Cases\n"}});
  if (render.status != 0) {
    verdicts.at(std::stoul(after_first("all.yaml:", render.err)) - 1) = failure_in(render.err);
    return false;
  }
  auto verdict = verdicts.begin();
  for (std::string_view line : split(render.out, "\n")) {
    if (!take_prefix(line, "#=")) continue;
    if (!*verdict) *verdict = {false, from_base64(line).value()};
    ++verdict;
  }
  return true;
}

}  // namespace

std::string Verdict::shown() const {
  if (failed) return text.empty() ? "error" : concat("error: ", text);
  const Value output = text;
  return print_formatted("%#q", {&output, 1});
}

Verdict our_verdict(const std::string& text, const HelmVersion& helm, Dot kind) {
  static const Value dot = yaml::read(dot_document());
  try {
    return {false, display(reveal(evaluate_marked(text, kind == Dot::secret ? mark_sensitive(dot) : dot, helm)))};
  } catch (const Error& error) {
    if (error.code() == ErrorCode::internal) throw;
    return {true, error.message()};
  }
}

std::vector<Verdict> helm_verdicts(const std::vector<std::string>& texts, const HelmVersion& helm) {
  constexpr std::ptrdiff_t batch_size = 2000;  // keeps the chart's one file under Helm's size limit
  std::vector<Verdict> all;
  for (auto next = texts.begin(); next != texts.end();) {
    const std::vector batch(next, next + std::min(batch_size, texts.end() - next));
    next += std::ssize(batch);
    Verdicts verdicts(batch.size());
    find_failures(batch, helm, verdicts);
    while (!find_outputs(batch, helm, verdicts)) continue;
    for (const auto& verdict : verdicts) all.push_back(verdict.value());
  }
  return all;
}

}  // namespace chartplan::testing
