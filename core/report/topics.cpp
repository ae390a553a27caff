#include "core/report/topics.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/report/escapes.h"
#include "core/report/long_text.h"
#include "core/report/object_entries.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

std::map<std::string, const plan::Change*> objects_by_subject(const plan::Plan& plan) {
  std::map<std::string, const plan::Change*> objects;
  for (const plan::Change& change : plan.changes) objects.emplace(describe(change.identity), &change);
  for (const plan::Hook& hook : plan.hooks) objects.emplace(describe(hook.change.identity), &hook.change);
  for (const plan::Crd& crd : plan.crds) objects.emplace(describe(crd.change.identity), &crd.change);
  return objects;
}

// Notices that say the same of their subjects, in the order of the first of each.
std::vector<std::vector<const Notice*>> repeats_among(const Notices& notices, bool folds) {
  std::vector<std::vector<const Notice*>> repeats;
  std::map<std::pair<NoticeCode, std::vector<std::string_view>>, std::size_t> positions;
  for (const Notice& notice : notices) {
    const std::vector<std::string_view> around =
        notice.subject.empty() ? std::vector<std::string_view>{notice.message} : split(notice.message, notice.subject);
    const auto [position, is_new] = positions.emplace(std::pair(notice.code, around), repeats.size());
    if (is_new || !folds) repeats.emplace_back();
    repeats[folds ? position->second : repeats.size() - 1].push_back(&notice);
  }
  return repeats;
}

std::string sentence_of(const std::vector<const Notice*>& repeats, const Objects& objects, std::string_view home) {
  const Notice& first = *repeats[0];
  std::string sentence = printable(first.message);
  if (repeats.size() == 1) return sentence;
  if (first.subject.empty() || !contains(first.message, first.subject)) {
    return concat(sentence, " (", repeats.size(), " times)");
  }
  std::vector<std::string> subjects;
  for (const Notice* notice : repeats) subjects.push_back(printable(notice->subject));
  const std::string names = objects.empty() ? join(subjects, ", ") : name_objects(objects, home, any_width);
  const std::string_view rest = std::string_view(first.message).substr(first.subject.size());
  if (first.message.starts_with(first.subject + ' ') && !contains(rest, first.subject)) {
    return concat("Each of these ", repeats.size(),
                  printable(rest.substr(0, rest.size() - (rest.ends_with('.') ? 1 : 0))),
                  contains(rest, ":") ? ". They are " : ": ", names, '.');
  }
  return concat(sentence, sentence.ends_with('.') ? "" : ".", " The same goes for all of these: ", names, '.');
}

void collect_images(const Value& value, bool is_image, std::set<std::string>& images) {
  const Nesting nesting;
  if (manifest::is_public_map(value)) {
    for (const auto& [key, entry] : value.map()) {
      if (key.string() != "openAPIV3Schema") collect_images(entry, key.string() == "image", images);
    }
  } else if (manifest::is_public_list(value)) {
    for (const Value& item : value.items()) collect_images(item, false, images);
  } else if (is_image && !value.is_nil() && !display(value).empty()) {
    images.insert(printable(display(value)));
  }
}

// A digest is known by its first digits.
std::string short_image(std::string_view image) {
  constexpr std::string_view digest = "@sha256:";
  constexpr std::size_t shown_digits = 12;
  const std::size_t at = image.rfind(digest);
  return at == std::string_view::npos ? std::string(image)
                                      : clipped(image, at + digest.size() + shown_digits + ellipsis.size());
}

std::string_view repository_of(std::string_view image) {
  image = image.substr(0, image.find('@'));
  return image.substr(0, image.find(':', image.rfind('/') + 1));
}

std::string describe_move(const std::string& before, const std::string& after) {
  if (before == after) return after + " (a hidden part changes)";
  const std::string_view repository = repository_of(before);
  const bool has_tags = before.size() > repository.size() && after.size() > repository.size();
  if (repository != repository_of(after) || !has_tags) return concat(short_image(before), " -> ", short_image(after));
  const auto version = [&](const std::string& image) {
    return short_image(image).substr(repository.size() + (image[repository.size()] == ':' ? 1 : 0));
  };
  return concat(repository, ' ', version(before), " -> ", version(after));
}

// On one line, whatever it is.
std::string value_text(const Value& value) {
  if (auto text = flow_text(value, std::numeric_limits<std::size_t>::max())) return std::move(*text);
  return printable(display(value));
}

}  // namespace

std::vector<Run> runs_of(const Notices& notices, Symbol symbol, const plan::Plan& plan, bool folds) {
  const auto known_objects = objects_by_subject(plan);
  std::vector<Run> runs;
  std::map<NoticeCode, std::size_t> positions;
  for (const std::vector<const Notice*>& repeats : repeats_among(notices, folds)) {
    Objects objects;
    for (const Notice* notice : repeats) {
      if (const auto found = known_objects.find(notice->subject); found != known_objects.end()) {
        objects.push_back(found->second);
      }
    }
    if (objects.size() < repeats.size()) objects.clear();

    // A stored plan has one code for all that a chart warns of, which would tell a reader nothing.
    const std::string_view code = name_of(repeats[0]->code);
    const bool is_telling = code != name_of(NoticeCode::render) && repeats[0]->code != NoticeCode::other;
    const auto [position, is_new] = positions.emplace(notice_code_named(code), runs.size());
    if (is_new) runs.emplace_back();
    Run& run = runs[position->second];
    run.points.push_back(
        {symbol, is_telling ? std::string(code) : "", sentence_of(repeats, objects, plan.release.namespace_name)});
    run.objects.push_back(std::move(objects));
  }
  return runs;
}

