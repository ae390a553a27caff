#include "core/base/text_file.h"

#include <iconv.h>

#include <cstdint>
#include <memory>

#include "core/base/scan.h"

namespace chartplan {

std::string decode_text(std::string_view bytes, ErrorCode fault, const std::string& name) {
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) {
    take_prefix(bytes, "\uFEFF");
    return std::string(bytes);
  }
  iconv_t opened = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw Error(fault, "is in UTF-16, which this system's iconv cannot read; save it as UTF-8", {.file = name});
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = const_cast<char*>(bytes.data());  // NOLINT(*-const-cast): iconv only reads it
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t unused = text.size();
  iconv(opened, &in, &unread, &out, &unused);
  if (unread > 0) throw Error(fault, "starts as UTF-16, but is cut short or damaged; save it as UTF-8", {.file = name});
  text.resize(text.size() - unused);
  return text;
}

}  // namespace chartplan
