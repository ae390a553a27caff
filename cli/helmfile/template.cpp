#include <openssl/sha.h>

#include <array>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "cli/helmfile/commands.h"
#include "cli/helmfile/set_flags.h"
#include "cli/system/terminal.h"
#include "cli/template.h"

namespace chartplan::cli {
namespace {

constexpr const char* usual_folder =
    "{{ .OutputDir }}/{{ .State.BaseName }}-{{ .State.AbsPathSHA1 }}-{{ .Release.Name }}";

std::string short_sha1(const std::string& text) {
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
  SHA1(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  std::array<char, 9> hex{};
  std::snprintf(hex.data(), hex.size(), "%02x%02x%02x%02x", digest[0], digest[1], digest[2], digest[3]);
  return hex.data();
}

// The command has no template engine of its own, so the pattern can only name fields.
std::string folder_for(const Json& release, std::string pattern, const std::string& output_dir) {
  const auto file = std::filesystem::absolute(release.at("declared_in").get<std::string>()).lexically_normal();
  const std::map<std::string, std::string> fields{{".OutputDir", output_dir},
                                                  {".Release.KubeContext", release.at("kube_context")},
                                                  {".Release.Name", release.at("name")},
                                                  {".Release.Namespace", release.at("namespace")},
                                                  {".State.AbsPathSHA1", short_sha1(file)},
                                                  {".State.BaseName", file.stem()}};
  std::string folder;
  for (std::size_t open = pattern.find("{{"); open != std::string::npos; open = pattern.find("{{")) {
    const std::size_t close = pattern.find("}}", open);
    std::string name = pattern.substr(open + 2, close - open - 2);
    std::erase(name, ' ');
    if (close == std::string::npos || !fields.contains(name)) {
      std::string known;
      for (const auto& field : fields) known += " {{ " + field.first + " }}";
      throw Failure("--output-dir-template: only these are supported:" + known);
    }
    folder += pattern.substr(0, open) + fields.at(name);
    pattern.erase(0, close + 2);
  }
  return folder + pattern;
}

}  // namespace

int run_helmfile_template(Arguments arguments) {
  Flags flags("helmfile template", "",
              "Prints the manifests of a helmfile's releases as helmfile template does, secrets included.");
  flags.example("Print one release, as in production", "-e production -l name=shop");
  SetFlags set;
  std::string output_dir;
  std::string folder_pattern;
  flags.group("Output");
  flags.add("--include-crds", "Print the charts' crds/ too", set.fields.boolean("include_crds"));
  flags.add("--no-hooks", "Leave out the charts' hooks", set.fields.boolean("no_hooks"));
  flags.add("--skip-tests", "Leave out the test hooks", set.fields.boolean("skip_tests"));
  flags.add("--show-only", "PATTERN", "Print only these templates, such as templates/service.yaml",
            set.fields.strings("show_only"));
  flags.add("--output-dir", "FOLDER", "Write a folder for each release instead", output_dir);
  flags.add("--output-dir-template", "TEXT", "The name of each, such as {{ .OutputDir }}/{{ .Release.Name }}",
            folder_pattern);
  set.add_to(flags);
  add_inert(flags, {"--color", "--no-color"}, {"-b,--helm-binary", "--kubeconfig"});
  add_unsupported(flags, {"--validate"}, "helmfile plan has the API server check the manifests");
  if (!flags.parse(arguments)) return exit_success;
  flags.operands(0, 0);

  const bool writes_files = !output_dir.empty() || !folder_pattern.empty();
  const Library library = set.open_library();
  Json request = set.request();
  request["list_files"] = writes_files;
  const Result result = library.render(set.helmfile.load(library), request);
  const Json details = Json::parse(result.json());
  for (const Json& warning : details.at("warnings")) print_warning(warning.get<std::string>());
  if (!writes_files) {
    print(result.output());
    return exit_success;
  }
  for (const Json& release : details.at("releases")) {
    write_listed_files(release.at("files"),
                       folder_for(release, folder_pattern.empty() ? usual_folder : folder_pattern, output_dir));
  }
  return exit_success;
}

}  // namespace chartplan::cli
