#include "core/remote/kubeconfig/oidc.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <optional>
#include <thread>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/remote/cancellable_lock.h"
#include "core/remote/charts/downloader.h"
#include "core/remote/cluster/json_reply.h"
#include "core/remote/kubeconfig/kubeconfig.h"
#include "core/remote/kubeconfig/named_file.h"
#include "core/remote/process.h"

namespace chartplan::remote {
namespace {

// By the `exp` among its claims, with a little time left for the request to arrive.
bool is_current_token(std::string_view token) {
  constexpr std::chrono::seconds margin(10);
  const std::vector<std::string_view> parts = split(token, ".");
  if (parts.size() != 3) return false;
  std::string payload = replace_all(replace_all(parts[1], "-", "+"), "_", "/");
  payload.append((4 - payload.size() % 4) % 4, '=');
  const Value claims = read_json_or_nil(from_base64(payload).value_or(""));
  const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch() + margin;
  return claims["exp"].is_number() && claims["exp"].number() > now.count();
}

bool is_token_character(char c) { return c > ' ' && c <= '~' && !contains("\"'\\", {&c, 1}); }

// Edits the text, so that its comments and layout stay. The old token may be quoted, plain or a block of one line.
std::string with_new_token(std::string_view rest, std::string_view key, std::string_view old, std::string_view token) {
  const auto take_any_of = [&](std::string_view characters) {
    return take_while(rest, [&](char c) { return contains(characters, {&c, 1}); });
  };
  std::string text;
  while (!old.empty() && contains(rest, key)) {
    text += take_bytes(rest, rest.find(key) + key.size());
    text += take_any_of("\"': \t\r\n");
    const bool is_block = rest.starts_with(">-") || rest.starts_with("|-");
    const std::string_view quote = is_block || text.ends_with('"') || text.ends_with('\'') ? "" : "\"";
    if (is_block) text += take_bytes(rest, rest.find_first_not_of(" \r\n", 2));
    if (!rest.starts_with(old) || !contains("\"',} \t\r\n", rest.substr(old.size(), 1))) continue;
    rest.remove_prefix(old.size());
    append(text, quote, token, quote);
  }
  return text.append(rest);
}

// Held through a refresh, so that of the plans that start together, as helmfile's do, only one spends the token.
class LockedKubeconfig {
 public:
  explicit LockedKubeconfig(const std::string& path) : path_(path) {
    if (std::error_code failure; !std::filesystem::is_regular_file(path, failure)) return;
    const int number = open(path.c_str(), O_RDWR | O_CLOEXEC);
    if (number < 0) return;
    file_.emplace(number);
    while (flock(number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      check_cancelled();
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }

  // Not for a pipe, or a file that we may only read.
  bool is_open() const { return file_.has_value(); }

  // In place, as kubectl does it, which keeps its links, its owner and our lock.
  void write(std::string_view text) const {
    if (!file_ || pwrite(file_->number(), text.data(), text.size(), 0) != std::ssize(text) ||
        ftruncate(file_->number(), std::ssize(text)) != 0) {
      throw Error(ErrorCode::kubeconfig, "the refreshed OIDC tokens cannot be written", {.file = path_});
    }
  }

 private:
  std::string path_;
  std::optional<Descriptor> file_;
};

Value ask_issuer(const OidcSettings& settings) {
  constexpr std::size_t most_bytes = 1U << 20U;
  if (settings.issuer.empty() || settings.client_id.empty())
    throw Error(ErrorCode::kubeconfig,
                "the OIDC token has expired, and to refresh it takes idp-issuer-url and client-id; log in again");
  const Pem& pem = settings.authority;
  const charts::Access access{.tls = {.authority = pem.data.empty() && !pem.file.empty()
                                                       ? read_named_file(pem.file, "OIDC issuer's authority")
                                                       : pem.data}};
  const auto site_at = [&](const std::string& url, std::string_view what) {
    if (!url.starts_with("https://") && !url.starts_with("http://"))
      throw Error(ErrorCode::unauthorized, concat("the OIDC token cannot be refreshed: ", what, " is not a URL"));
    return charts::Site::at(url, access);
  };
  const charts::Settings defaults;
  charts::Downloader downloader(defaults);

  const charts::Site issuer = site_at(settings.issuer, "idp-issuer-url");
  const std::string subject = "the OIDC issuer's configuration";
  const charts::Reply about = downloader.get(
      issuer,
      {.url = issuer.shown() + "/.well-known/openid-configuration", .subject = subject, .most_bytes = most_bytes});
  about.require_success(subject);

  charts::Site endpoint =
      site_at(std::string(read_json_or_nil(about.body)["token_endpoint"].string_or()), "the issuer's token_endpoint");
  charts::Download request{
      .url = endpoint.url.text(),
      .subject = "a new OIDC token",
      .headers = {{"Content-Type", "application/x-www-form-urlencoded"}},
      .form = "grant_type=refresh_token&refresh_token=" + http::percent_encode(settings.refresh_token),
      .most_bytes = most_bytes};
  const std::string id = http::percent_encode(settings.client_id);
  const std::string secret = http::percent_encode(settings.client_secret);
  endpoint.authorization = charts::basic_authorization(id, secret);
  charts::Reply reply = downloader.get(endpoint, request);
  if (!reply.is_success()) {  // some issuers take the client only in the form
    endpoint.authorization.clear();
    append(request.form, "&client_id=", id, secret.empty() ? "" : "&client_secret=", secret);
    reply = downloader.get(endpoint, request);
  }
  if (reply.is_success()) return read_json_or_nil(reply.body);
  throw Error(ErrorCode::unauthorized, concat("the OIDC token has expired, and ", endpoint.url.origin(), " answered ",
                                              reply.status, " to its refresh; log in again"));
}

}  // namespace

std::string OidcLogin::id_token() {
  const auto lock = lock_unless_cancelled(mutex_);
  if (is_current_token(settings_.id_token)) return settings_.id_token;
  const LockedKubeconfig file(settings_.kubeconfig);
  if (!file.is_open()) {
    refresh();
    return settings_.id_token;
  }
  std::string text = read_named_file(settings_.kubeconfig, "kubeconfig");
  take_stored_tokens(text);  // someone else may have refreshed them since
  if (is_current_token(settings_.id_token)) return settings_.id_token;

  const OidcSettings spent = settings_;
  refresh();
  text = with_new_token(text, "id-token", spent.id_token, settings_.id_token);
  file.write(with_new_token(text, "refresh-token", spent.refresh_token, settings_.refresh_token));
  return settings_.id_token;
}

void OidcLogin::take_stored_tokens(const std::string& kubeconfig) {
  const Kubeconfig now = parse_kubeconfig(kubeconfig, settings_.kubeconfig);
  const auto user = now.users.find(settings_.user);
  if (user != now.users.end() && user->second.access.oidc) settings_ = user->second.access.oidc->settings_;
}

void OidcLogin::refresh() {
  const Value answer = ask_issuer(settings_);
  const auto take = [&](std::string_view name, std::string& kept) {
    const std::string_view token = answer[name].string_or();
    const bool is_usable = !token.empty() && std::ranges::all_of(token, is_token_character);
    if (is_usable) kept = token;
    return is_usable;
  };
  take("refresh_token", settings_.refresh_token);
  if (!take("id_token", settings_.id_token))
    throw Error(ErrorCode::unauthorized, "the OIDC issuer refreshed the login, but gave no id_token; log in again");
}

}  // namespace chartplan::remote
