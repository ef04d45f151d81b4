#include "sylver/search/outcome_file.hpp"

#include "sylver/platform/scratch_files.hpp"
#include "sylver/platform/scratch_room.hpp"

namespace sylver {
namespace {

/// The header is the first piece of the checksum, and each later piece has this many keys.
constexpr std::size_t kKeysPerPiece = 4096;

/// The second number is the version. The last is of the file's name, which says what keys mean.
std::vector<Word> header_for(const std::filesystem::path& path, const OutcomeTable& table) {
  return {magic_number("sylvppos"), 1, table.words(), checksum(path.filename().string())};
}

}  // namespace

void save_outcomes(const std::filesystem::path& path, const OutcomeTable& table,
                   const Budget& budget) {
  save_in_scratch(budget, path, [&](File& file) {
    FileWriter out(file, kKeysPerPiece * table.words() * sizeof(Word));
    out.array(header_for(path, table));
    out.end_piece();
    Workers one(1);
    table.for_each_p(one, [&](std::span<const Word> key) { out.array(key); });
    out.seal();
  });
}

void load_outcomes(const std::filesystem::path& path, OutcomeTable& table, const Budget& budget) {
  if (!std::filesystem::exists(path)) return;
  FileReader in(path);
  const std::vector<Word> expected = header_for(path, table);
  const std::vector<Word> header = in.array<Word>(expected.size());
  const std::size_t key_bytes = table.words() * sizeof(Word);
  in.require(in.left() > 0 && (in.left() - sizeof(Word)) % key_bytes == 0, "fails its checksum");
  in.unseal(kKeysPerPiece * key_bytes, header.size() * sizeof(Word));
  in.require_known(header[1] == expected[1]);
  in.require(header == expected, "is of another search");

  // The keys come in the order of their hashes, and would crowd one end of a table that grew.
  Workers workers(budget.threads);
  table.reserve(in.left() / key_bytes, workers);
  for (std::vector<Word> key(table.words()); in.left() > 0;) {
    in.read(std::as_writable_bytes(std::span(key)));
    table.store_p(key.data(), table.hash_of(key.data()));
  }
}

void remove_outcomes(const std::filesystem::path& path) {
  remove_quietly(path);
  remove_quietly(path.string() + ".partial");
}

}  // namespace sylver
