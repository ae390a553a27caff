#include "cli/system/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <optional>
#include <system_error>
#include <utility>

#include "cli/command.h"
#include "cli/system/interrupt.h"

namespace chartplan::cli {
namespace {

constexpr std::size_t largest_input = 256U << 20U;  // ends the reading of an endless file

std::optional<std::map<std::string, std::string>> remembered_inputs;  // by path

std::string read_anew(const std::string& path) {
  if (path != "-") return read_all(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC), path).number(), path);
  static bool was_read = false;
  if (std::exchange(was_read, true)) throw Failure("standard input can be read only once, but \"-\" is given twice");
  return read_all(STDIN_FILENO, input_name(path));
}

}  // namespace

Descriptor::Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {
  if (number_ < 0) fail_with_errno(name_);
}

Descriptor::~Descriptor() { close(number_); }

void fail_with_errno(std::string_view subject) {
  const int reason = errno;
  check_interrupted();
  throw Failure(std::string(subject) + ": " + std::generic_category().message(reason));
}

std::string read_all(int descriptor, std::string_view name) {
  std::string bytes;
  std::array<char, 65536> block;
  while (true) {
    const ssize_t size = read(descriptor, block.data(), block.size());
    if (size < 0) fail_with_errno(name);
    if (size == 0) return bytes;
    bytes.append(block.data(), size);
    if (bytes.size() > largest_input) throw Failure(std::string(name) + ": is larger than 256 MiB");
  }
}

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  // A pipe that takes a whole plan spares this process and its reader a dozen turns. For other files this only fails.
  constexpr std::size_t usual_pipe_bytes = 64U << 10U;
  if (bytes.size() > usual_pipe_bytes) fcntl(descriptor, F_SETPIPE_SZ, 16 * usual_pipe_bytes);
  while (!bytes.empty()) {
    const ssize_t size = write(descriptor, bytes.data(), bytes.size());
    if (size < 0) fail_with_errno(name);
    bytes.remove_prefix(size);
  }
}

void remember_inputs() { remembered_inputs.emplace(); }

std::string read_input(const std::string& path) {
  if (!remembered_inputs) return read_anew(path);
  const auto found = remembered_inputs->find(path);
  return found != remembered_inputs->end() ? found->second
                                           : remembered_inputs->emplace(path, read_anew(path)).first->second;
}

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

void write_file(const std::string& path, std::string_view bytes) {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  std::filesystem::create_directories(folder, error);
  if (error) throw Failure(folder.string() + ": " + error.message());
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), path);
  write_all(file.number(), bytes, path);
}

void write_secret_file(const std::string& path, std::string_view bytes) {
  // Renaming over a link, a pipe or a device would replace it and not what it leads to.
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  if (std::filesystem::is_other(status)) {
    write_all(Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC), path).number(), bytes, path);
    return;
  }
  const std::string target = exists(status) ? std::filesystem::canonical(path).string() : path;

  std::string draft = target + ".XXXXXX";
  const Descriptor file(mkostemp(draft.data(), O_CLOEXEC), path);
  try {
    write_all(file.number(), bytes, path);
    if (fsync(file.number()) != 0 || std::rename(draft.c_str(), target.c_str()) != 0) fail_with_errno(path);
  } catch (const Failure&) {
    unlink(draft.c_str());
    throw;
  }
}

}  // namespace chartplan::cli
