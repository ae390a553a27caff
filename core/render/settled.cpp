#include "core/render/settled.h"

namespace chartplan::render {

chart::Effective settled(const Inputs& inputs) {
  return chart::settle(*inputs.chart, inputs.values, inputs.secrecy, *inputs.helm, [](const Value&) { return true; });
}

Value effective_values(const Inputs& inputs) { return settled(inputs).values; }

std::vector<chart::CrdFile> crd_files(const Inputs& inputs) {
  Inputs unmarked = inputs;
  unmarked.secrecy = {};  // a mark enables no subchart, and guessing takes time
  return chart::crds_of(settled(unmarked).root);
}

}  // namespace chartplan::render
