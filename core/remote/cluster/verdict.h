// What an API server's reply to a dry run means. A reply that is not clearly a judgement of the write is never taken
// for a refusal.
#pragma once

#include "core/release/write.h"
#include "core/remote/cluster/api_client.h"

namespace chartplan::remote {

release::Verdict verdict_of(const ApiReply& reply, const release::Write& write);

}  // namespace chartplan::remote
