// A kubeconfig with one context, by which another program reaches the same server as the same user.
#pragma once

#include <string>

#include "core/remote/kubeconfig/access.h"

namespace chartplan::remote {

// It holds the credentials. Its paths are absolute, so it can lie anywhere.
std::string write_kubeconfig(const Access& access);

}  // namespace chartplan::remote
