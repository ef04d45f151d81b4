#include "sylver/solve/result_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sylver/core/checksum.hpp"
#include "sylver/core/version.hpp"
#include "sylver/solve/stored_table.hpp"

namespace sylver {
namespace {

namespace fs = std::filesystem;

/// A sweep that took less is cheap enough to compute again, which checks it.
constexpr double kShortSweepSeconds = 60;

/// Gives nothing if there is no such file, and an empty text if it is too large to be ours.
std::optional<std::string> contents_of(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path, error)) return std::nullopt;
  if (!fs::is_regular_file(path, error)) throw BadInput(path.string() + " is not a file");
  return fs::file_size(path) <= kLargestResultFile ? read_file(path) : "";
}

/// Renames the file to a name that is not taken, and returns that.
fs::path set_aside(const fs::path& path) {
  fs::path aside = path.string() + ".previous";
  for (int copy = 2; fs::exists(aside); ++copy) {
    aside = fmt::format("{}.{}.previous", path.string(), copy);
  }
  fs::rename(path, aside);
  return aside;
}

FileLock lock_output(const Output& output) {
  std::optional<FileLock> lock = lock_in(output.stem.parent_path(), output.stem.filename());
  if (lock) return std::move(*lock);
  throw BadInput(fmt::format("another run is writing {}.csv; wait for it, or use another `out`",
                             output.stem.string()));
}

/// Names the `hidden` results that no record of the batch asks for. Returns "" if there are none.
std::string name_left_out(std::span<const Record* const> hidden, const RecordBatch& batch) {
  constexpr std::size_t kMostNamed = 5;
  std::map<std::string, Question> asked;
  for (const Record& record : batch.records) {
    if (!record.refused) asked[batch.label(record)] = record.question;
  }
  std::map<std::string_view, std::vector<int>> ns;
  std::vector<std::string> names;
  for (const Record* record : hidden) {
    const std::string label = batch.label(*record);
    std::string_view what = "row";
    if (const auto now = asked.find(label); now != asked.end()) {
      const bool loses_moves = record->question.all_moves && !now->second.all_moves;
      what = record->question.nim && !now->second.nim ? "nim-value" : "list of moves";
      if (what != "nim-value" && !loses_moves) continue;
    }
    record->position.n ? ns[what].push_back(*record->position.n)
                       : names.push_back(fmt::format("the {} of {}", what, label));
  }
  // A position of classic has a record for each question that was asked of it.
  names.erase(std::unique(names.begin(), names.end()), names.end());
  for (const auto& [what, some] : ns)
    names.push_back(fmt::format("the {} of n = {}", what, format_runs(some)));
  const std::size_t more = names.size() - std::min(names.size(), kMostNamed);
  names.resize(names.size() - more);
  if (more > 0) names.push_back(fmt::format("and {} more", more));
  return fmt::format("{}", fmt::join(names, ", "));
}

/// A sweep's row names a winning move, assumes nothing, and is not spared what takes no time.
bool is_worth_taking(const Record& row) {
  const Answer& answer = row.answer;
  const auto is_table = [](const RowSource& source) { return source.file != kByTheRules; };
  const bool has_table = std::ranges::any_of(row.sources, is_table) || !row.parts.empty();
  return answer.disputed || (has_table && !answer.lacks_move() && !answer.assumed());
}

/// Gives each part its earlier sources, and the run if the part has gained by it. The row then has
/// the sources of the parts that it needs.
void credit_parts(Record& row, const std::vector<Part>& earlier, const RowSources& run) {
  const Part blank;
  std::map<std::vector<int>, const Part*> by_moves;
  for (const Part& part : earlier) by_moves[part.moves] = &part;
  for (Part& part : row.parts) {
    const Part& before = *by_moves.try_emplace(part.moves, &blank).first->second;
    part.sources = before.sources;
    credit(part.sources, before.answer, part.answer, run);
    if (part.needed) add_sources(row.sources, part.sources);
  }
}

}  // namespace

