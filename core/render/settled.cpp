#include "core/render/settled.h"

namespace chartplan::render {

chart::Effective settled(const Inputs& inputs) {
  return chart::settle(*inputs.chart, inputs.values, inputs.secrecy, *inputs.helm, [](const Value&) { return true; });
}

Value effective_values(const Inputs& inputs) { return settled(inputs).values; }

chart::Outline outlined(const Inputs& inputs) {
  return chart::outline_of(*inputs.chart, inputs.values, *inputs.helm, [](const Value&) { return true; });
}

std::vector<chart::CrdFile> crd_files(const Inputs& inputs) { return chart::crds_of(outlined(inputs).root); }

}  // namespace chartplan::render
