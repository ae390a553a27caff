// Runs of integers.
#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

// Empty unless the step leads from start towards stop.
Ref<List> until_step(std::int64_t start, std::int64_t stop, std::int64_t step) {
  std::vector<Value> numbers;
  if ((start < stop && step > 0) || (start > stop && step < 0)) {
    const auto first = static_cast<std::uint64_t>(start);
    const auto last = static_cast<std::uint64_t>(stop);
    const auto stride = static_cast<std::uint64_t>(step);
    const std::uint64_t count = (step > 0 ? (last - first - 1) / stride : (first - last - 1) / (0 - stride)) + 1;
    check_collection_size(count);
    numbers.reserve(count);
    for (std::uint64_t i = 0; i < count; ++i) {
      numbers.push_back(Value::of_int(static_cast<std::int64_t>(first + i * stride)));
    }
  }
  return make<List>(std::move(numbers), &int_list_type);
}

Ref<List> until(std::int64_t count) { return until_step(0, count, count < 0 ? -1 : 1); }

// seq LAST, seq FIRST LAST or seq FIRST STEP LAST.
std::string seq(Rest<Param::int_> bounds) {
  if (bounds.empty() || bounds.size() > 3) return "";
  const std::int64_t first = bounds.size() == 1 ? 1 : bounds.front().integer();
  const std::int64_t last = bounds.back().integer();
  const std::int64_t direction = last < first ? -1 : 1;
  const auto stop = static_cast<std::int64_t>(static_cast<std::uint64_t>(last) + static_cast<std::uint64_t>(direction));
  const Ref<List> numbers = until_step(first, stop, bounds.size() == 3 ? bounds[1].integer() : direction);
  std::string text;
  for (const Value& number : *numbers) append(text, text.empty() ? "" : " ", number.integer());
  return text;
}

}  // namespace

void define_sequences(FunctionTable& table) {
  define<until>(table, "until");
  define<until_step>(table, "untilStep");
  define<seq>(table, "seq");
}

}  // namespace chartplan::functions