ResultStore::ResultStore(Output output, const JobSpec& spec, RecordBatch& batch,
                         const std::function<bool(const Record&)>& comes_again)
    : output_(std::move(output)), batch_(batch) {
  if (!output_.stem.has_filename()) throw BadInput("the output has no name", "out");
  if (!output_.stem.has_parent_path()) output_.stem = "." / output_.stem;
  manifest_path_ = output_.stem.string() + ".json";
  csv_path_ = output_.stem.string() + ".csv";
  if (!output_.temporary) {
    blaming("out", [&] {
      require_writable(output_.stem.parent_path());
      if (!output_.read_only) lock_.emplace(lock_output(output_));
    });
  }
  load();

  std::map<RecordBatch::Key, Question> asked;
  for (const Record& record : batch_.records) {
    if (!record.refused) asked[batch_.key(record)] = record.question;
  }
  Manifest own;
  batch_.describe(own);
  repeating_ = manifest_.at("finished") == true && manifest_.seconds() < kShortSweepSeconds &&
               manifest_.at("range") == own.at("range") && asked.size() == earlier_.size();
  std::vector<const Record*> hidden;
  for (const auto& [key, record] : earlier_) {
    const auto now = asked.find(key);
    if (now == asked.end() ? record.answer.known() : record.question.nim && !now->second.nim)
      hidden.push_back(&record);
    repeating_ &= hidden.empty() && record.answer.covers(record.question) && comes_again(record);
  }
  // A CSV that stays as it is loses nothing, though its manifest may hold further rows.
  if (!hidden.empty() && contents_of(csv_path_) != batch_.table(with_earlier_answers()).csv())
    left_out_ = name_left_out(hidden, batch_);
  if (!output_.start_from.empty()) blaming("start-from", [&] { take_sources(spec); });
  // The rows of another table may have taken hours.
  repeating_ &= sources_.empty() && !manifest_.has("sources");
  if (!repeating_) batch_.records = with_earlier_answers();
}

void ResultStore::take_sources(const JobSpec& spec) {
  const fs::path& named = output_.start_from;
  if (!spec.game->has(GameKind::kTables))
    throw BadInput("only a game on {2..n} can start from another table");
  if (!fs::exists(named))
    throw BadInput(fmt::format("`start_from`: {} is missing", named.string()));
  KnownRows known(spec.game, spec.rules);
  if (fs::is_directory(named)) {
    for (const fs::path& path : table_files_in(named)) {
      if (path.extension() == ".json") read_source(path, path.lexically_relative(named), known);
      if (is_bare_csv(path)) read_csv(path, path.lexically_relative(named), known);
    }
  } else if (is_bare_csv(named)) {
    read_csv(named, std::nullopt, known);
  } else {
    read_source(fs::path(named).replace_extension(".json"), std::nullopt, known);
  }

  std::vector<GamePosition> positions;
  for (const Record& record : batch_.records) positions.push_back(record.position);
  for (const Record& row : known.about(positions)) {
    if (!is_worth_taking(row)) continue;
    Record& own = earlier_.try_emplace(batch_.key(row), Record{row.position}).first->second;
    const Answer before = own.answer;
    try {
      batch_.take(own, row);
    } catch (const CheckFailed& dispute) {
      throw CheckFailed(fmt::format("{} contradicts {}: {}", manifest_path_.string(),
                                    in_words(row.sources), dispute.what()));
    }
    credit(own.sources, before, own.answer, row.sources);
  }
}

bool ResultStore::is_bare_csv(const fs::path& path) const {
  std::error_code missing;
  return output_.read_csv && lowered(path.extension().string()) == ".csv" &&
         !fs::exists(fs::path(path).replace_extension(".json")) &&
         !fs::equivalent(path, csv_path_, missing);
}

void ResultStore::read_csv(const fs::path& path, const std::optional<fs::path>& in_folder,
                           KnownRows& known) {
  std::vector<Record> rows = output_.read_csv(path, !in_folder);
  if (rows.empty()) return;
  const std::string name = in_folder.value_or(path.filename()).string();
  for (Record& row : rows) {
    row.sources = {{name}};
    known.add(std::move(row));
  }
  const std::string sum = fmt::format("{:016x}", checksum(read_file(path)));
  sources_.push_back(compact({{"file", name}, {"csv_xxh3", sum}, {"commits", Json::array()}}));
}

