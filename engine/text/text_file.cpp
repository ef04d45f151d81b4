#include "sylver/text/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>

#include "sylver/core/errors.hpp"
#include "sylver/core/units.hpp"

namespace sylver {

std::string decode_text(std::string_view bytes) {
  // Only UTF-16 starts with these marks, and Latin-1 that is not ASCII is never valid UTF-8 in
  // practice. Statistical detectors do worse, since they mistake short files of numbers.
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::string text =
      boost::locale::conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size());
  std::size_t unread = 0;
  if (is_utf16 || text != bytes) {
    text.resize(2 * bytes.size());
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t room = text.size();
    unread = bytes.size();
    iconv_t converter = iconv_open("UTF-8", is_utf16 ? "UTF-16" : "ISO-8859-1");
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
      throw SystemFailure("this system's iconv reads only UTF-8");
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
  }
  if (bytes.starts_with(kSqliteHeader))
    throw BadInput("is a database; only 'sylver book import' reads a book, and only from a file");
  if (unread > 0 || text.find('\0') != std::string::npos) {
    throw BadInput(bytes.starts_with("PK")
                       ? "is a workbook or archive; save it as CSV or plain text"
                       : "is not text in UTF-8, Latin-1, or UTF-16 with a byte-order mark");
  }
  for (const auto& [from, to] :
       {std::pair("\uFEFF", ""), {"\u00A0", " "}, {"\r\n", "\n"}, {"\r", "\n"}}) {
    if (text.find(from) != std::string::npos) boost::replace_all(text, from, to);
  }
  return text;
}

InputFile::InputFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  if (std::filesystem::is_directory(path_, error)) throw BadInput(path_.string() + " is a folder");
  if (path_ == "-") return;
  file_.reset(std::fopen(path_.c_str(), "rbe"));
  if (!file_) fail();
}

std::string_view InputFile::next() {
  std::FILE* in = file_ ? file_.get() : stdin;
  const std::size_t bytes =
      std::feof(in) != 0 ? 0 : std::fread(piece_.data(), 1, piece_.size(), in);
  if (std::ferror(in) != 0) fail();
  return {piece_.data(), bytes};
}

void InputFile::fail() const {
  const std::error_code fault(errno, std::generic_category());
  if (fault == std::errc::interrupted) throw Stopped("out of time, waiting for input");
  throw BadInput(fmt::format("cannot read {}: {}", path_.string(), fault.message()));
}

std::string read_text(const std::filesystem::path& path, std::uint64_t most_bytes) {
  InputFile file(path);
  std::error_code error;
  const bool too_large = std::filesystem::is_regular_file(path, error) &&
                         std::filesystem::file_size(path, error) > most_bytes;
  for (std::string bytes;;) {
    if (too_large || bytes.size() > most_bytes) {
      throw BadInput(fmt::format("{} is larger than the limit of {}", path.string(),
                                 format_bytes(most_bytes)));
    }
    const std::string_view piece = file.next();
    if (piece.empty()) return prefixing(path.string() + " ", [&] { return decode_text(bytes); });
    bytes += piece;
  }
}

}  // namespace sylver
