// SHA-256, for checksums, fingerprints and the identity of charts.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct SHA256state_st;

namespace chartplan {

class Sha256 {
 public:
  Sha256();
  Sha256(const Sha256&) = delete;
  Sha256& operator=(const Sha256&) = delete;
  ~Sha256();

  void add(std::string_view bytes);
  // Adds the length too, so that different sequences of fields give different digests.
  void add_field(std::string_view bytes);
  std::string finish_hex();

 private:
  std::unique_ptr<SHA256state_st> state_;
};

std::string sha256_hex(std::string_view bytes);

}  // namespace chartplan
