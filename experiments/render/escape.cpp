#include "experiments/render/escape.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <initializer_list>
#include <sstream>
#include <utility>

namespace sylver::cli {
namespace {

using Replacements = std::initializer_list<std::pair<char, std::string_view>>;

std::string escaped(std::string_view text, std::string_view backslashed, Replacements replaced) {
  std::string out;
  for (const char c : text) {
    const auto* found =
        std::ranges::find_if(replaced, [c](const auto& pair) { return pair.first == c; });
    if (found != replaced.end()) {
      out += found->second;
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
      out += ' ';
    } else {
      if (backslashed.find(c) != std::string_view::npos) out += '\\';
      out += c;
    }
  }
  return out;
}

std::string with_symbols(std::string latex) {
  std::istringstream symbols(
      "≤ le ≥ ge ≠ ne ≡ equiv ≈ approx ∈ in ∉ notin ⊂ subset ⊆ subseteq ∪ cup ∩ cap "
      "∅ emptyset ∞ infty ⟨ langle ⟩ rangle ⌊ lfloor ⌋ rfloor → to ⇒ Rightarrow");
  for (std::string symbol, name; symbols >> symbol >> name;) {
    boost::replace_all(latex, symbol, "$\\" + name.append("$"));
  }
  boost::replace_all(latex, "−", "$-$");
  return latex;
}

}  // namespace

std::string on_one_line(std::string_view text) { return escaped(text, "", {}); }

std::string as_markup(std::string_view text) {
  return escaped(text, "",
                 {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
}

// Graphviz reads entities in plain strings too.
std::string as_dot(std::string_view text) { return escaped(text, "\"\\", {{'&', "&amp;"}}); }

std::string as_latex(std::string_view text) {
  // After the end of a row, [ and * would be read as its arguments.
  std::string latex = escaped(text, "#$%&_{}",
                              {{'\\', "\\textbackslash{}"},
                               {'^', "\\textasciicircum{}"},
                               {'~', "\\textasciitilde{}"},
                               {'<', "\\textless{}"},
                               {'>', "\\textgreater{}"},
                               {'|', "\\textbar{}"},
                               {'"', "\\texttt{\\char34}"},
                               {'`', "\\texttt{\\char18}"},
                               {'[', "{[}"},
                               {']', "{]}"},
                               {'*', "{*}"}});
  if (std::ranges::any_of(latex, [](unsigned char byte) { return byte > 0x7F; }))
    latex = with_symbols(latex);
  while (latex.find("--") != std::string::npos) boost::replace_all(latex, "--", "-{}-");
  return latex;
}

std::string as_markdown(std::string_view text) {
  return escaped(text, "\\`*_[]|#~$!", {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}});
}

}  // namespace sylver::cli
