#include "sylver/results/row_source.hpp"

#include <fmt/format.h>

#include <iterator>

namespace sylver {
namespace {

auto values_of(const Answer& a) {
  return std::tuple(a.outcome, a.nim, a.winning_moves, a.moves_complete, a.disputed,
                    a.known() ? a.evidence.trust : Trust::kOnce,
                    a.nim ? a.nim_evidence.trust : Trust::kOnce);
}

bool has_other_moves_left(const MovesLeft& a, const MovesLeft& b) {
  return a.refuted_to != b.refuted_to || a.refuted.size() != b.refuted.size() || a.open != b.open ||
         a.unexamined_from != b.unexamined_from;
}

}  // namespace

void add_sources(RowSources& sources, const RowSources& more) {
  sources.insert(sources.end(), more.begin(), more.end());
  sort_distinct(sources);
}

void credit(RowSources& sources, const Answer& before, const Answer& after,
            const RowSources& from) {
  const bool gains = values_of(before) != values_of(after) ||
                     (!after.known() && has_other_moves_left(before.left, after.left));
  if (!gains) return;
  const bool stands_alone =
      after.moves_complete
          ? !before.moves_complete && !after.evidence.methods.has(Method::kOpenings)
          : after.known() && !before.known();
  if ((stands_alone && !before.nim) || before.disputed) sources.clear();
  add_sources(sources, from);
}

std::string in_words(const RowSources& sources) {
  std::string text;
  const std::string* file = nullptr;
  for (const RowSource& source : sources) {
    const bool is_new_file = file == nullptr || *file != source.file;
    if (file != nullptr) text += is_new_file ? "; " : ",";
    if (is_new_file) text += source.file;
    file = &source.file;
    if (source.run == 0) continue;
    fmt::format_to(std::back_inserter(text), " run {} ({}){}", source.run, source.commit,
                   source.or_earlier ? " or earlier" : "");
  }
  return text;
}

}  // namespace sylver
