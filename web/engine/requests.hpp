// What the page asks of the engine. web/src/engine/protocol.ts has the same in TypeScript.
#pragma once

#include <string>
#include <string_view>

#include "sylver/core/budget.hpp"

namespace sylver::web {

/// Takes and gives JSON. The reply has the `memory` in use, and a `value` or a `failure`.
/// Later requests may use `progress` too, since the last game's solver is kept.
std::string reply_to(std::string_view request, Progress& progress);

}  // namespace sylver::web
