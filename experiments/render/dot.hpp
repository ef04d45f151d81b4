// The look that all drawings for Graphviz share.
#pragma once

#include <fmt/format.h>

#include "experiments/render/escape.hpp"

namespace sylver::cli {

// These are attributes for a P-position, and for a winning move.
inline constexpr std::string_view kShadedNode = R"(, fillcolor="#ffe2a8")";
inline constexpr std::string_view kThickEdge =
    R"(, color="#0b62a4", fontcolor="#0b62a4", penwidth=2.5)";

/// The title is the user's text. The legend, the graph's further attributes and the body are DOT.
inline std::string dot_graph(std::string_view title, std::string_view legend,
                             std::string_view attributes, std::string_view body) {
  return fmt::format(
      "digraph game {{\n"
      "  graph [label=\"{}\\n{}\\n \", labelloc=t, fontname=Helvetica, fontsize=12, nodesep=0.2, "
      "ranksep=0.35{}];\n"
      "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, "
      "fontsize=11];\n"
      "  edge [color=\"#777777\", fontname=Helvetica, fontsize=11, arrowsize=0.6];\n"
      "{}}}\n",
      as_dot(title), legend, attributes, body);
}

}  // namespace sylver::cli
