// The table of a campaign: a row for each reply to an opening, with its answer or its candidates.
//
// A row's `member.n` is the reply. An open row is assumed if an assumed fact has shortened its
// list.
#pragma once

#include "sylver/classic/book/book.hpp"
#include "sylver/solve/record_batch.hpp"

namespace sylver {

/// It is asked before each candidate, since a large opening has millions of them.
using GoesOn = std::function<bool()>;

/// Leaves out the multiples of the opening, and the replies that lose by Hutchings' theorem.
std::vector<Record> replies_to(int opening, Range replies);

/// Lists the row's candidates up to `most`, from where an earlier run has stopped.
void list_candidates(Record& reply, std::int64_t most, const GoesOn& goes_on);
/// Takes the row's answer from the book, if that has a better one, and says whether it has any.
bool look_up_answer(Book& book, Record& reply);
/// Strikes the candidates that the book refutes.
void look_up_candidates(Book& book, Record& reply, const GoesOn& goes_on);

class CampaignFormat : public RecordBatch {
 public:
  explicit CampaignFormat(int opening) : opening_(opening) {}

  void describe(Manifest& manifest) const override;
  [[nodiscard]] std::string label(const Record& record) const override;
  void write(std::span<const Record* const> all, Manifest& manifest) const override;
  [[nodiscard]] DataTable table(std::span<const Record> shown) const override;

 protected:
  int opening_;
};

}  // namespace sylver
