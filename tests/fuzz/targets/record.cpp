// What is stored between applies: Helm's record of a release, packed or not, our memory in it, and a state.
#include "core/release/record.h"

#include "core/base/encoding.h"
#include "core/memory/memory.h"
#include "core/release/state.h"
#include "tests/fuzz/target.h"

void chartplan::fuzz::try_input(std::string_view input) {
  const Value data = Value::of_map({{"release", to_base64(input)}});
  attempt([&] { release::decode_record(Value::of_map({{"kind", "ConfigMap"}, {"data", data}})); });
  attempt([&] { memory::write_memory(memory::read_memory(input)); });
  attempt([&] { release::write_state(release::read_state(input)); });
}
