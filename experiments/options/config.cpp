#include "experiments/options/config.hpp"

#include <toml++/toml.h>

#include <sstream>

#include "experiments/options/flag_table.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kLargestConfig = kMiB;
/// The parser recurses once for each part of a dotted key, and has no limit of its own.
constexpr std::ptrdiff_t kMostDots = 5000;
constexpr std::int64_t kConfigVersion = 1;

std::string_view expectation(ValueKind kind) {
  using enum ValueKind::Trait;
  if (!kind.has(kWords)) return kind.has(kBare) ? "true or false" : "a whole number";
  if (kind.has(kList))
    return kind.has(kNumber) ? "a list of whole numbers" : "text in quotes, or a list of such";
  return kind.has(kNumber) ? "a whole number or text in quotes" : "text in quotes";
}

/// Gives the value as it would be typed after the flag.
std::string text_of(const toml::node& node, ValueKind kind) {
  using enum ValueKind::Trait;
  if (kind.has(kBare) && node.is_boolean()) return node.ref<bool>() ? "true" : "false";
  if (kind.has(kWords) && node.is_string()) return node.ref<std::string>();
  if (kind.has(kNumber) && node.is_integer()) return std::to_string(node.ref<std::int64_t>());
  if (kind.has(kList) && node.is_array()) {
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array())
      items.push_back(text_of(item, {kind.traits & ~kList}));
    return fmt::format("{}", fmt::join(items, kind.has(kNumber) ? " " : "; "));
  }
  std::ostringstream found;
  found << node.type();
  throw BadInput(fmt::format("expected {}, but found {} {}", expectation(kind),
                             node.is_integer() || node.is_array() ? "an" : "a",
                             node.is_floating_point() ? "decimal number" : found.str()));
}

fs::path resolve(const std::string& text, const fs::path& config) {
  // The tilde is expanded here, because no shell has seen this path.
  if (text.starts_with("~/") && !path_in("HOME").empty()) return path_in("HOME") / text.substr(2);
  return text.empty() ? fs::path() : config.parent_path() / text;
}

void apply(Options& options, std::string_view key, const toml::node& node, const fs::path& path) {
  if (lowered(key) == "version") {
    if (node.value_exact<std::int64_t>() == kConfigVersion) return;
    throw BadInput(fmt::format("this release reads configs of version {}", kConfigVersion));
  }
  if (node.is_table()) {
    throw BadInput(fmt::format("a config has no sections; remove the heading {}", in_quotes(key)));
  }
  const Flags flags = flags_of(Flag::kConfig, options);
  std::vector<std::string_view> names;
  for (const Flag& flag : flags) names.push_back(flag.name);
  const Flag& option = flags[parse_choice(key, "key", names)];
  const std::string name(option.name);
  prefixing(name + ": ", [&] {
    if (options.given.contains(name)) throw BadInput("is set twice");
    const std::string text = text_of(node, option.value.kind);
    const bool is_path =
        option.value.kind.has(ValueKind::kPath) && (name != "book" || text != kNoBook);
    option.set(options, is_path ? resolve(text, path).string() : text);
    options.given[name] = text;
    options.lines[name] = static_cast<int>(node.source().begin.line);
  });
}

/// Names the usual cause of the error if the line shows one, and otherwise quotes the parser.
std::string explain(const toml::parse_error& error, std::string_view text) {
  std::istringstream lines{std::string(text)};
  std::string line;
  for (auto i = error.source().begin.line; i > 0; --i) std::getline(lines, line);
  line = line.substr(0, line.find('#'));
  const std::size_t equals = line.find('=');
  if (line.find("\u201C") != kNowhere || line.find("\u2018") != kNowhere) {
    return "curly quotes are not TOML; use straight ones";
  }
  std::string description(error.description());
  std::ranges::replace(description, '\n', ' ');
  if (equals != kNowhere && line.find_first_of("\"'[") == kNowhere &&
      description.find("redefine") == kNowhere) {
    return fmt::format("cannot read the value {}; text goes in quotes, as in n = \"2..60\"",
                       in_quotes(trimmed(std::string_view(line).substr(equals + 1))));
  }
  return description;
}

}  // namespace

Options parse_config(std::string_view text, const fs::path& path) {
  const auto at = [&](const toml::source_region& source) {
    return fmt::format("{}:{}: ", path.string(), source.begin.line);
  };
  if (std::ranges::count(text, '.') > kMostDots) {
    throw BadInput(fmt::format("{} has more than the limit of {} dots; a config has no dotted keys",
                               path.string(), kMostDots));
  }
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw BadInput(at(error.source()) + explain(error, text));
  }

  // The game is read first, since it says what the other keys mean. They follow in the order of the
  // file, so that the first fault is the one reported.
  std::vector<std::pair<std::string_view, const toml::node*>> entries;
  for (const auto& [key, node] : table) entries.emplace_back(key.str(), &node);
  std::ranges::sort(entries, std::less(), [](const auto& entry) {
    const std::string key = lowered(entry.first);
    return std::pair(key != "game" && key != "version", entry.second->source().begin.line);
  });
  Options options;
  for (const auto& entry : entries)
    prefixing(at(entry.second->source()),
              [&] { apply(options, entry.first, *entry.second, path); });
  return options;
}

Options read_config(const fs::path& path) {
  return parse_config(read_text(path, kLargestConfig), path);
}

}  // namespace sylver::cli
