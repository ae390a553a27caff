// RNP, the OpenPGP library, loaded on first use as libcurl is. Only the sources of this folder include this file.
#pragma once

#include <rnp/rnp.h>
#include <rnp/rnp_err.h>

#include <functional>

namespace chartplan::remote::openpgp {

struct Librnp {
  decltype(&rnp_result_to_string) result_to_string;
  decltype(&rnp_buffer_destroy) buffer_destroy;
  decltype(&rnp_ffi_create) ffi_create;
  decltype(&rnp_ffi_destroy) ffi_destroy;
  decltype(&rnp_input_from_memory) input_from_memory;
  decltype(&rnp_input_destroy) input_destroy;
  decltype(&rnp_load_keys) load_keys;
  decltype(&rnp_import_keys) import_keys;
  decltype(&rnp_get_public_key_count) get_public_key_count;
  decltype(&rnp_op_verify_detached_create) op_verify_detached_create;
  decltype(&rnp_op_verify_execute) op_verify_execute;
  decltype(&rnp_op_verify_destroy) op_verify_destroy;
  decltype(&rnp_op_verify_get_signature_count) op_verify_get_signature_count;
  decltype(&rnp_op_verify_get_signature_at) op_verify_get_signature_at;
  decltype(&rnp_op_verify_signature_get_status) op_verify_signature_get_status;
  decltype(&rnp_op_verify_signature_get_handle) op_verify_signature_get_handle;
  decltype(&rnp_signature_get_keyid) signature_get_keyid;
  decltype(&rnp_signature_handle_destroy) signature_handle_destroy;
  decltype(&rnp_op_verify_signature_get_key) op_verify_signature_get_key;
  decltype(&rnp_locate_key) locate_key;
  decltype(&rnp_key_handle_destroy) key_handle_destroy;
  decltype(&rnp_key_get_fprint) key_get_fprint;
  decltype(&rnp_key_get_primary_fprint) key_get_primary_fprint;
  decltype(&rnp_key_get_primary_uid) key_get_primary_uid;
  decltype(&rnp_key_is_sub) key_is_sub;
  decltype(&rnp_key_is_revoked) key_is_revoked;
  decltype(&rnp_key_is_expired) key_is_expired;
  decltype(&rnp_key_is_valid) key_is_valid;
  decltype(&rnp_key_allows_usage) key_allows_usage;
};

// Throws `provenance` if it is not installed.
const Librnp& librnp();

// Debian's build reports each fault on standard error too, and has no switch for that. This does the work where that
// leads nowhere, without touching the host's. The work must leave no file open.
void quietly(const std::function<void()>& work);

}  // namespace chartplan::remote::openpgp
