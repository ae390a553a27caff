// The files that a helmfile names. Paths are absolute or from the working directory, and are shown as they are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chartplan::helmfile {

// `path` itself if that is absolute. Dots are resolved by the text alone, as in Go.
std::string path_from(const std::string& folder, std::string_view path);
std::string folder_of(const std::string& path);
std::string file_name_of(const std::string& path);

bool is_directory(const std::string& path);
bool is_file(const std::string& path);  // anything else that exists

// What go-getter would download, such as git::https://host/repository@file.
bool is_remote(std::string_view path);

// Sorted. Only `pattern` has wildcards.
std::vector<std::string> matching_paths(const std::string& folder, std::string_view pattern);

}  // namespace chartplan::helmfile
