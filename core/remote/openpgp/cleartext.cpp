#include "core/remote/openpgp/cleartext.h"

#include <vector>

#include "core/base/encoding.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::remote::openpgp {
namespace {

// Takes the lines before `end`, and that line. Space at the end of a line is no part of it.
std::optional<std::vector<std::string_view>> take_lines_until(std::string_view& file, std::string_view end) {
  std::vector<std::string_view> lines;
  while (!file.empty()) {
    std::string_view line = take_bytes(file, file.find('\n'));
    take_prefix(file, "\n");
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (line == end) return lines;
    lines.push_back(line);
  }
  return std::nullopt;
}

// The lines between the headers, which an empty line ends, and `end`.
std::optional<std::vector<std::string_view>> take_body(std::string_view& file, std::string_view end) {
  return take_lines_until(file, "") ? take_lines_until(file, end) : std::nullopt;
}

}  // namespace

std::optional<Cleartext> read_cleartext(std::string_view file) {
  if (!take_lines_until(file, "-----BEGIN PGP SIGNED MESSAGE-----")) return std::nullopt;
  auto text = take_body(file, "-----BEGIN PGP SIGNATURE-----");
  auto armor = take_body(file, "-----END PGP SIGNATURE-----");
  if (!text || !armor) return std::nullopt;
  for (std::string_view& line : *text) take_prefix(line, "- ");
  if (!armor->empty() && armor->back().starts_with('=') && armor->back().size() == 5) armor->pop_back();  // a checksum
  std::optional<std::string> signature = from_base64(join(*armor, ""));
  if (!signature) return std::nullopt;
  return Cleartext{join(*text, "\r\n"), std::move(*signature)};
}

}  // namespace chartplan::remote::openpgp
