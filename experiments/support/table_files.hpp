// Reads the rows of one game and rules from files and folders, each row with its source.
#pragma once

#include <set>

#include "experiments/report/source_table.hpp"

namespace sylver {
class Manifest;
}

namespace sylver::cli {

class TableFiles {
 public:
  /// Without a game, the rows are read by n and may name none.
  TableFiles(const GameKind* game, std::string rules);

  /// Takes a CSV, a manifest or a folder of such. A folder may hold other files and other games. A
  /// CSV is read through its manifest, and is held against it if the two differ. Throws BadInput,
  /// or CheckFailed for a damaged manifest.
  void read(const std::filesystem::path& path, Console& console);
  /// Takes one file. Unless it `is_named` by the user, it may be of another game, or no table.
  void read_one(const std::filesystem::path& path, bool is_named, Console& console) {
    read_file({path, path, is_named}, console);
  }
  /// Reads a folder whose files the sources name without it.
  void read_shipped(const std::filesystem::path& folder, Console& console);

  /// Takes the rows by n of a CSV that has been read already. A manifest beside it adds its runs,
  /// checks and refutations if it is of just this text.
  void read_named(const SourceTable& table);

  std::vector<Record> rows;

 private:
  struct Input {
    std::filesystem::path path;
    std::filesystem::path name;  ///< The sources call it this.
    bool is_named;               ///< The user named it, so it has to be a table of this game.

    [[nodiscard]] Input with_ending(const char* ending) const;
  };

  void read_folder(const std::filesystem::path& folder, const std::filesystem::path& name,
                   Console& console);
  void read_file(const Input& input, Console& console);
  /// Returns false if the text is no manifest of this game and rules.
  bool read_manifest(const Input& json, const Input& csv, Console& console);
  void add_rows_of(const Manifest& manifest, const Input& json, const Input& csv, Console& console);
  void read_csv(const Input& input, const RowSource& source, Console& console);
  void add_rows_of(TableReader table, const RowSource& source);

  const GameKind* game_;
  RowGame wanted_;
  std::set<std::filesystem::path> seen_;
};

}  // namespace sylver::cli
