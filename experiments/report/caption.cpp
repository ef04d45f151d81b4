#include "experiments/report/caption.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/render/escape.hpp"
#include "sylver/core/errors.hpp"
#include "sylver/text/values.hpp"

namespace sylver::cli {
namespace {

/// Refuses what would reach past the end of the caption, where LaTeX reports it far from its cause.
void require_closed_latex(std::string_view latex) {
  int depth = 0;
  bool in_mathematics = false;
  for (std::size_t i = 0; i < latex.size(); ++i) {
    const char c = latex[i];
    if (c == '\\' && ++i == latex.size()) throw BadInput("it ends in a lone backslash");
    if (c == '%') throw BadInput("% would start a comment; write \\% for the sign");
    if (c == '$') in_mathematics = !in_mathematics;
    if (c == '{') ++depth;
    if (c == '}' && --depth < 0) throw BadInput("a } has no { before it; write \\} for the sign");
  }
  if (depth > 0) throw BadInput("a { is not closed; write \\{ for the sign");
  if (in_mathematics) throw BadInput("a $ is not closed; write \\$ for the sign");
}

void require_plain_label(std::string_view label) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view(":-_.").find(c) != kNowhere;
  };
  if (std::ranges::all_of(label, is_plain)) return;
  throw BadInput(fmt::format("{} may have only ASCII letters, digits and : - _ . as in tab:nim",
                             in_quotes(label)));
}

}  // namespace

void CaptionOptions::check(bool is_latex) const {
  if (!is_latex && !(latex.empty() && label.empty())) {
    throw BadInput(fmt::format("--{}: applies only to --format latex",
                               latex.empty() ? "label" : "latex-caption"));
  }
  if (!title.empty() && !latex.empty()) throw BadInput("give --title or --latex-caption, not both");
  prefixing("--latex-caption: ", [&] { require_closed_latex(latex); });
  prefixing("--label: ", [&] { require_plain_label(label); });
}

Caption CaptionOptions::in_latex() const {
  // An empty line would end the paragraph, which a caption does not allow.
  return {latex.empty() ? as_latex(title) : on_one_line(latex), label};
}

}  // namespace sylver::cli
