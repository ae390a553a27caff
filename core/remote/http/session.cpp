#include "core/remote/http/session.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <list>
#include <new>
#include <optional>
#include <utility>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/waiting.h"
#include "core/remote/http/transfer.h"

namespace chartplan::remote::http {
namespace {

constexpr std::size_t most_at_once = 12;
constexpr int poll_milliseconds = 20;  // how soon a cancellation, a time-out or the end of a wait is noticed

// OpenSSL writes to its socket with no MSG_NOSIGNAL, so with some libcurls a connection that the server has reset
// raises SIGPIPE. What the host does about that signal is not ours to change. So this thread blocks it, and takes back
// any that it has raised meanwhile.
class NoSigpipe {
 public:
  NoSigpipe() {
    sigemptyset(&sigpipe_);
    sigaddset(&sigpipe_, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &sigpipe_, &before_);
  }
  NoSigpipe(const NoSigpipe&) = delete;
  NoSigpipe& operator=(const NoSigpipe&) = delete;
  ~NoSigpipe() {
    if (sigismember(&before_, SIGPIPE) == 1) return;
    const timespec at_once{};
    while (sigtimedwait(&sigpipe_, nullptr, &at_once) < 0 && errno == EINTR) continue;
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t sigpipe_{};
  sigset_t before_{};
};

// A request that has begun. It keeps its place while it waits for its next attempt, which slows a batch down when the
// server asks for that.
struct Job {
  Job(const Request& asked, Response& answer) : request(&asked), response(&answer) {}

  const Request* request;
  Response* response;
  int attempts = 0;
  bool ignores_encoding = false;
  Clock::time_point not_before;
  std::optional<Transfer> transfer;
  std::string awaited;
  Clock::time_point last_heard;
};

std::optional<std::chrono::milliseconds> wait_before_retry(const Job& job) {
  if (!job.transfer->is_worth_repeating()) return std::nullopt;
  const Patience& patience = job.request->patience;
  if (const std::chrono::seconds asked = job.transfer->retry_after(); asked.count() > 0) {
    if (job.attempts >= patience.attempts_if_asked_to_wait || asked > patience.longest_wait) return std::nullopt;
    return asked;
  }
  if (job.attempts >= patience.attempts) return std::nullopt;
  return std::min(patience.first_wait * (1U << std::min(job.attempts - 1, 16)), patience.longest_wait);
}

// Starts, watches or concludes the job's attempt. True once the job has its response.
bool advance(Job& job, CURLM* multi, bool may_share) {
  if (!job.transfer) {
    if (Clock::now() < job.not_before) return false;
    job.transfer.emplace(*job.request, multi, may_share, job.ignores_encoding);
    ++job.attempts;
    job.awaited = job.request->subject;
    if (!contains(job.awaited, job.transfer->peer())) append(job.awaited, " from ", job.transfer->peer());
  }
  job.last_heard = job.transfer->last_heard();
  if (!job.transfer->has_ended()) {
    job.transfer->check_time();
    return false;
  }
  // Object stores give back whatever was uploaded as Content-Encoding, such as UTF-8. Helm never reads that header.
  if (job.transfer->has_unknown_encoding() && !std::exchange(job.ignores_encoding, true)) {
    job.transfer.reset();
    return false;
  }
  if (const auto wait = wait_before_retry(job)) {
    job.not_before = Clock::now() + *wait;
    job.transfer.reset();
    return false;
  }
  *job.response = job.transfer->take_response();
  return true;
}

bool has_lost_shared_connection(const Job& job) {
  return job.request->shares_connection && job.transfer && job.transfer->has_failed() &&
         job.transfer->is_worth_repeating();
}

// The fault was not this request's, so it costs no attempt.
void start_over(Job& job) {
  if (!job.transfer) return;
  job.transfer.reset();
  --job.attempts;
}

// True if a transfer ended.
bool move_bytes(CURLM* multi) {
  const Libcurl& curl = libcurl();
  int count = 0;
  check_multi(curl.multi_perform(multi, &count));
  bool any_ended = false;
  while (const CURLMsg* message = curl.multi_info_read(multi, &count)) {
    Transfer::of(message->easy_handle).end(message->data.result);
    any_ended = true;
  }
  return any_ended;
}

}  // namespace

Session::Session() { open(); }

void Session::open() {
  multi_ = libcurl().multi_init();
  if (multi_ == nullptr) throw std::bad_alloc();
  libcurl().multi_setopt(multi_, CURLMOPT_MAXCONNECTS, static_cast<long>(most_at_once));
}

// With one request on a connection at a time, a connection that breaks harms no other request. Some libcurls confuse
// the two kinds of connection, so all the old ones are closed.
void Session::stop_sharing() {
  may_share_ = false;
  libcurl().multi_cleanup(std::exchange(multi_, nullptr));
  open();
}

Session::~Session() {
  const NoSigpipe no_sigpipe;
  libcurl().multi_cleanup(multi_);
}

std::vector<Response> Session::run(std::span<const Request> requests) {
  const NoSigpipe no_sigpipe;
  std::vector<Response> responses(requests.size());
  std::list<Job> jobs;
  std::size_t next = 0;
  while (next < requests.size() || !jobs.empty()) {
    check_cancelled();
    for (; next < requests.size() && jobs.size() < most_at_once; ++next) {
      jobs.emplace_back(requests[next], responses[next]);
    }
    if (may_share_ && std::ranges::any_of(jobs, has_lost_shared_connection)) {
      for (Job& job : jobs) start_over(job);
      stop_sharing();
    }
    const bool any_done = jobs.remove_if([this](Job& job) { return advance(job, multi_, may_share_); }) > 0;
    if (!any_done && !move_bytes(multi_)) {
      WaitListener::report(jobs.front().last_heard, jobs.front().awaited);
      check_multi(libcurl().multi_poll(multi_, nullptr, 0, poll_milliseconds, nullptr));
    }
  }
  return responses;
}

}  // namespace chartplan::remote::http
