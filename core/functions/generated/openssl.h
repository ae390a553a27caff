// Ownership and failure for OpenSSL's C interface. Nothing starts OpenSSL until a function that needs it is called.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace chartplan::functions::openssl {

template <auto release>
struct Release {
  void operator()(auto* object) const { release(object); }
};

template <typename T, auto release>
using Owned = std::unique_ptr<T, Release<release>>;

// Empties this thread's error queue, which the host program shares.
std::string take_reason();

// For calls that fail only if the system does. Throws `internal` if the result is null or not positive.
[[noreturn]] void fail_unexpectedly();
inline void check(int status) {
  if (status <= 0) fail_unexpectedly();
}
template <typename T>
T* check(T* object) {
  if (object == nullptr) fail_unexpectedly();
  return object;
}

inline const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}
inline unsigned char* buffer_of(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

// Throws `limit` for a text that OpenSSL's int cannot measure.
int length_of(std::string_view text);

}  // namespace chartplan::functions::openssl
