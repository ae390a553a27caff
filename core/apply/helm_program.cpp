#include "core/apply/helm_program.h"

#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/remote/program.h"
#include "core/value/print.h"

namespace chartplan::apply {
namespace {

std::string version_printed_by(const std::string& program) {
  try {
    // With no kubeconfig, since reading one that is a pipe would use it up.
    return remote::run_program({.arguments = {program, "version", "--template", "{{.Version}}"},
                                .environment = {{"KUBECONFIG", "/dev/null"}},
                                .gives = "the version"},
                               ErrorCode::helm);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::helm) throw;
    throw error.with_message(concat(error.message(), "; is Helm installed, and on PATH?"))
        .advising(Remedy::helm_program);
  }
}

}  // namespace

HelmProgram identify_helm(const std::string& program) {
  const std::string output = version_printed_by(program);
  const std::string_view version = trim_space(output);
  const NearestHelm nearest = nearest_helm_version(version);
  if (nearest.helm != nullptr) return {std::string(version), nearest};
  throw Error(ErrorCode::helm,
              concat("this needs Helm 3 or 4, and `", program, "` says that it is ", go_quote(output.substr(0, 40))))
      .advising(Remedy::helm_program);
}

}  // namespace chartplan::apply
