#include "experiments/render/terminal.hpp"

#include <nlohmann/json.hpp>

#include "experiments/render/answers.hpp"

namespace sylver::cli {
namespace {

struct Terminal {
  bool json;
  Console& console;

  void operator()(std::monostate /*nothing*/) const {}
  void operator()(const std::string& words) const { print(words); }
  void operator()(const Summary& summary) const { print(summary.words); }
  void operator()(const Document& document) const { deliver("-", document); }
  void operator()(const RowStream& table) const { print(table); }
  void operator()(const DataTable& table) const { print(table); }

  void operator()(const Solved& solved) const {
    const Job& job = *solved.job;
    if (json) {
      for (const Record& record : job.records()) print_json(answer_json(job.spec(), record));
    } else if (job.traits().lone) {
      print(answer_text(job.spec(), job.records().front()));
    } else {
      const bool is_for_reading = solved.is_saved || stdout_is_terminal();
      print(is_for_reading ? readable_table(job).text().aligned() : job.table().csv());
    }
    const std::string verdicts = solved.verdicts ? solved.verdicts->text() : "";
    if (!verdicts.empty()) print("\n" + verdicts);
  }

  void operator()(const Judged& judged) const {
    json ? print_json(judged.verdicts.json(judged.game)) : print(judged.verdicts.text());
  }

  void operator()(const Proof& proof) const {
    if (json) return print_json(proof_json(proof));
    for (const std::string& paragraph : proof_in_words(proof)) {
      const bool is_output_taken = proof.saved && proof.saved->on_standard_output;
      is_output_taken ? console.info(trimmed(paragraph)) : print(paragraph);
    }
  }

  static void print_json(const Json& object) { print(compact(object) + "\n"); }
};

}  // namespace

void show_on_terminal(const Content& content, const Options& options, Console& console) {
  std::visit(Terminal{options.json, console}, content);
}

}  // namespace sylver::cli
