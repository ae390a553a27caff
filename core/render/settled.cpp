#include "core/render/settled.h"

namespace chartplan::render {

chart::Effective settled(const Inputs& inputs) {
  return chart::settle(*inputs.chart, inputs.values, inputs.secrecy, *inputs.helm, [](const Value&) { return true; });
}

Value effective_values(const Inputs& inputs) { return settled(inputs).values; }

chart::Effective settled_without_secrecy(Inputs inputs) {
  inputs.secrecy = {};
  return settled(inputs);
}

std::vector<chart::CrdFile> crd_files(const Inputs& inputs) {
  return chart::crds_of(settled_without_secrecy(inputs).root);
}

}  // namespace chartplan::render
