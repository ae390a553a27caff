#include "core/release/landing.h"

namespace chartplan::release {

Value write_landing(const Landing& landing) {
  return Value::of_map({{"kind", landing.kind},
                        {"namespace", landing.namespace_name},
                        {"name", landing.name},
                        {"pointer", landing.pointer},
                        {"hook", landing.in_hook}});
}

Landing read_landing(const StoredJson& json) {
  return {.kind = json["kind"].text(),
          .namespace_name = json["namespace"].text(),
          .name = json["name"].text(),
          .pointer = json["pointer"].text(),
          .in_hook = json["hook"].flag()};
}

}  // namespace chartplan::release