void ResultStore::read_source(const fs::path& path, const std::optional<fs::path>& in_folder,
                              KnownRows& known) {
  std::error_code missing;
  if (fs::equivalent(path, manifest_path_, missing)) return;
  const std::optional<std::string> text = contents_of(path);
  if (!text) throw BadInput(fmt::format("`start_from`: the manifest {} is missing", path.string()));
  const std::string name = in_folder.value_or(path.filename()).string();
  const auto read = [&](const Manifest& found) {
    require_own_job(found, path, true);
    std::vector<std::string> commits;
    for (const Json& run : found.at("runs")) commits.push_back(run.at("commit"));
    sort_distinct(commits);
    const Json entry = {{"file", name}, {"csv_xxh3", found.at("csv_xxh3")}, {"commits", commits}};
    for (Record& row : stored_rows(found, name)) known.add(std::move(row));
    sources_.push_back(compact(entry));
  };
  try {
    Manifest::parse(*text, path, read);
  } catch (const DamagedFile& unfit) {
    // A folder holds the tables of other jobs too, and files that are no manifests.
    if (!in_folder) throw BadInput(fmt::format("`start_from`: {}", unfit.what()));
  }
}

void ResultStore::require_own_job(const Manifest& found, const fs::path& path,
                                  bool after_any_moves) const {
  Manifest own;
  batch_.describe(own);
  if (after_any_moves) own["job"]["moves"] = found.at("job").value("moves", Json());
  if (batch_.is_same_job(found.at("job"), own.at("job"))) return;
  const bool same_rules = found.at("job").value("rules", "") == own.at("job").value("rules", "");
  throw DamagedFile(path.string() + " is of another game, start or method" +
                    (same_rules ? "" : ", since its rules differ"));
}

void ResultStore::load() {
  const std::optional<std::string> csv = contents_of(csv_path_);
  const std::optional<std::string> text = contents_of(manifest_path_);
  if (!text) {
    if (csv) obstacle_ = csv_path_.string() + " has no manifest";
    return;
  }
  try {
    manifest_ = Manifest::parse(*text, manifest_path_, [&](const Manifest& found) {
      require_own_job(found, manifest_path_);
      for (Record& record : batch_.read(found, csv && found.lists_csv(*csv) ? *csv : "")) {
        // An assumed fact may have been withdrawn since, and a question that names no output may
        // now be asked with another book.
        const bool uses_book = record.answer.evidence.methods.has(Method::kBook);
        if (record.answer.assumed() || (output_.temporary && uses_book)) continue;
        const RecordBatch::Key key = batch_.key(record);
        earlier_[key] = std::move(record);
      }
    });
  } catch (const DamagedFile& damage) {
    obstacle_ = damage.what();
  }
}

std::vector<Record> ResultStore::with_earlier_answers() const {
  std::vector<Record> records = batch_.records;
  for (Record& record : records) {
    const auto earlier = earlier_.find(batch_.key(record));
    if (record.refused || earlier == earlier_.end()) continue;
    record.answer = earlier->second.answer;
    record.parts = earlier->second.parts;
    record.settled = earlier->second.settled;
    record.earlier_seconds = earlier->second.earlier_seconds;
  }
  return records;
}

void ResultStore::set_aside_obstacles(const Budget& budget) {
  if (!obstacle_.empty()) {
    std::vector<std::string> kept;
    for (const fs::path& path : {csv_path_, manifest_path_}) {
      if (fs::exists(path)) kept.push_back(set_aside(followed(path)).string());
    }
    budget.note(fmt::format("{}; computing again, and keeping {}", std::exchange(obstacle_, ""),
                            fmt::join(kept, " and ")));
  } else if (const auto csv = contents_of(csv_path_); csv && !manifest_.lists_csv(*csv)) {
    budget.note(fmt::format("{} differs from its manifest; writing it again, and keeping {}",
                            csv_path_.string(), set_aside(followed(csv_path_)).string()));
  }
}

