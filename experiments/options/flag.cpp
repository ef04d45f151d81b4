#include "experiments/options/flag.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "sylver/core/errors.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {

Flag switch_flag(Text name, Text help, bool& value) {
  return {name, Kind::kSwitch, "", help, [&value](Text text) {
            value = parse_choice(text, "value", std::vector<Text>{"false", "true"}) == 1;
          }};
}

Flag text_flag(Text name, Text placeholder, Text help, std::string& value) {
  return {name, Kind::kText, placeholder, help, [&value](Text text) {
            if (trimmed(text).empty()) throw BadInput("expected some text");
            value = decode_text(text);
          }};
}

Flag path_flag(Text name, Text placeholder, Text help, std::filesystem::path& value) {
  return {name, Kind::kPath, placeholder, help, [&value, placeholder](Text text) {
            if (text.empty() || text.find('\0') != Text::npos) throw BadInput("expected a path");
            if (text == "-" && placeholder == "DIR") throw BadInput("expected a folder, not -");
            value = text;
          }};
}

Flag time_flag(Text name, Text help, std::optional<double>& value) {
  return {name, Kind::kIntegerOrText, "TIME", help, [&value](Text text) {
            value = parse_seconds(text);
            if (*value <= 0) throw BadInput("must be more than 0");
          }};
}

Flag choice_flag(Text name, Text placeholder, Text help, std::optional<std::size_t>& value,
                 std::vector<Text> names) {
  return {name, Kind::kText, placeholder, help, [&value, names = std::move(names)](Text text) {
            if (trimmed(text).empty()) throw BadInput("expected some text");
            value = parse_choice(text, "value", names);
          }};
}

std::string with_flags(std::string message) {
  // Only these are replaced, so that a user's own backticks stay as they are.
  for (const std::string setting :
       {"book",   "campaign", "focus",    "bound",    "depth",     "double_check",
        "file",   "finite",   "gaps",     "limit",    "m",         "memory",
        "merge",  "method",   "n",        "nim",      "nim_to",    "openings",
        "out",    "scratch",  "strategy", "table_to", "time",      "time_each",
        "window", "misere",   "allowed",  "forbid",   "start_from"}) {
    boost::replace_all(message, "`" + setting + "`",
                       "--" + boost::replace_all_copy(setting, "_", "-"));
  }
  return message;
}

}  // namespace sylver::cli
