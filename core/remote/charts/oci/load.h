// Which chart an OCI reference means. A digest wins over a tag, a tag over a range, and a plan over what may have
// moved.
#pragma once

#include "core/remote/charts/fetcher.h"
#include "core/remote/charts/oci/reference.h"
#include "core/remote/charts/provenance.h"

namespace chartplan::remote::charts {

Fetched load_oci(Fetcher& fetcher, const OciReference& reference, const Access& access, Wanted wanted);

}  // namespace chartplan::remote::charts
