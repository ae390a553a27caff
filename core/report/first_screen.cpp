#include "core/report/first_screen.h"

#include <algorithm>
#include <set>

#include "core/base/strings.h"
#include "core/report/topics.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

constexpr std::size_t lines_around = 5;  // three above the topics, and two below
constexpr std::size_t lines_of_title = 2;
constexpr std::size_t deepest_point = 4;

struct Topic {
  std::string_view title;
  std::string_view title_of_overflow;  // empty if the details have it all anyway
  Weight weight;
  std::size_t share;  // how many points it takes at each turn, while there is room
  std::vector<Run> runs;
  std::size_t depth = 1;  // how many lines one point may take
  std::size_t shown = 0;

  std::size_t size() const {
    std::size_t size = 0;
    for (const Run& run : runs) size += run.points.size();
    return size;
  }
};

std::vector<Run> one_run(std::vector<Point> points) {
  return points.empty() ? std::vector<Run>() : std::vector<Run>{{std::move(points)}};
}

// Some blockers are among the warnings too. The CRDs that Helm leaves alone are named at the end of the report.
Notices warnings_of(const plan::Plan& plan, bool folds) {
  Notices warnings = plan.warnings;
  const std::set<Notice> blockers(plan.blockers.begin(), plan.blockers.end());
  std::erase_if(warnings, [&](const Notice& warning) { return blockers.contains(warning); });
  const auto unapplied = static_cast<std::size_t>(std::ranges::count_if(
      plan.crds, [](const plan::Crd& crd) { return !crd.applied && crd.change.action != plan::Action::none; }));
  for (Notice& warning : warnings) {
    if (folds && warning.code == NoticeCode::crds_not_applied && unapplied > 0 &&
        warning.message.size() > widest_point - 24) {
      warning.message = concat("Helm will not apply the changes to ", count_of(unapplied, "CRD"), " in crds/.");
    }
  }
  // Every offline plan of such a chart has this one, so it is the first to give way.
  std::ranges::stable_partition(warnings, [](const Notice& it) { return it.code != NoticeCode::lookup_offline; });
  return warnings;
}

std::size_t lines_of(const Point& point) { return wrapped(lead_of(point) + point.text, widest_point).size(); }

// Wrapping at spaces leaves part of each line unused, so the room is found by trying.
template <typename TextWithin>
Point within(std::size_t depth, Point point, const TextWithin& text_within) {
  constexpr std::size_t step = 8;
  for (std::size_t width = depth * widest_point - lead_of(point).size();; width -= step) {
    point.text = text_within(width);
    if (lines_of(point) <= depth || width < widest_point / 2) return point;
  }
}

// The objects that the points of a run are about, from `first` on. None if some are not known.
Objects objects_from(const Run& run, std::size_t first) {
  Objects objects;
  std::set<const plan::Change*> named;
  for (std::size_t at = first; at < run.objects.size(); ++at) {
    if (run.objects[at].empty()) return {};
    for (const plan::Change* object : run.objects[at]) {
      if (named.insert(object).second) objects.push_back(object);
    }
  }
  return objects;
}

// One point for those of a run from `first` on, and for `others` that have no line: what they are about, or how many.
Point stand_in_for(const Run& run, std::size_t first, std::size_t others, const Topic& topic, std::string_view home) {
  const Point& point = run.points[first];
  const std::size_t rest = run.points.size() - first - 1;
  const Objects objects = objects_from(run, first);
  const bool names_objects = objects.size() > 1 && (rest > 0 || lines_of(point) > topic.depth);
  const std::size_t uncounted = others + (names_objects ? 0 : rest);
  const std::string count = uncounted > 0 ? concat(" (and ", uncounted, " more)") : "";
  const std::string lead = concat(objects.size(), first > 0 ? " more objects: " : " objects: ");
  return within(topic.depth, point, [&](std::size_t width) {
    width -= count.size();
    return clipped(names_objects ? lead + name_objects(objects, home, width - lead.size()) : point.text, width) + count;
  });
}