void ResultStore::record_sources(const Budget& budget) {
  if (sources_.empty() && !output_.start_from.empty())
    budget.note(output_.start_from.string() + " has no other table of this job to start from");
  for (const std::string& source : sources_) {
    Json& listed = manifest_["sources"];
    const Json entry = Json::parse(source);
    if (std::count(listed.begin(), listed.end(), entry) == 0) listed.push_back(entry);
  }
}

void ResultStore::begin_run(const Budget& budget, std::string_view kernel,
                            const std::function<void(const std::string&)>& inform) {
  if (output_.read_only) throw BadInput("a job cannot run with an output that is read-only");
  if (lock_) lock_->warn_if_void(budget);
  set_aside_obstacles(budget);
  if (!left_out_.empty()) {
    budget.note(
        fmt::format("{} will leave out results that this sweep does not ask for ({}); they stay in "
                    "{}, and a wider sweep restores them",
                    csv_path_.string(), left_out_, manifest_path_.string()));
  }
  if (repeating_ && !fs::exists(csv_path_)) {
    replace_file(csv_path_, batch_.table(with_earlier_answers()).csv());
  }
  // A manifest lists only the runs that its rows come from.
  if (repeating_ || (earlier_.empty() && manifest_.at("finished") == true)) manifest_ = Manifest();
  batch_.describe(manifest_);
  // A sweep over a range of n counts the stored rows outside that range too.
  const auto is_kept = [](const Record& record) { return record.settled && !record.refused; };
  const auto kept = manifest_.at("range").is_null()
                        ? std::ranges::count_if(batch_.records, is_kept)
                        : std::ranges::count_if(
                              earlier_, is_kept, [](auto& e) -> auto& { return e.second; });
  if (kept > 0 && !repeating_) {
    const bool is_first = !sources_.empty() && manifest_.at("runs").empty();
    inform(fmt::format("keeping {} finished rows from {}", kept,
                       (is_first ? output_.start_from : manifest_path_).string()));
  }
  record_sources(budget);
  manifest_.begin_run(output_.config, budget, kernel);
}

/// Whether the records are whole, and so may replace those of the run that they repeat.
bool ResultStore::confirms_earlier_run() const {
  bool whole = true;
  for (const Record& record : batch_.records) {
    const auto earlier = earlier_.find(batch_.key(record));
    if (record.refused || earlier == earlier_.end()) continue;
    require_agreement(earlier->second.answer, record.answer, batch_.label(record));
    whole &= record.answer.covers(record.question);
  }
  return whole;
}

void ResultStore::credit_this_run() {
  const RowSources run = {
      {"", static_cast<int>(manifest_.at("runs").size()), std::string(commit())}};
  const Record blank;
  for (Record& record : batch_.records) {
    const auto earlier = repeating_ ? earlier_.end() : earlier_.find(batch_.key(record));
    const Record& before = earlier == earlier_.end() ? blank : earlier->second;
    record.sources = before.sources;
    credit(record.sources, before.answer, record.answer, run);
    credit_parts(record, before.parts, run);
  }
}

void ResultStore::save(bool finished) {
  if (repeating_ && !(confirms_earlier_run() && finished)) return;
  credit_this_run();
  std::map<RecordBatch::Key, const Record*> by_key;
  for (const auto& [key, record] : earlier_) by_key[key] = &record;
  for (const Record& record : batch_.records) {
    if (record.refused) continue;
    const Record*& kept = by_key[batch_.key(record)];
    // A settled row stays so while it waits for a second computation. A disputed one is unknown.
    const bool waits = kept != nullptr && kept->settled && !record.settled && record.answer.known();
    if (!waits) kept = &record;
  }
  std::vector<const Record*> all;
  for (const auto& [key, record] : by_key) all.push_back(record);
  batch_.write(all, manifest_);

  const std::string csv = batch_.table(batch_.records).csv();
  manifest_.update(csv, finished);
  make_folder(manifest_path_.parent_path());
  replace_file(manifest_path_, manifest_.text());
  replace_file(csv_path_, csv);
}

}  // namespace sylver
