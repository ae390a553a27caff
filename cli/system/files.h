// The files that a user names. Each failure says which file, and the system's reason.
#pragma once

#include <string>
#include <string_view>

namespace chartplan::cli {

// An open file, closed at the end of its scope.
class Descriptor {
 public:
  // Takes what open() or the like returned, and throws for a failure. `name` is for errors.
  Descriptor(int number, std::string name);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int number() const { return number_; }
  const std::string& name() const { return name_; }

 private:
  int number_;
  std::string name_;
};

// Throws "SUBJECT: the reason in errno".
[[noreturn]] void fail_with_errno(std::string_view subject);

std::string read_all(int descriptor, std::string_view name);
void write_all(int descriptor, std::string_view bytes, std::string_view name);

// "-" is standard input, which can be named only once. Pipes work too.
std::string read_input(const std::string& path);
// From now on, a path that is read again gives the same bytes, though it be a pipe.
void remember_inputs();
std::string input_name(const std::string& path);

// Creates the folders on the way.
void write_file(const std::string& path, std::string_view bytes);

// Only the owner can read the file, and it is replaced whole or not at all.
void write_secret_file(const std::string& path, std::string_view bytes);

}  // namespace chartplan::cli
