#include "experiments/commands/commands.hpp"
#include "experiments/render/drawing.hpp"
#include "experiments/support/destination.hpp"
#include "experiments/support/exploration.hpp"
#include "sylver/results/grid.hpp"

namespace sylver::cli {
namespace {

/// A node at the last depth brings a question for each of its options, and for each of theirs.
constexpr std::uint64_t kMostBytesPerNode = kMiB;

class TreeCommand final : public Command {
  Flags flags() override {
    return with_shared(
        "n gaps threads memory time scratch quiet",
        {output_flag(output_),
         switch_flag("merge", "Draw equal positions as one node", tree_.merge),
         switch_flag("strategy", "Draw only the winner's strategy", tree_.strategy),
         integer_flag("depth", "D", "Draw only D moves deep", tree_.depth, 0, 1'000'000),
         integer_flag("limit", "N", "The most nodes to draw. Default: 400", limit_, 1, 100'000),
         choice_flag("format", "FORMAT", "dot, svg or pdf. Default: as --output ends, or dot",
                     format_, formats_),
         title_flag(title_)});
  }

  ExitStatus run() override {
    const std::string_view format = picture_format();
    if (format == "pdf" && limits.host == nullptr && is_standard_output(output_) &&
        stdout_is_terminal()) {
      throw BadInput("a PDF needs --output FILE");
    }
    check_output(output_);
    Exploration exploration(*this, "tree");
    const Budget whole = exploration.budget;
    tree_.most_nodes = limit_.value_or(tree_.most_nodes);
    tree_.most_bytes = exploration.set_aside(tree_.most_nodes * kMostBytesPerNode);
    const auto explorer = spec.game->explorer(spec, exploration.budget);
    exploration.console.begin_task("the tree of " + explorer->name());
    const GameTree tree = grow_tree(*explorer, tree_, whole);
    exploration.console.end_task();
    const std::string name = explorer->name() + (tree_.strategy ? ": the winner's strategy" : "");
    const std::string dot = tree_as_dot(tree, *explorer, title_.empty() ? name : title_);
    hand_over(output_, format == "dot" ? dot : render_dot(dot, format, whole));
    return kAnswered;
  }

  [[nodiscard]] Text picture_format() const {
    const std::string ending = lowered(output_.extension().string());
    const Text chosen = formats_[format_.value_or(0)];
    if (ending == ".png" || ending == ".jpg" || ending == ".eps") {
      throw BadInput("--output: a tree is written as .dot, .svg or .pdf");
    }
    for (const Text format : formats_) {
      if (ending != "." + std::string(format)) continue;
      if (!format_ || chosen == format) return format;
      throw BadInput("--format: the name of the output ends in " + ending);
    }
    return chosen;
  }

  const std::vector<Text> formats_ = {"dot", "svg", "pdf"};
  std::filesystem::path output_;
  TreeOptions tree_;
  std::optional<std::size_t> limit_;
  std::optional<std::size_t> format_;
  std::string title_;
};

}  // namespace

OwnedCommand tree_command() {
  return make_command<TreeCommand>(
      {"tree", "GAME [MOVE...]", "Draw the game tree, as DOT, SVG or PDF",
       "  sylver tree simplified --n 4 --output tree.svg\n"
       "  sylver tree classic 4 5 --merge\n"
       "  sylver tree simplified --n 13 --strategy --merge --output strategy.pdf\n"});
}

}  // namespace sylver::cli
