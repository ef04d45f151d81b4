// The table of a campaign: a row for each reply to an opening, with its answer or its candidates.
//
// A row's `member.n` is the reply. The `reason` of an answered row says how far it was checked, and
// an open row has the method "assumed" if an assumed fact has shortened its list.
#pragma once

#include "sylver/classic/book/book.hpp"
#include "sylver/solve/record_batch.hpp"

namespace sylver {

/// Leaves out the multiples of the opening, and the replies that lose by Hutchings' theorem.
std::vector<Record> replies_to(int opening, Range replies);

/// Gives a row all its candidates, unless an earlier run has left a list that rests on our own
/// work.
void start_row(Record& reply);
/// Takes the row's answer from the book, if that has a better one, and says whether it has any.
bool look_up_answer(Book& book, Record& reply);
/// Strikes the candidates that the book refutes.
void look_up_candidates(Book& book, Record& reply);

/// The moves that an open row has left, as the manifest of a campaign or of a sweep holds them.
Json candidates_json(const Answer::Partial& partial);
void read_candidates(const Json& row, Answer::Partial& partial);

class CampaignFormat : public RecordBatch {
 public:
  explicit CampaignFormat(int opening) : opening_(opening) {}

  void describe(Manifest& manifest) const override;
  [[nodiscard]] std::string label(const Record& record) const override;
  [[nodiscard]] std::vector<Record> read(const Manifest& manifest,
                                         std::string_view csv) const override;
  void write(std::span<const Record* const> all, Manifest& manifest) const override;
  [[nodiscard]] Grid grid(std::span<const Record> shown) const override;

 protected:
  int opening_;
};

/// Throws BadInput for a setting that a campaign does not take.
std::unique_ptr<RecordBatch> campaign_batch(const JobSpec& spec);

}  // namespace sylver
