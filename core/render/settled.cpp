#include "core/render/settled.h"

namespace chartplan::render {
namespace {

bool take_as_enabled(const Value& /*hole*/) { return true; }

}  // namespace

chart::Outline outlined(const Inputs& inputs) {
  return chart::outline_of(*inputs.chart, inputs.values, *inputs.helm, take_as_enabled);
}

Value effective_values(const Inputs& inputs) {
  return chart::settle(*inputs.chart, inputs.values, inputs.secrecy, *inputs.helm, take_as_enabled).values;
}

std::vector<chart::CrdFile> crd_files(const Inputs& inputs) { return chart::crds_of(outlined(inputs).root); }

}  // namespace chartplan::render
