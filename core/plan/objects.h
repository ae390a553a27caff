// A release as canonical objects, whether it was rendered just now or stored earlier. Their secrets are real.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/chart/effective.h"
#include "core/manifest/identity.h"
#include "core/manifest/old_secrets.h"
#include "core/manifest/scopes.h"
#include "core/plan/explore/explore.h"
#include "core/release/documents.h"
#include "core/value/value.h"

namespace chartplan::plan {

struct Object {
  std::string source;
  Value value;
  manifest::Identity identity;
  bool conditional = false;
  std::vector<Source> waits_for;

  std::string memory_key;  // finds it again in memory, whatever is known about scopes by then; never shown
  bool is_stored = false;  // it came from text, so `value` has lost its marks
  Value secrets;           // for a stored one, where memory says that they were; nil if it does not say
  // Set if a value that went into it has been marked sensitive since.
  std::shared_ptr<const manifest::Suspects> suspects;

  // `next` is the object's new side, or nil.
  Value masked(const Value& next = {}) const;
};

struct Objects {
  std::vector<Object> manifests;
  std::vector<Object> hooks;
  std::vector<Object> crds;
};

// The items of a List, or the document itself. Throws `manifest` if it is no Kubernetes object.
std::vector<Value> objects_in(const Rendered& document);

// `scopes` gains the definitions among the documents.
Objects make_objects(const std::vector<Rendered>& documents, const std::vector<Rendered>& crds,
                     const std::string& default_namespace, manifest::Scopes scopes);

// An error has the code `fault`. It names the document and repeats none of it, since nothing says what is secret.
std::vector<Rendered> parse_documents(const std::vector<release::Document>& documents, ErrorCode fault);
std::vector<Rendered> parse_documents(const release::Contents& contents, ErrorCode fault);  // manifests, then hooks
std::vector<Rendered> parse_crds(const std::vector<chart::CrdFile>& files);  // once for each loaded chart

// `sensitive_fields` is as in release::Memory, or nil.
void mark_stored(Objects& objects, const Value& sensitive_fields,
                 const std::shared_ptr<const manifest::Suspects>& suspects);
Value sensitive_fields_of(const Objects& objects);

// The real content of a string of any kind, or "" if it is not known.
std::string reveal_string(const Value& string);

// Names an object whatever its API group. It is for matching only, and never shown.
std::string place_of(std::string_view kind, std::string_view namespace_name, std::string_view name);
std::string place_of(const manifest::Identity& identity);
void add_places(const Objects& objects, std::set<std::string>& places);

}  // namespace chartplan::plan
