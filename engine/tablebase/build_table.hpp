// Runs one planned table, on this process or on all the ranks of its cluster.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sylver/tablebase/store/checkpoint_file.hpp"
#include "sylver/tablebase/table_query.hpp"

namespace sylver {

/// Builds the table, from the checkpoint if there is one. Only the leading rank calls this.
TableAnswers build_table(const TableBuild& job, std::optional<Checkpoint> checkpoint);

/// The other ranks serve build_table() with the remote task of this name.
inline constexpr std::string_view kSharedTableTask = "shared table";
std::string serve_shared_table(const std::string& message, const Budget& own);

}  // namespace sylver
