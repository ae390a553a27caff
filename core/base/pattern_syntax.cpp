#include "core/base/pattern_syntax.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

// Unicode's long names of the general categories, each with its short one.
constexpr std::string_view category_names =
    " letter=L uppercaseletter=Lu lowercaseletter=Ll titlecaseletter=Lt modifierletter=Lm otherletter=Lo"
    " mark=M combiningmark=M nonspacingmark=Mn spacingmark=Mc enclosingmark=Me"
    " number=N decimalnumber=Nd digit=Nd letternumber=Nl othernumber=No"
    " punctuation=P punct=P connectorpunctuation=Pc dashpunctuation=Pd openpunctuation=Ps closepunctuation=Pe"
    " initialpunctuation=Pi finalpunctuation=Pf otherpunctuation=Po"
    " symbol=S mathsymbol=Sm currencysymbol=Sc modifiersymbol=Sk othersymbol=So"
    " separator=Z spaceseparator=Zs lineseparator=Zl paragraphseparator=Zp"
    " other=C control=Cc cntrl=Cc format=Cf surrogate=Cs privateuse=Co unassigned=Cn casedletter=Lc ";

constexpr utf8proc_int32_t last_code_point = 0x10FFFF;

struct CategoryRun {
  utf8proc_int32_t last;
  utf8proc_category_t category;
};

const std::vector<CategoryRun>& category_runs() {
  static const std::vector<CategoryRun> runs = [] {
    std::vector<CategoryRun> found;
    for (utf8proc_int32_t code = 0; code <= last_code_point; ++code) {
      const utf8proc_category_t category = utf8proc_category(code);
      if (found.empty() || found.back().category != category) found.push_back({code, category});
      found.back().last = code;
    }
    return found;
  }();
  return runs;
}

// The categories in a class that RE2 lacks, or has without what is unassigned. Empty for any other.
std::vector<utf8proc_category_t> categories_beyond_re2(std::string_view name) {
  if (name == "Cn") return {UTF8PROC_CATEGORY_CN};
  if (name == "Lc") return {UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LL, UTF8PROC_CATEGORY_LT};
  if (name != "C") return {};
  return {UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_CF, UTF8PROC_CATEGORY_CS, UTF8PROC_CATEGORY_CO, UTF8PROC_CATEGORY_CN};
}

std::string spelled_code_point(utf8proc_int32_t code) {
  std::array<char, 8> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
  return concat("\\x{", std::string_view(digits.data(), end), '}');
}

// What goes between the brackets of a class.
std::string ranges_of(const std::vector<utf8proc_category_t>& categories, bool is_negated) {
  spend_steps(4 * category_runs().size());
  std::string ranges;
  utf8proc_int32_t first = 0;
  for (const auto& [last, category] : category_runs()) {
    if ((std::ranges::count(categories, category) > 0) != is_negated)
      append(ranges, spelled_code_point(first), '-', spelled_code_point(last));
    first = last + 1;
  }
  return ranges;
}

// From just after "\p{" or "\P{". Go minds neither case nor separators in the name.
std::string take_property(std::string_view& rest, bool is_negated, bool in_class) {
  if (take_prefix(rest, "^")) is_negated = !is_negated;
  std::string name(take_while(rest, [](char c) { return c != '}'; }));
  const std::string_view close = take_bytes(rest, 1);
  std::string loose = ascii_lower(name);
  std::erase_if(loose, [](char c) { return c == '_' || c == '-' || c == ' '; });
  if (loose == "ascii" && !close.empty()) {
    return concat(in_class ? "[:" : "[[:", is_negated ? "^" : "", in_class ? "ascii:]" : "ascii:]]");
  }
  if (const std::size_t at = category_names.find(concat(' ', loose, '=')); at != std::string_view::npos) {
    name = split(category_names.substr(at + loose.size() + 2), " ")[0];
  } else if (!loose.empty() && is_alpha(loose[0])) {  // as in Go, that loses a script such as Old_Italic
    name = concat(static_cast<char>(loose[0] - 'a' + 'A'), loose.substr(1));
  }
  const bool is_assigned = loose == "assigned";
  if (const auto categories = categories_beyond_re2(is_assigned ? "Cn" : name); !categories.empty() && !close.empty()) {
    const std::string ranges = ranges_of(categories, is_negated != is_assigned);
    return in_class ? ranges : concat('[', ranges, ']');
  }
  return concat(is_negated ? "\\P{" : "\\p{", name, close);
}

std::string take_regex_escape(std::string_view& rest, bool in_class) {
  if (take_prefix(rest, "\\p{")) return take_property(rest, false, in_class);
  if (take_prefix(rest, "\\P{")) return take_property(rest, true, in_class);
  if (rest.starts_with("\\pC") || rest.starts_with("\\PC")) {
    std::string_view braced = "C}";
    return take_property(braced, take_bytes(rest, 3)[1] == 'P', in_class);
  }
  if (take_prefix(rest, "\\C")) return "\\c";
  return std::string(take_bytes(rest, rest.starts_with("\\Q") ? rest.find("\\E") : 2));
}

// From the opening bracket. A closing one that comes first is a member.
std::string take_regex_class(std::string_view& rest) {
  std::string out(take_bytes(rest, rest.starts_with("[^") ? 2 : 1));
  if (take_prefix(rest, "]")) out += ']';
  while (!rest.empty() && rest[0] != ']') {
    constexpr std::size_t longest_named_class = 11;  // [:^xdigit:]
    const std::size_t end = rest.starts_with("[:") ? rest.substr(0, longest_named_class).find(":]", 2) : rest.npos;
    out += rest[0] == '\\' ? take_regex_escape(rest, true) : take_bytes(rest, end == rest.npos ? 1 : end + 2);
  }
  return out;
}

}  // namespace

std::string in_re2_syntax(std::string_view expression) {
  std::string out;
  while (!expression.empty()) {
    if (expression[0] == '\\') {
      out += take_regex_escape(expression, false);
    } else if (expression[0] == '[') {
      out += take_regex_class(expression);
    } else {
      out += take_prefix(expression, "(?<") ? "(?P<" : take_bytes(expression, 1);
    }
  }
  return out;
}

}  // namespace chartplan
