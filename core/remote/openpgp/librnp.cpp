#include "core/remote/openpgp/librnp.h"

#include <fcntl.h>
#include <linux/close_range.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <future>

#include "core/remote/shared_library.h"

namespace chartplan::remote::openpgp {
namespace {

Librnp load_librnp() {
  const SharedLibrary library("librnp.so.0", ErrorCode::provenance, "verifying a chart needs librnp 0.16 or later");
  return {
      .result_to_string = library.find("rnp_result_to_string"),
      .buffer_destroy = library.find("rnp_buffer_destroy"),
      .ffi_create = library.find("rnp_ffi_create"),
      .ffi_destroy = library.find("rnp_ffi_destroy"),
      .input_from_memory = library.find("rnp_input_from_memory"),
      .input_destroy = library.find("rnp_input_destroy"),
      .load_keys = library.find("rnp_load_keys"),
      .import_keys = library.find("rnp_import_keys"),
      .get_public_key_count = library.find("rnp_get_public_key_count"),
      .op_verify_detached_create = library.find("rnp_op_verify_detached_create"),
      .op_verify_execute = library.find("rnp_op_verify_execute"),
      .op_verify_destroy = library.find("rnp_op_verify_destroy"),
      .op_verify_get_signature_count = library.find("rnp_op_verify_get_signature_count"),
      .op_verify_get_signature_at = library.find("rnp_op_verify_get_signature_at"),
      .op_verify_signature_get_status = library.find("rnp_op_verify_signature_get_status"),
      .op_verify_signature_get_handle = library.find("rnp_op_verify_signature_get_handle"),
      .signature_get_keyid = library.find("rnp_signature_get_keyid"),
      .signature_handle_destroy = library.find("rnp_signature_handle_destroy"),
      .op_verify_signature_get_key = library.find("rnp_op_verify_signature_get_key"),
      .locate_key = library.find("rnp_locate_key"),
      .key_handle_destroy = library.find("rnp_key_handle_destroy"),
      .key_get_fprint = library.find("rnp_key_get_fprint"),
      .key_get_primary_fprint = library.find("rnp_key_get_primary_fprint"),
      .key_get_primary_uid = library.find("rnp_key_get_primary_uid"),
      .key_is_sub = library.find("rnp_key_is_sub"),
      .key_is_revoked = library.find("rnp_key_is_revoked"),
      .key_is_expired = library.find("rnp_key_is_expired"),
      .key_is_valid = library.find("rnp_key_is_valid"),
      .key_allows_usage = library.find("rnp_key_allows_usage"),
  };
}

}  // namespace

const Librnp& librnp() {
  static const Librnp loaded = load_librnp();
  return loaded;
}

void quietly(const std::function<void()>& work) {
  std::async(std::launch::async, [&work] {
    // The thread gets a table of descriptors of its own, which ends with it.
    if (syscall(SYS_close_range, STDERR_FILENO, STDERR_FILENO, CLOSE_RANGE_UNSHARE) == 0) {
      dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    }
    work();
  }).get();
}

}  // namespace chartplan::remote::openpgp
