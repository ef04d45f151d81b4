// The positions that a job of Conway's game is about: one, a family, or the lines of a file.
#pragma once

#include "sylver/solve/classic/turns.hpp"
#include "sylver/text/table_reader.hpp"

namespace sylver {

/// Throws BadInput, which names the line or the parameters at fault. What is doubtful in a file is
/// added to `remarks`.
std::vector<Record> positions_of(const JobSpec& spec, std::vector<std::string>& remarks);

/// Calls `action` with the text of each position in a list or a table. Throws BadInput if there is
/// none, if it is not clear which cells are generators, or if a row is not about Conway's game.
void for_each_position(TableReader& list, const std::function<void(const std::string&)>& action);

/// Makes a record of each of those positions. `name` is the file's.
std::vector<Record> parse_position_list(std::string_view text, std::string_view name,
                                        const JobSpec& spec, std::vector<std::string>& remarks);

/// Gives nothing if the position is too large to hold.
std::optional<Monoid> monoid_of(const Record& record);
Cell position_cell(const Record& record);

}  // namespace sylver
