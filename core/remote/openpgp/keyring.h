// The public keys that a user trusts, and whether one of them made a signature. Every fault is thrown as `provenance`.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/remote/openpgp/cleartext.h"

struct rnp_ffi_st;

namespace chartplan::remote::openpgp {

// Of the primary key, even if a subkey signed.
struct Signer {
  std::string name;  // such as "Publisher <publisher@example.com>"
  std::string fingerprint;
};

class Keyring {
 public:
  // What `gpg --export` writes, with or without --armor, or a pubring.kbx. `name` stands for it in errors.
  Keyring(std::string_view bytes, std::string name);

  // The key must be meant for signing, and be neither revoked nor expired today.
  Signer signer_of(const Cleartext& message) const;

 private:
  std::shared_ptr<rnp_ffi_st> keys_;
  std::string name_;
};

}  // namespace chartplan::remote::openpgp
