// Answers, for people and for programs.
#pragma once

#include "sylver/results/data_table.hpp"
#include "sylver/results/manifest.hpp"
#include "sylver/solve/job.hpp"

namespace sylver::cli {

/// A reader needs only these columns of a campaign's table.
inline constexpr std::array kCampaignColumns = {"reply",  "answer",  "witness",
                                                "method", "checked", "candidates"};

inline std::string assumed_note(std::ptrdiff_t rows) {
  return "rows that rest on assumed facts: " + std::to_string(rows);
}

std::string answer_text(const JobSpec& spec, const Record& record);
Json answer_json(const JobSpec& spec, const Record& record);
/// Gives the job's records, with the columns that a reader needs.
DataTable readable_table(const Job& job);
/// Ends each row with the changes to the rules, if there are any, and the name of the game.
DataTable naming_game(DataTable table, const JobSpec& spec);

}  // namespace sylver::cli
