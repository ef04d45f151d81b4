#include "sylver/solve/source_codec.hpp"

#include <cstdlib>

namespace sylver {
namespace {

RowSource run_of(const Manifest& manifest, int run, bool or_earlier = false) {
  return {"", run, manifest.at("runs").at(run - 1).at("commit"), or_earlier};
}

/// Gives the number that follows `mark` in the words of a step.
std::optional<int> number_after(const std::string& task, std::string_view mark) {
  const std::size_t at = task.find(mark);
  if (at == std::string::npos) return std::nullopt;
  return static_cast<int>(std::strtol(task.c_str() + at + mark.size(), nullptr, 10));
}

}  // namespace

Json with_sources(Json row, const RowSources& sources) {
  for (const auto& [file, run, commit, or_earlier] : sources) {
    if (!file.empty()) {
      row["taken_from"].push_back({file, run, commit, or_earlier});
    } else if (or_earlier) {
      row["runs_up_to"] = run;
    } else {
      row["runs"].push_back(run);
    }
  }
  return row;
}

RowSource some_run_of(const Manifest& manifest) {
  const auto runs = static_cast<int>(manifest.at("runs").size());
  return runs == 0 ? RowSource() : run_of(manifest, runs, runs > 1 || manifest.has("sources"));
}

SourceReader::SourceReader(const Manifest& manifest) : manifest_(manifest) {
  // A row that came from another table may be held by a later step that did not give it.
  if (manifest.rows_name_runs() || manifest.has("sources")) return;
  for (int run = 0; const Json& listed : manifest.at("runs")) {
    ++run;
    for (const Json& step : listed.at("steps")) {
      const std::string task = step.at("task");
      steps_.push_back({.run = run,
                        .first_n = number_after(task, "for n = ").value_or(2),
                        .last_n = step.at("n"),
                        .opening = number_after(task, "opening ").value_or(0),
                        .window = step.value("window", 0),
                        .nim = task.find("nim-values") != std::string::npos,
                        .check = task.starts_with("second computation")});
    }
  }
}

std::vector<int> SourceReader::runs_by_steps(int n, const Answer& answer) const {
  std::vector<int> runs;
  const auto add = [&](int opening, bool nim, bool check, const Evidence* made) {
    const auto step = std::ranges::find_if(steps_, [&](const Step& s) {
      return s.first_n <= n && n <= s.last_n && s.opening == opening && s.check == check &&
             (s.nim || !nim) && (made == nullptr || s.window == made->window.value_or(0));
    });
    if (step != steps_.end()) runs.push_back(step->run);
    return step != steps_.end();
  };
  const auto add_part = [&](int opening, bool nim, const Evidence& made) {
    return add(opening, nim, false, &made) &&
           (!made.double_checked() || add(opening, nim, true, nullptr));
  };
  if (!answer.known()) {
    // An opening that a smaller one answers has no table.
    for (int opening = 2; opening <= std::min(answer.left.refuted_to, n); ++opening)
      add(opening, false, false, nullptr);
    return runs;
  }
  const bool is_by_opening = !answer.moves_complete && !answer.winning_moves.empty();
  const int opening = is_by_opening ? narrowed(answer.winning_moves).front() : 0;
  const bool is_whole = add_part(opening, false, answer.evidence) &&
                        (!answer.nim || add_part(0, true, answer.nim_evidence));
  return is_whole ? runs : std::vector<int>();
}

RowSources SourceReader::sources_of(const Json& row, const Record& record) const {
  RowSources sources;
  const bool has_steps = record.position.n && !steps_.empty();
  for (const int run : has_steps ? runs_by_steps(*record.position.n, record.answer)
                                 : row.value("runs", std::vector<int>()))
    sources.push_back(run_of(manifest_, run));
  if (row.contains("runs_up_to")) sources.push_back(run_of(manifest_, row["runs_up_to"], true));
  for (const Json& taken : row.value("taken_from", Json::array()))
    sources.push_back({taken.at(0), taken.at(1), taken.at(2), taken.at(3)});
  if (sources.empty() && !manifest_.rows_name_runs()) return {some_run_of(manifest_)};
  sort_distinct(sources);
  return sources;
}

}  // namespace sylver