// Each run has a point, and the first runs have what is to spare. With too few for that, the last counts the rest.
std::vector<Point> points_of(const Topic& topic, std::string_view home) {
  std::vector<Point> points;
  std::size_t spare = topic.shown - std::min(topic.shown, topic.runs.size());
  std::size_t left = topic.size();
  for (const Run& run : std::span(topic.runs).first(topic.shown - spare)) {
    const std::size_t whole = std::min(spare, run.points.size() - 1);
    spare -= whole;
    left -= run.points.size();
    for (const Point& point : std::span(run.points).first(whole)) {
      points.push_back(within(topic.depth, point, [&](std::size_t width) { return clipped(point.text, width); }));
    }
    points.push_back(stand_in_for(run, whole, points.size() + 1 == topic.shown ? left : 0, topic, home));
  }
  return points;
}

// Starts from the least that must be shown, and lets the topics grow in turn for as long as they fit.
void share_lines(std::vector<Topic>& topics, std::string_view home) {
  const auto lines_for = [&](const Topic& topic) {
    std::size_t lines = lines_of_title;
    for (const Point& point : points_of(topic, home)) lines += lines_of(point);
    return lines;
  };
  std::size_t used = lines_around;
  for (Topic& topic : topics) {
    topic.shown = topic.weight <= Weight::risk ? topic.runs.size() : 1;
    used += lines_for(topic);
  }
  const auto grow = [&](Topic& topic, std::size_t Topic::* measure) {
    const std::size_t others = used - lines_for(topic);
    ++(topic.*measure);
    const std::size_t needed = others + lines_for(topic);
    if (needed > screen_lines) --(topic.*measure);
    if (needed <= screen_lines) used = needed;
    return needed <= screen_lines;
  };
  for (Topic& topic : topics) {
    if (topic.weight <= Weight::risk) grow(topic, &Topic::depth);
  }
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (Topic& topic : topics) {
      for (std::size_t turn = 0; turn < topic.share && topic.shown < topic.size() && grow(topic, &Topic::shown);
           ++turn) {
        has_grown = true;
      }
    }
  }
  for (Topic& topic : topics) {
    for (bool fits = true; fits && topic.depth < deepest_point;) fits = grow(topic, &Topic::depth);
  }
}

Section overflow_of(const Topic& topic, const std::vector<Point>& shown) {
  Section section{std::string(topic.title_of_overflow),
                  topic.weight == Weight::overview ? Weight::notice : topic.weight};
  for (const Run& run : topic.runs) {
    for (const Point& point : run.points) {
      if (std::ranges::find(shown, point) == shown.end()) section.points.push_back(point);
    }
  }
  return section;
}

}  // namespace

FirstScreen first_screen_of(const plan::Plan& plan, const Bodies& bodies, const Wording& wording) {
  const bool folds = bodies.folds();
  std::vector<Topic> topics = {
      {"Blocked", "More blockers", Weight::blocker, screen_lines / 4,
       runs_of(wording.advised(plan.blockers), Symbol::alert, plan, folds)},
      {"Risks", "More risks", Weight::risk, 3, runs_of(wording.advised(plan.risks), Symbol::alert, plan, folds)},
      {"Values", "More values", Weight::overview, 2, one_run(value_points(plan, folds))},
      {"Images", "More images", Weight::overview, 3, one_run(image_points(plan))},
      {"Objects", "", Weight::overview, 3, one_run(object_points(plan, bodies))},
      {"Warnings", "More warnings", Weight::overview, 2,
       runs_of(wording.advised(warnings_of(plan, folds)), Symbol::none, plan, folds)}};
  std::erase_if(topics, [](const Topic& topic) { return topic.runs.empty(); });
  share_lines(topics, plan.release.namespace_name);

  FirstScreen screen;
  for (const Topic& topic : topics) {
    screen.sections.push_back({std::string(topic.title), topic.weight, points_of(topic, plan.release.namespace_name)});
    Section overflow = overflow_of(topic, screen.sections.back().points);
    if (!overflow.prose.empty() && !overflow.points.empty()) screen.overflow.push_back(std::move(overflow));
  }
  return screen;
}

}  // namespace chartplan::report
