// What a trial did to one field of a plan, or to whether one object is there.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/manifest/diff.h"
#include "core/manifest/object.h"
#include "core/manifest/path_index.h"
#include "core/render/cluster_use.h"

namespace chartplan::planner {

struct ObjectRole {
  manifest::ObjectKey key;
  bool is_hook = false;

  auto operator<=>(const ObjectRole&) const = default;
};

struct Bearing {
  enum class Kind : std::uint8_t {
    none,
    unclear,  // what the field stands in is missing or unknown
    differs,
  };

  Kind kind = Kind::none;
  // At the field or inside it. Each has the trial's value as `before`.
  std::vector<const manifest::FieldChange*> differences = {};
  std::vector<Source> waits_for = {};  // in the trial, at the field or around it
};

class Contrast {
 public:
  Contrast(const manifest::Objects& baseline, const manifest::Objects& trial);

  Bearing on_presence(const ObjectRole& object, const std::string& file) const;
  // `field` goes from the deployed object to the baseline's. The result lasts as long as this does.
  Bearing on_field(const ObjectRole& object, const manifest::FieldChange& field);

  // Whether a Secret comes, goes, or may have other data.
  bool alters_a_secret();

  // Whether each object that these files rendered is the same in both. Null stands for all files.
  bool is_alike_in(const render::FileSet* files);

 private:
  // Finds the differences that may be at the place of a field.
  class Index {
   public:
    explicit Index(std::span<const manifest::FieldChange> differences);
    std::vector<const manifest::FieldChange*> near(const manifest::FieldChange& field) const;  // in their order

   private:
    manifest::ByPath<const manifest::FieldChange> by_path_;
    std::multimap<std::string, const manifest::FieldChange*> lost_items_;  // that have no name, by their content
  };

  struct Sides {
    std::optional<manifest::Object> baseline;
    std::optional<manifest::Object> trial;
    std::optional<std::vector<manifest::FieldChange>> differences;
    std::optional<Index> index;
  };

  static const std::vector<manifest::FieldChange>& differences_in(Sides& sides);

  std::map<ObjectRole, Sides> objects_;
  std::vector<Source> nameless_;  // what the trial's objects with an unknown identity wait for
  render::FileSet nameless_files_;
};

}  // namespace chartplan::planner
