#include "core/remote/charts/provenance.h"

#include <unistd.h>

#include <optional>

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/remedy.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/text_file.h"
#include "core/remote/charts/digests.h"
#include "core/remote/charts/fetcher.h"
#include "core/remote/environment.h"
#include "core/value/print.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote::charts {
namespace {

std::string default_keyring() {
  const std::string folder = user_folder("GNUPGHOME", ".gnupg");
  const std::string old = folder + "/pubring.gpg";
  const std::string keybox = folder + "/pubring.kbx";
  return access(old.c_str(), F_OK) != 0 && access(keybox.c_str(), F_OK) == 0 ? keybox : old;
}

openpgp::Keyring read_keyring(const std::string& path) {
  try {
    return {read_file(path), path};
  } catch (const Error& error) {
    if (error.code() != ErrorCode::file) throw;
    throw Error(ErrorCode::file, concat("the keyring ", error.message()), error.location())
        .advising(Remedy::choose_keyring);
  }
}

// The signed text is the chart's metadata, a line of three dots, and the digests of files by their names.
Value signed_digests(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, "\r\n...\r\n");
  try {
    return parts.size() < 2 ? Value() : yaml::read(parts[1])["files"];
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return {};
  }
}

// The name matters, or any chart that the key ever signed could be served in the place of this one.
openpgp::Signer check_provenance(const Provenance& provenance, const Fetched& fetched,
                                 const openpgp::Keyring& keyring) {
  const auto message = openpgp::read_cleartext(decode_text(provenance.text, ErrorCode::provenance, ""));
  if (!message) throw Error(ErrorCode::provenance, "its provenance file is not a signed message");
  openpgp::Signer signer = keyring.signer_of(*message);
  const Value digest = signed_digests(message->text)[provenance.file_name];
  if (!digest.is_string()) {
    throw Error(ErrorCode::provenance,
                concat("its provenance file signs no archive named ", go_quote(provenance.file_name)));
  }
  if (digest.string() != fetched.archive_digest) {
    throw Error(ErrorCode::provenance, concat("its archive has the digest ", fetched.archive_digest,
                                              ", but what was signed has ", go_quote(digest.string())));
  }
  return signer;
}

Provenance fetch_provenance(const Fetched& fetched) {
  if (!fetched.fetch_provenance) throw Error(ErrorCode::provenance, "a folder has no signature; package it first");
  try {
    return fetched.fetch_provenance();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_found && error.code() != ErrorCode::file) throw;
    throw Error(ErrorCode::provenance, concat("its provenance file is missing: ", error.what()));
  }
}

// A cached file may be out of date, as when the chart has been signed again with a new key.
openpgp::Signer check_with_cache(const Fetched& fetched, const openpgp::Keyring& keyring, const Fetcher& fetcher) {
  const std::string key = concat("provenance\n", fetched.reference, '\n', fetched.archive_digest);
  if (const std::optional<std::string> cached = fetcher.cache().find(fetcher.recall(key))) {
    std::string_view text = *cached;
    const std::string file_name(take_bytes(text, text.find('\0')));
    take_bytes(text, 1);
    try {
      return check_provenance({file_name, std::string(text)}, fetched, keyring);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::provenance || fetcher.settings().cache_use == CacheUse::only) throw;
    }
  }
  const Provenance provenance = fetch_provenance(fetched);
  openpgp::Signer signer = check_provenance(provenance, fetched, keyring);
  const std::string entry = concat(provenance.file_name, '\0', provenance.text);
  const std::string digest = digest_of(entry);
  fetcher.cache().keep(digest, entry);
  fetcher.cache().remember(key, digest);
  return signer;
}

}  // namespace

openpgp::Signer verify(const Fetched& fetched, const std::string& keyring, const Fetcher* fetcher) {
  const openpgp::Keyring keys = read_keyring(keyring.empty() ? default_keyring() : keyring);
  try {
    if (fetcher != nullptr) return check_with_cache(fetched, keys, *fetcher);
    return check_provenance(fetch_provenance(fetched), fetched, keys);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::provenance) throw;
    throw Error(ErrorCode::provenance, concat(fetched.reference, " cannot be verified: ", error.message()));
  }
}

}  // namespace chartplan::remote::charts
