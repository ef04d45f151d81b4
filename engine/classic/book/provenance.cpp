// The part of a Book that says where its imported facts came from, and what rests on them.
#include <set>

#include "sylver/classic/book/book.hpp"
#include "sylver/classic/book/fact_columns.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver {
namespace {

/// A book gets this version with its first origin. Until then, earlier releases can still use it.
constexpr std::int64_t kVersionWithOrigins = 2;

std::int64_t seal_of(FactId fact, const Origin& origin) {
  return static_cast<std::int64_t>(
      checksum(fmt::format("{}|{}|{}|{}", fact, origin.method, origin.source, origin.checked)));
}

}  // namespace

bool Book::has_origins() { return database_.integer("PRAGMA user_version") >= kVersionWithOrigins; }

Origin Book::origin_of(FactId fact) {
  Origin origin;
  if (!has_origins()) return origin;
  database_.run("SELECT method, source, checked, checksum FROM origins WHERE fact = ?", {fact},
                [&](const Database::Row& row) {
                  origin = {row.text(0), row.text(1), row.text(2)};
                  if (seal_of(fact, origin) != row.integer(3))
                    database_.report_damage("the origin of a fact fails its checksum");
                });
  return origin;
}

void Book::keep_origin(FactId fact, const Origin& origin) {
  if (origin.empty()) return;
  if (!has_origins()) {
    database_.run(
        "CREATE TABLE origins (fact INTEGER PRIMARY KEY, method TEXT NOT NULL, "
        "source TEXT NOT NULL, checked TEXT NOT NULL, checksum INTEGER NOT NULL)");
    database_.run(fmt::format("PRAGMA user_version = {}", kVersionWithOrigins));
  }
  database_.run("INSERT OR REPLACE INTO origins VALUES (?, ?, ?, ?, ?)",
                {fact, origin.method, origin.source, origin.checked, seal_of(fact, origin)});
}

Fact Book::traced(Fact fact) {
  if (!fact.assumed()) return fact;
  const std::vector<FactId> parts = fact.premises.empty() ? std::vector{fact.id} : fact.premises;
  if (fact.is_imported() && parts == std::vector{fact.id}) fact.origin = origin_of(fact.id);
  std::vector<Premise> claims;
  // A fact is younger than its premises, so this loop still reaches those that it adds.
  std::set<FactId, std::greater<>> reached(parts.begin(), parts.end());
  for (const FactId id : reached) {
    for (Fact& step : select("SELECT * FROM facts WHERE id = ?", {id})) {
      // The premises of an imported fact are only the witnesses that came with it.
      std::vector<Fact> below = step.is_imported() ? std::vector<Fact>() : premises_of(id);
      std::erase_if(below, [](const Fact& premise) { return !premise.assumed(); });
      for (const Fact& premise : below) reached.insert(premise.id);
      if (!step.assumed() || !below.empty()) continue;
      step.origin = origin_of(id);
      claims.push_back(step.as_premise());
    }
  }
  sort_distinct(claims);
  fact.answer.evidence.premises = fact.answer.nim_evidence.premises = claims;
  return fact;
}

Fact Book::summary_of(const Fact& stored) {
  return traced(merged(facts_about(stored.position), {true, true}).value_or(stored));
}

std::string Book::source_of(const std::filesystem::path& file, bool is_import) {
  if (file == "-") return "standard input";
  // The table `sources` is optional in version 1, and older releases ignore it.
  if (is_import)
    database_.run("CREATE TABLE IF NOT EXISTS sources (path TEXT PRIMARY KEY, name TEXT)");
  const bool has_sources =
      database_.integer("SELECT count(*) FROM sqlite_master WHERE name = 'sources'") != 0;
  const auto first_of = [this](std::string_view sql, const std::string& value) {
    std::optional<std::string> found;
    database_.run(sql, {value}, [&](const Database::Row& row) { found = row.text(0); });
    return found;
  };
  const std::filesystem::path path = std::filesystem::absolute(file).lexically_normal();
  const std::optional<std::string> known =
      has_sources ? first_of("SELECT name FROM sources WHERE path = ?", path) : std::nullopt;
  // Release 0.1 kept no paths, so only a pass over the facts finds its names. They have no folder.
  const auto is_taken = [&](const std::string& name) {
    if (has_sources && first_of("SELECT name FROM sources WHERE name = ?", name)) return true;
    return !std::filesystem::path(name).has_parent_path() &&
           first_of("SELECT source FROM facts WHERE source = ? LIMIT 1", name);
  };

  // What `list` shows as a source selects it too.
  std::string typed = decode_text(file.string());
  if (!is_import && known != typed && is_taken(typed)) {
    if (!known) return typed;
    throw BadInput(
        fmt::format("{0} may be the source of that name, or the file here, which is {1}; "
                    "give ./{0} for this file, or run from another folder",
                    typed, *known));
  }
  if (known) return *known;

  std::filesystem::path name = path.filename();
  for (auto folder = path.parent_path(); name != path && is_taken(decode_text(name.string()));
       folder = folder.parent_path()) {
    name = folder.has_filename() ? folder.filename() / name : path;
  }
  std::string source = decode_text(name.string());
  if (is_import) database_.run("INSERT INTO sources VALUES (?, ?)", {path.string(), source});
  return source;
}

}  // namespace sylver
