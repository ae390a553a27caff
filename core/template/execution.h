// One execution of one template file: the only interpreter, for known and unknown values alike.
//
// At a branch on an unknown that the given decisions leave open, it runs both sides and joins their output, variables
// and writes. So a single execution is always sound; executing again with more decisions makes it more precise.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/error.h"
#include "core/template/decisions.h"
#include "core/template/function.h"
#include "core/template/journal.h"
#include "core/template/library.h"
#include "core/value/assumption.h"
#include "core/value/text.h"

namespace chartplan::tmpl {

class Trace;

// The render that an execution is part of.
class Host {
 public:
  virtual ~Host() = default;

  virtual const HelmVersion& helm() const = 0;
  virtual const FunctionTable& functions() const = 0;
  virtual std::shared_ptr<const File> parse_text(const Value& source) = 0;  // of a plain string, for `tpl`

  // Holes that are like no other are numbered from this.
  virtual Lineage hole_seed() const { return 0; }

  // Each gives a hole for what is not known yet.
  virtual Value draw(const Call& call) = 0;
  virtual Value clock() = 0;  // see encode_instant
  virtual Value lookup(std::span<const Value> arguments) = 0;

  // Told of each chain of fields, such as .Release.Name, before it is followed.
  virtual void note_fields(std::span<const std::string_view> /*names*/) {}
  // Told of a field that a map lacks, or that is asked of no value. To fail here is Go's missingkey=error.
  virtual void note_missing(std::string_view /*name*/) {}
};

// An instant as a string, which JSON holds without loss.
Value encode_instant(Instant instant);

// Go prints a missing value as "<no value>". Helm erases those words from every file, and from what `tpl` gives.
Value erase_no_value(const Value& string);

// Thrown where the sides of a branch cannot be joined: only one of them leaves a loop, or one recurses without end.
struct NeedsDecision : std::exception {
  explicit NeedsDecision(Ref<const Hole> open) : question(std::move(open)) {}
  Ref<const Hole> question;
};

// One round of a loop that is running.
struct Round {
  const Value& key;  // an index, unless the loop is over a map
  const Value& element;
  const Round* outer;
};

class Execution {
 public:
  Execution(const Library& library, Host& host, Journal& journal, Decisions decisions = {}, Trace* trace = nullptr);

  // Each gives a string of any kind.
  Value run(std::string_view name, const Value& dot);
  Value include(std::string_view name, const Value& dot);
  Value run_text(const std::shared_ptr<const File>& file, const Value& dot);  // with the file's definitions in force

  // What the results so far rely on. A side of a branch that ends in an error is assumed not to be taken.
  const std::vector<Assumption>& assumptions() const { return assumptions_; }

  // For functions.
  Host& host() const { return host_; }
  Journal& journal() const { return journal_; }
  Decisions& decisions() { return decisions_; }
  void assume(Assumption assumption);
  const std::string& innermost_file() const { return *frame_.origin; }
  const Round* innermost_round() const { return round_; }  // null outside every loop
  Value choose(const Value& condition, const Value& if_true, const Value& if_false) const;
  NewHole fresh_hole(std::span<const Value> inputs, Kind kind = Kind::unknown);

 private:
  enum class Flow : std::uint8_t { next, break_, continue_ };

  struct Frame {
    const File* file = nullptr;
    const std::string* origin = nullptr;  // the path of the innermost file that has one
    std::size_t base = 0;                 // of its variables
    Slot slots = 0;
  };

  // A loop over an unknown that is running.
  struct UnknownRange {
    Ref<const Hole> question;
    std::size_t depth;
  };

  // A template's calls that are running, and that each stand inside more such loops than the one before.
  struct Descent {
    std::size_t range_depth = 0;
    int calls = 0;
    Ref<const Hole> first_question;
  };

  // execution.cpp
  void enter(const Template& callee, const Value& dot);
  Value capture(const Template& callee, const Value& dot);
  const Template& template_named(std::string_view name) const;
  Error placed(const Error& error, std::string_view place) const;
  [[noreturn]] void reject(std::string_view place, std::string message) const;

  // statements.cpp
  Flow execute(std::span<const Node> nodes, const Value& dot);
  Flow execute_condition(const Node& node, const Value& dot);
  Flow execute_range(const Node& node, const Value& dot);
  bool execute_round(const Node& node, const Value& key, const Value& element);
  void execute_template(const Node& node, const Value& dot);
  void print(const Value& value);

  // expressions.cpp
  Value evaluate(const Pipeline& pipeline, const Value& dot);
  Value evaluate(Command command, const Value& dot, const Value* piped);
  Value evaluate_term(const Operand& operand, const Value& dot);
  Value evaluate_argument(const Operand& operand, Param param, const Value& dot);
  Value follow_fields(Command command, const Value& dot, const Value* piped);
  Value call(const Function& function, Command command, const Value& dot, const Value* piped);
  Value call(const Method& method, const Value& self, Command command, const Value& dot, const Value* piped);
  Value short_circuit(bool stop_at, Command operands, const Value& dot, const Value* piped);
  Value& variable(Slot slot, std::string_view place);
  void assign(Value& variable, const Value& value);

  // branches.cpp
  struct Outcome {
    Value value;
    Flow flow = Flow::next;
  };
  Outcome fork(const Value& condition, Slot live_slots, const std::function<Outcome(bool)>& side);
  Flow fork_output(const Value& condition, Slot live_slots, const std::function<Flow(bool)>& side);
  Flow execute_unknown_range(const Node& node, const Value& collection, const Value& dot);
  void repeat_unknown_times(const Node& node, const Value& collection);
  void descend(const Template& callee, const Value& dot);

  const Library* library_;
  Host& host_;
  Journal& journal_;
  Decisions decisions_;
  Trace* trace_;

  Frame frame_;
  std::vector<Value> variables_;
  StringBuilder* out_ = nullptr;
  const Round* round_ = nullptr;
  std::unordered_map<const Template*, int> open_includes_;

  std::vector<Assumption> assumptions_;
  const UnknownRange* unknown_range_ = nullptr;  // the innermost
  std::unordered_map<const Template*, Descent> descents_;
  bool is_in_unknown_range_ = false;  // no loop over a known collection is inside that one
  bool is_at_the_leaves_ = false;     // of a walk over an unknown tree, so such loops have no rounds
  std::unordered_map<std::size_t, std::size_t> assignments_;  // to each variable, inside such loops
  Lineage fresh_lineage_ = 0;
};

// Sets a variable for the length of a scope.
template <typename T>
class Override {
 public:
  Override(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

}  // namespace chartplan::tmpl
