#include "core/remote/openpgp/keyring.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/text_file.h"
#include "core/base/utf8.h"
#include "core/remote/openpgp/librnp.h"

namespace chartplan::remote::openpgp {
namespace {

template <typename Object>
using Owned = std::unique_ptr<Object, rnp_result_t (*)(Object*)>;
using Key = Owned<rnp_key_handle_st>;

void check_rnp(rnp_result_t result) {
  if (result != RNP_SUCCESS)
    throw Error(ErrorCode::provenance, concat("librnp failed: ", librnp().result_to_string(result)));
}

// RNP gives each answer through a function's last parameter.
template <typename Answer, typename Function, typename... Arguments>
Answer ask(Function function, Arguments... arguments) {
  Answer answer{};
  check_rnp(function(arguments..., &answer));
  return answer;
}

std::string take_text(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owned(text, librnp().buffer_destroy);
  return owned ? text : "";
}

// The bytes must outlive it.
Owned<rnp_input_st> input_of(std::string_view bytes) {
  rnp_input_t input = nullptr;
  check_rnp(
      librnp().input_from_memory(&input, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), false));
  return {input, librnp().input_destroy};
}

bool import_keys(rnp_ffi_t keys, std::string_view bytes) {
  const Librnp& rnp = librnp();
  if (bytes.empty()) return false;
  const auto input = input_of(bytes);
  const bool is_keybox = bytes.size() > 12 && bytes.substr(8, 4) == "KBXf";
  const rnp_result_t result =
      is_keybox ? rnp.load_keys(keys, "KBX", input.get(), RNP_LOAD_SAVE_PUBLIC_KEYS)
                : rnp.import_keys(keys, input.get(), RNP_LOAD_SAVE_PUBLIC_KEYS | RNP_LOAD_SAVE_PERMISSIVE, nullptr);
  return result == RNP_SUCCESS && ask<std::size_t>(rnp.get_public_key_count, keys) > 0;
}

// Empty if it has none that can be shown.
std::string user_of(const Key& key) {
  char* text = nullptr;
  if (librnp().key_get_primary_uid(key.get(), &text) != RNP_SUCCESS) return "";
  std::string name = take_text(text);
  return utf8::is_valid(name) ? name : "";
}

// Empty if there is none.
std::string_view fault_of_key(const Key& key) {
  const Librnp& rnp = librnp();
  if (ask<bool>(rnp.key_is_revoked, key.get())) return "is revoked";
  if (ask<bool>(rnp.key_is_expired, key.get())) return "has expired";
  return ask<bool>(rnp.key_is_valid, key.get()) ? "" : "has no valid signature of its own";
}

// The library has judged the signature by the day on which it was made, which whoever holds the key can choose.
Signer check_signer(rnp_ffi_t keys, const Key& key, rnp_result_t status) {
  const Librnp& rnp = librnp();
  const std::string fingerprint = take_text(
      ask<char*>(ask<bool>(rnp.key_is_sub, key.get()) ? rnp.key_get_primary_fprint : rnp.key_get_fprint, key.get()));
  const Key primary(ask<rnp_key_handle_t>(rnp.locate_key, keys, "fingerprint", fingerprint.c_str()),
                    rnp.key_handle_destroy);
  const auto refuse_key = [&](std::string_view fault) {
    if (!fault.empty())
      throw Error(ErrorCode::provenance, concat("the key that signed it, ", fingerprint, ", ", fault));
  };
  refuse_key(fault_of_key(primary));
  refuse_key(fault_of_key(key));
  if (!ask<bool>(rnp.key_allows_usage, key.get(), "sign")) refuse_key("is not meant for signing");
  if (status == RNP_ERROR_SIGNATURE_EXPIRED) {
    throw Error(ErrorCode::provenance, "its signature has expired, or is dated in the future");
  }
  if (status != RNP_SUCCESS) {
    throw Error(
        ErrorCode::provenance,
        "its signature is not valid: the provenance file was changed after it was signed, or its hash is too weak");
  }
  return {user_of(primary), fingerprint};
}

std::string key_id_of(rnp_op_verify_signature_t signature) {
  const Librnp& rnp = librnp();
  const Owned<rnp_signature_handle_st> handle(
      ask<rnp_signature_handle_t>(rnp.op_verify_signature_get_handle, signature), rnp.signature_handle_destroy);
  return take_text(ask<char*>(rnp.signature_get_keyid, handle.get()));
}

Signer find_signer(const Cleartext& message, rnp_ffi_t keys, const std::string& keyring) {
  const Librnp& rnp = librnp();
  const auto unreadable = [] { return Error(ErrorCode::provenance, "its signature cannot be read"); };
  if (message.text.empty() || message.signature.empty()) throw unreadable();
  const auto text = input_of(message.text);
  const auto packets = input_of(message.signature);
  rnp_op_verify_t made = nullptr;
  check_rnp(rnp.op_verify_detached_create(&made, keys, text.get(), packets.get()));
  const Owned<rnp_op_verify_st> verification(made, rnp.op_verify_destroy);
  rnp.op_verify_execute(made);  // each signature has a status of its own

  // As in Helm, the first signature by a key of the keyring decides.
  std::vector<std::string> strangers;
  for (std::size_t i = 0; i < ask<std::size_t>(rnp.op_verify_get_signature_count, made); ++i) {
    auto* const signature = ask<rnp_op_verify_signature_t>(rnp.op_verify_get_signature_at, made, i);
    const rnp_result_t status = rnp.op_verify_signature_get_status(signature);
    if (status == RNP_ERROR_KEY_NOT_FOUND) {
      strangers.push_back(key_id_of(signature));
    } else if (rnp_key_handle_t key = nullptr;
               rnp.op_verify_signature_get_key(signature, &key) == RNP_SUCCESS && key != nullptr) {
      return check_signer(keys, Key(key, rnp.key_handle_destroy), status);
    }
  }
  if (strangers.empty()) throw unreadable();
  throw Error(ErrorCode::provenance,
              concat("it is signed by the key ", strangers.front(), ", which is not in the keyring ", keyring));
}

}  // namespace

Keyring::Keyring(std::string_view bytes, std::string name) : name_(std::move(name)) {
  const Librnp& rnp = librnp();
  rnp_ffi_t keys = nullptr;
  check_rnp(rnp.ffi_create(&keys, "GPG", "GPG"));
  keys_.reset(keys, rnp.ffi_destroy);
  // An armored file is text, which an editor may have given a byte order mark. No other form starts as such a mark
  // does.
  const std::string decoded = decode_text(bytes, ErrorCode::provenance, name_);
  bool has_keys = false;
  quietly([&] { has_keys = import_keys(keys, decoded); });
  if (!has_keys) {
    throw Error(ErrorCode::provenance, "the keyring holds no OpenPGP key that can be read; `gpg --export` writes one",
                {.file = name_});
  }
}

Signer Keyring::signer_of(const Cleartext& message) const {
  Signer signer;
  quietly([&] { signer = find_signer(message, keys_.get(), name_); });
  return signer;
}

}  // namespace chartplan::remote::openpgp
