#include "cli/helm_diff/display.h"

#include <re2/re2.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "cli/helm_diff/listings.h"
#include "cli/supported.h"
#include "cli/system/environment.h"
#include "cli/system/terminal.h"

namespace chartplan::cli::helm_diff {
namespace {

std::vector<std::string> formats() {
  return {"diff", "dyff", "simple", "json", "template", "structured", "plan", "markdown", "html"};
}

std::optional<int> integer_in(const std::string& text) {
  int number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

void take_content_out(Json& change) {
  for (const char* side : {"before", "after"}) change[side] = nullptr;
  for (const char* list : {"fields", "drift", "side_effects", "unknown", "sensitive", "before_sensitive"})
    change[list] = Json::array();
  for (const char* map : {"waits_for", "pieces", "before_pieces"}) change[map] = Json::object();
  change[suppressed] = true;
}

void print_notices(const Json& plan) {
  for (const char* list : {"blockers", "warnings"}) {
    for (const Json& notice : plan.at(list)) print_warning(notice.at("message").get<std::string>());
  }
}

}  // namespace

void Display::add_to(Flags& flags) {
  exit_.add_to(flags);
  flags.withdraw({"--output", "--detail", "--color"});
  flags.add_choice("--output", formats(), "diff, the default, and dyff are chartplan's report, and plan is its JSON",
                   format_);
  flags.add_choice("--detail", choices_of("format", "detail"), "How much of the report to print", detail_);
  flags.add("-C,--context", "NUMBER", "Below 0, the same as --detail full", [this](const std::string& number) {
    context_ = integer_in(number);
    if (!context_) throw Failure("must be a whole number");
  });
  flags.add_optional("--color", "Colour the report even off a terminal",
                     [this](const std::string& value) { colour_ = parse_boolean(value); });
  flags.add("--no-color", "Do not colour it", no_colour_);
  flags.add("--include-tests", "Compare the test hooks too", includes_tests_);
  flags.add("--suppress", "KIND", "Name objects of that kind, and show nothing of them", suppressed_kinds_);
  flags.add_optional("-q,--suppress-secrets", "The same for Secrets", [this](const std::string& value) {
    if (parse_boolean(value)) suppressed_kinds_.emplace_back("Secret");
  });
  flags.add("--suppress-output-line-regex", "PATTERN", "Leave out the lines of objects that match",
            [this](const std::string& pattern) {
              suppressed_lines_.push_back(std::make_shared<const RE2>(pattern, RE2::Quiet));
              if (!suppressed_lines_.back()->ok()) throw Failure("must be a regular expression in Go's syntax");
            });
  flags.add("--show-secrets,--show-secrets-decoded", "Gives a warning: a plan never shows a secret", wants_secrets_);

  flags.group("Accepted for helm-diff's sake, and always on");
  flags.add_optional("--normalize-manifests", "Objects are compared, and not their text", parse_boolean);
  flags.add_optional("--strip-trailing-cr", "So the line ends of a template make no difference", parse_boolean);
  flags.add("-D,--find-renames", "NUMBER", "A renamed object is listed among the risks", [](const std::string&) {});
}

std::string Display::chosen_format() const {
  std::string format = format_.empty() ? environment_variable("HELM_DIFF_OUTPUT") : format_;
  if (format.empty()) return "diff";
  if (std::ranges::count(formats(), format) == 0) throw Failure("HELM_DIFF_OUTPUT is none of the choices of --output");
  if (format == "template" && !environment_variable("HELM_DIFF_TPL").empty())
    throw Failure("HELM_DIFF_TPL is not supported; --output json has all that its template would be given");
  return format;
}

// Only in full do the lines of an object read like its YAML, for which a pattern was written.
std::string Display::chosen_detail() const {
  if (!detail_.empty()) return detail_;
  const std::optional<int> context = context_ ? context_ : integer_in(environment_variable("HELM_DIFF_OUTPUT_CONTEXT"));
  return context.value_or(0) < 0 || !suppressed_lines_.empty() ? "full" : "normal";
}

bool Display::is_coloured() const {
  if (no_colour_) return false;
  if (colour_) return *colour_;
  try {
    return parse_boolean(environment_variable("HELM_DIFF_COLOR"));
  } catch (const Failure&) {
    return terminal_wants_colour();
  }
}

Json Display::without_suppressed(Json plan) const {
  bool hides_a_change = !suppressed_lines_.empty();
  for (const char* list : {"changes", "hooks", "crds"}) {
    for (Json& change : plan.at(list)) {
      if (std::ranges::none_of(suppressed_kinds_, [&](const std::string& kind) { return change.at("kind") == kind; }))
        continue;
      hides_a_change = hides_a_change || change.at("action") != "no-op";
      take_content_out(change);
    }
  }
  if (hides_a_change) plan.erase("values");  // they would tell what went into it
  return plan;
}

std::string Display::without_suppressed_lines(std::string_view report) const {
  if (suppressed_lines_.empty()) return std::string(report);
  const RE2 colours("\x1b\\[[0-9;]*m");
  const RE2 line_of_an_object(" {6}[-+~! ] (.*?)(?:  # .*)?");
  std::string kept;
  for (const std::string& line : split_at('\n', report)) {
    std::string plain = line;
    RE2::GlobalReplace(&plain, colours, "");
    std::string text;
    const auto matches = [&](const auto& pattern) { return RE2::PartialMatch(text, *pattern); };
    if (RE2::FullMatch(plain, line_of_an_object, &text) && std::ranges::any_of(suppressed_lines_, matches)) continue;
    kept.append(line).append("\n");
  }
  kept.pop_back();
  return kept;
}

std::string Display::report_of(const Library& library, const Json& plan, const std::string& format) const {
  const Json options{{"format", format}, {"detail", chosen_detail()}, {"color", is_coloured()}, {"page", true}};
  return std::string(library.format(plan.dump().c_str(), options).output());
}

int Display::show(const Library& library, const Result& result) const {
  const std::string format = chosen_format();
  const bool is_text = format == "diff" || format == "dyff";
  if (!is_text && format != "simple" && format != "json" && format != "template" && !suppressed_lines_.empty())
    throw Failure("--suppress-output-line-regex does not go with --output " + format);
  if (wants_secrets_) print_warning("secrets stay masked: a plan never shows one");

  const Json plan = without_suppressed(Json::parse(result.json()));
  if (format == "plan") {
    print(plan.dump() + "\n");
  } else if (format == "markdown" || format == "html") {
    print(report_of(library, plan, format));
  } else if (is_text && result.has_changes()) {
    print(without_suppressed_lines(report_of(library, plan, "text")));
  } else {
    // Scripts take an empty output for "no changes", and a listing has no place for these.
    print_notices(plan);
    if (format == "simple") print(simple_listing(plan));
    if (format == "json" || format == "template") print(json_listing(plan));
    if (format == "structured") print(structured_listing(plan));
  }
  return exit_.exit_status(library, result.json(), result.has_changes());
}

}  // namespace chartplan::cli::helm_diff