std::vector<Point> image_points(const plan::Plan& plan) {
  Objects objects;
  for (const plan::Change& change : plan.changes) {
    if (!change.ignored && !change.left_behind) objects.push_back(&change);
  }
  for (const plan::Hook& hook : plan.hooks) {
    if (hook.runs) objects.push_back(&hook.change);
  }

  std::vector<Point> points;
  std::set<std::string> moves;
  std::set<std::string> before;
  std::set<std::string> after;
  std::set<std::string> touched;
  std::set<std::string> told;
  for (const plan::Change* object : objects) {
    collect_images(object->before, false, before);
    collect_images(object->after, false, after);
    std::set<std::string> changed;
    for (const plan::FieldChange& field : object->fields) {
      const bool is_image = !field.path.empty() && !field.path.back().index && field.path.back().key == "image";
      collect_images(field.before, is_image, changed);
      collect_images(field.after, is_image, changed);
      if (!is_image || field.edit != manifest::Edit::change || !fits_on_line(field.before) ||
          !fits_on_line(field.after))
        continue;
      const std::string old_image = printable(display(field.before));
      const std::string new_image = printable(display(field.after));
      const std::string move = describe_move(old_image, new_image);
      if (moves.insert(move).second) points.push_back({Symbol::change, "", move});
      told.insert({old_image, new_image});
    }
    // An update goes by its fields, which lack what an ignore rule covers and what an adopted object has already.
    if (object->action != plan::Action::update && object->action != plan::Action::none) {
      collect_images(object->before, false, changed);
      collect_images(object->after, false, changed);
    }
    touched.merge(changed);
  }
  const auto add_others = [&](Symbol symbol, const std::set<std::string>& images, const std::set<std::string>& others) {
    for (const std::string& image : images) {
      if (!touched.contains(image) || others.contains(image) || told.contains(image)) continue;
      points.push_back({symbol, "", short_image(image)});
    }
  };
  add_others(Symbol::add, after, before);
  add_others(Symbol::remove, before, after);
  return points;
}

std::vector<Point> value_points(const plan::Plan& plan, bool folds) {
  std::vector<Point> points;
  for (const plan::FieldChange& value : plan.values) {
    const std::string name = printable(plan::input_name(value.path));
    const std::string before = value_text(value.before);
    const std::string after = value_text(value.after);
    if (value.edit == manifest::Edit::add) {
      points.push_back({Symbol::add, "", concat(name, ": ", after)});
    } else if (value.edit == manifest::Edit::remove) {
      points.push_back({Symbol::remove, "", concat(name, ": ", before)});
    } else if (before == after) {
      points.push_back({Symbol::change, "", concat(name, ": ", after, " (", hidden_change, ')')});
    } else {
      const Narrowed narrowed = folds ? narrow(before, after) : Narrowed{before, after};
      points.push_back({Symbol::change, "", concat(name, ": ", narrowed.before, " -> ", narrowed.after)});
    }
  }
  return points;
}

std::vector<Point> object_points(const plan::Plan& plan, const Bodies& bodies) {
  using plan::Action;
  using plan::Change;
  enum class Naming : std::uint8_t { first_few, if_few, if_short };  // where it does not name them, it counts kinds
  const std::string_view home = plan.release.namespace_name;
  std::vector<Point> points;
  const auto add = [&](Symbol symbol, std::string_view prose, Naming naming, const auto& test) {
    Objects objects;
    for (const Change& change : plan.changes) {
      if (test(change)) objects.push_back(&change);
    }
    if (objects.empty()) return;
    const std::string lead = concat(objects.size(), ' ', prose);
    const std::size_t width = widest_point - margin_of_point - lead.size();
    std::string names = name_objects(objects, home, any_width);
    if (naming == Naming::first_few && names.size() > 2 * width) names = name_objects(objects, home, width);
    if (names.size() > (naming == Naming::if_short ? width : 2 * width)) names = count_kinds(objects, width);
    points.push_back({symbol, lead, std::move(names)});
  };
  add(Symbol::alert, "in conflict with another manager", Naming::first_few,
      [](const Change& it) { return !it.conflicts.empty(); });
  add(Symbol::remove, "to delete", Naming::first_few,
      [](const Change& it) { return it.action == Action::remove && !may_stay(it); });
  add(Symbol::alert, "left behind", Naming::first_few, [](const Change& it) { return it.left_behind; });
  add(Symbol::alert, "with side effects", Naming::first_few, [](const Change& it) { return !it.side_effects.empty(); });
  add(Symbol::change, "drifted", Naming::first_few, has_drifted);
  add(Symbol::add, plan.basis == plan::Basis::unknown_cluster ? "to create or update" : "to create", Naming::if_few,
      [](const Change& it) { return it.action == Action::create; });
  add(Symbol::change, "that may be replaced or deleted", Naming::first_few, [](const Change& it) {
    return it.action == Action::replace || may_stay(it) ||
           (it.action == Action::none && it.conditional && it.matters() && !it.left_behind);
  });
  add(Symbol::change, "to update", Naming::if_few,
      [&](const Change& it) { return it.action == Action::update && !bodies.has_only_shared_changes(it); });
  add(Symbol::change, "to update with shared changes only", Naming::if_short,
      [&](const Change& it) { return bodies.has_only_shared_changes(it); });
  return points;
}

}  // namespace chartplan::report
