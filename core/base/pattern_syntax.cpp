#include "core/base/pattern_syntax.h"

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
    " other=C control=Cc cntrl=Cc format=Cf surrogate=Cs privateuse=Co ";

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
  } else if (!loose.empty() && is_alpha(loose[0]) && !contains(name, "_")) {
    name = concat(static_cast<char>(loose[0] - 'a' + 'A'), loose.substr(1));
  }
  return concat(is_negated ? "\\P{" : "\\p{", name, close);
}

std::string take_regex_escape(std::string_view& rest, bool in_class) {
  if (take_prefix(rest, "\\p{")) return take_property(rest, false, in_class);
  if (take_prefix(rest, "\\P{")) return take_property(rest, true, in_class);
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
