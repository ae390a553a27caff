#include "core/base/file.h"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan {

std::string read_file(const std::string& path) {
  const auto failure = [&] {
    check_cancelled();  // the signal that cancels a call may also have ended its wait for a pipe
    return Error(ErrorCode::file, concat("cannot be read: ", std::generic_category().message(errno)), {.file = path});
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) throw failure();
  std::setvbuf(file.get(), nullptr, _IONBF, 0);  // a buffer would cost an allocation and a system call
  std::string content;
  std::array<char, 32768> block;
  while (std::feof(file.get()) == 0) {
    content.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw failure();
    if (content.size() > Budget::limits().archive_bytes) {
      throw Error(ErrorCode::limit, "the file is larger than the limit `archive_bytes`", {.file = path});
    }
  }
  return content;
}

bool read_exactly(const std::string& path, std::span<char> content) {
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  char beyond = 0;
  const std::array<iovec, 2> places{{{content.data(), content.size()}, {&beyond, 1}}};
  const ssize_t size = ::readv(file, places.data(), places.size());
  ::close(file);
  return size == std::ssize(content);
}

}  // namespace chartplan
