#include "core/set/charts.h"

#include <utility>

#include "core/base/budget.h"
#include "core/base/digest.h"
#include "core/base/strings.h"
#include "core/remote/cancellable_lock.h"

namespace chartplan::set {
namespace {

namespace charts = remote::charts;

std::vector<std::string> chart_names(const std::vector<Charts::Order>& orders) {
  std::vector<std::string> names;
  for (const Charts::Order& order : orders) {
    const std::string& reference = order.release->chart.reference;
    if (!order.release->chart.is_path) names.push_back(reference.substr(reference.rfind('/') + 1));
  }
  return names;
}

charts::Source source_of(const Charts::Order& order, const Options& options) {
  charts::Source source = order.release->chart;
  source.links = options.links;
  source.fetch_dependencies = source.fetch_dependencies && !options.skip_dependencies;
  source.rebuilds_dependencies = source.fetch_dependencies;
  if (const plan::ChartSummary* planned = order.planned)
    source.wanted.planned = {planned->origin.reference, planned->version, planned->origin.digest};

  const charts::Settings own = std::exchange(source.settings, options.downloads);
  source.settings.access = own.access;
  if (!own.registry_config.empty()) source.settings.registry_config = own.registry_config;
  source.settings.plain_http = source.settings.plain_http || own.plain_http;
  source.settings.repositories = order.set->repositories;
  return source;
}

// Of all that may differ between two releases, and decide what is loaded.
std::string identity_of(const charts::Source& source) {
  const charts::Wanted& wanted = source.wanted;
  const charts::Access& access = source.settings.access;
  Sha256 digest;
  for (const std::string* part : {&source.reference, &source.repository, &wanted.version, &wanted.digest,
                                  &wanted.planned.digest, &access.username, &access.password, &source.keyring}) {
    digest.add_field(*part);
  }
  for (const bool flag : {source.is_path, source.verify, source.fetch_dependencies, wanted.devel,
                          access.tls.skip_verify, source.settings.plain_http}) {
    digest.add(flag ? "1" : "0");
  }
  return digest.finish_hex();
}

}  // namespace

Charts::Charts(const std::vector<Order>& orders, const Options& options, Crew& crew) : indexes_(chart_names(orders)) {
  for (const Order& order : orders) {
    charts::Source source = source_of(order, options);
    source.settings.indexes = &indexes_;
    source.settings.progress = std::bind_front(&Crew::tell_progress, &crew);
    Entry& entry = entries_[identity_of(source)];
    if (entry.takers++ == 0) entry.source = std::move(source);
    by_release_[order.release] = &entry;
  }
}

charts::Loaded Charts::take(const Release& release) {
  if (release.refusal) throw Error(*release.refusal);
  Entry& entry = *by_release_.at(&release);
  const auto lock = remote::lock_unless_cancelled(entry.mutex);
  if (!entry.loaded && !entry.failure) {
    const Budget budget(Budget::limits(), Budget::cancellation());  // or the first release would pay for all
    try {
      entry.loaded = charts::load(entry.source);
    } catch (const Error&) {
      entry.failure = std::current_exception();
    }
  }
  if (entry.failure) std::rethrow_exception(entry.failure);
  return --entry.takers == 0 ? *std::exchange(entry.loaded, std::nullopt) : *entry.loaded;
}

}  // namespace chartplan::set
