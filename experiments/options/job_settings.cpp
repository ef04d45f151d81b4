#include "experiments/options/job_settings.hpp"

namespace sylver::cli {

Flags RowOptions::table_flags(SharedOptions& shared, Place place) {
  Flags flags = shared.with_shared(
      "game n moves position gaps m finite file book campaign focus nim nim-to all method table-to "
      "openings "
      "double-check "
      "threads memory time time-each scratch checkpoint window kernel quiet",
      {claim_flag(claims),
       path_flag("expect", "CSV", "Fail, with status 1, if the rows differ from this table",
                 expect),
       path_flag("out", "DIR", "Folder for the CSV and its manifest. Default: results", out),
       shared.needing(GameKind::kTables,
                      path_flag("start-from", "PATH",
                                "Take the rows of this table, or of those in this folder, as known",
                                start_from)),
       dry_run_flag(dry_run)});
  std::erase_if(flags, [place](const Flag& flag) {
    const bool needs_files = flag.name == "out" || flag.name == "start-from";
    return (flag.name == "game" && place != kConfig) || (needs_files && place == kTable);
  });
  for (Flag& flag : flags) {
    flag.set = [this, name = flag.name, set = flag.set](Text text) {
      given[std::string(name)] = text;
      if (given.contains("moves") && given.contains("position")) {
        throw BadInput("moves and position mean the same; give one");
      }
      set(text);
    };
  }
  return flags;
}

void JobSettings::make_way_for(const std::string& name) {
  // A config's nim-to would otherwise outrank the flag.
  if (name == "nim" && given.erase("nim-to") > 0) spec.nim_to.reset();
  if (name == "moves" || name == "position") {
    for (const char* alias : {"moves", "position"}) {
      if (lines.erase(alias) > 0) given.erase(alias);
    }
  }
  lines.erase(name);
}

}  // namespace sylver::cli
