// A small SVG drawing with axes. Styles are attributes, so it looks the same in a page and alone.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "experiments/render/escape.hpp"

namespace sylver::cli {

/// Colours that most readers can tell apart, also in grey print.
namespace colour {
inline constexpr std::string_view kBlue = "#0b62a4";
inline constexpr std::string_view kOrange = "#e08a00";
inline constexpr std::string_view kPaleBlue = "#d3e6f5";
inline constexpr std::string_view kPurple = "#b04fc0";  ///< It marks only what is assumed.
inline constexpr std::string_view kGrey = "#8a8a8a";
inline constexpr std::string_view kPaleGrey = "#e6e6e6";
inline constexpr std::string_view kInk = "#222222";
inline constexpr std::string_view kNone = "none";
}  // namespace colour

struct Point {
  double x;
  double y;
};

/// No two marks of a figure differ by their colour alone.
struct Mark {
  enum Shape : std::uint8_t { kCircle, kTriangle, kDiamond, kSquare, kBar };

  Shape shape;
  std::string_view fill;
  std::string_view stroke = colour::kNone;

  [[nodiscard]] Mark hollow() const { return {shape, "white", fill}; }
};

struct Axis {
  struct Tick {
    double value;
    std::string label;
  };

  std::string name;
  double least = 0;
  double most = 1;
  std::vector<Tick> ticks;

  /// The axis has half a unit to spare at both ends.
  static Axis of_integers(std::string name, int least, int most) {
    Axis axis{std::move(name), least - 0.5, most + 0.5};
    const std::int64_t most_ticks = most < 10'000 ? 10 : 4;
    std::int64_t step = 1;
    // 1, 2, 5, 10, 20, ...
    for (int round = 0; (most - least) / step > most_ticks; ++round) {
      step = round % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    for (std::int64_t value = (least + step - 1) / step * step; value <= most; value += step) {
      axis.ticks.push_back({static_cast<double>(value), std::to_string(value)});
    }
    return axis;
  }
};

class Canvas {
 public:
  /// A canvas is narrow, so that its text can still be read on a phone.
  static constexpr double kWidth = 480;

  struct Key {
    Mark mark;
    std::string label;
  };

  /// The legend takes the top `kLegendHeight`.
  Canvas(double height, const std::vector<Key>& legend) : height_(height) {
    box({0, 0}, {kWidth, height}, "white");
    double x = 8;
    for (const Key& key : legend) {
      mark({x + 6, 14}, kKeyRadius, key.mark);
      text({x + 17, 19}, key.label, "start");
      x += 30 + (kLetterWidth * static_cast<double>(key.label.size()));
    }
  }

  static constexpr double kLegendHeight = 30;

  void box(Point corner, Point size, std::string_view fill,
           std::string_view stroke = colour::kNone) {
    add(fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"{}/>)",
                    corner.x, corner.y, size.x, size.y, fill,
                    stroke == colour::kNone ? "" : fmt::format(R"( stroke="{}")", stroke)));
  }

  /// But for the bar, each shape has about the area of a circle with this radius.
  void mark(Point centre, double radius, const Mark& look) {
    const auto [x, y] = centre;
    const double r = 1.3 * radius;
    if (look.shape == Mark::kCircle) {
      add(fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="{}"/>)", x, y,
                      radius, look.fill, look.stroke));
    } else if (look.shape == Mark::kTriangle) {
      polygon({{x, y - r}, {x + r, y + (0.75 * r)}, {x - r, y + (0.75 * r)}}, look);
    } else if (look.shape == Mark::kDiamond) {
      polygon({{x, y - r}, {x + r, y}, {x, y + r}, {x - r, y}}, look);
    } else {
      const double width = look.shape == Mark::kSquare ? 2 * radius : 0.6 * radius;
      box({x - (width / 2), y - radius}, {width, 2 * radius}, look.fill, look.stroke);
    }
  }

  void line(const std::vector<Point>& points, std::string_view stroke, bool dashed = false) {
    add(fmt::format(R"(<polyline fill="none" points="{}" stroke="{}"{}/>)", path_of(points), stroke,
                    dashed ? R"( stroke-dasharray="4 3")" : ""));
  }

  void text(Point at, std::string_view words, std::string_view anchor = "middle",
            std::string_view fill = colour::kInk) {
    add(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)", at.x,
                    at.y, anchor, fill, as_markup(words)));
  }

  /// Adds a line below the drawing, which says what a mark means.
  void footnote(const Key& key) {
    box({0, height_}, {kWidth, kLegendHeight}, "white");
    mark({14, height_ + 14}, kKeyRadius, key.mark);
    text({25, height_ + 19}, key.label, "start");
    height_ += kLegendHeight;
  }

  /// Draws the axes, and sets the scale of at() and unit().
  void axes(const Axis& x, const Axis& y) {
    std::size_t widest = 1;
    for (const Axis::Tick& tick : y.ticks) widest = std::max(widest, tick.label.size());
    const Point low = {32 + (kLetterWidth * static_cast<double>(widest)), height_ - 42};
    const Point high = {kWidth - 16, kLegendHeight + 4};
    unit_ = {(high.x - low.x) / (x.most - x.least), (low.y - high.y) / (y.most - y.least)};
    origin_ = {low.x - (x.least * unit_.x), low.y + (y.least * unit_.y)};

    for (const auto& [value, label] : y.ticks) {
      const double height = at(0, value).y;
      line({{low.x, height}, {high.x, height}}, colour::kPaleGrey);
      text({low.x - 6, height + 5}, label, "end");
    }
    for (const auto& [value, label] : x.ticks) {
      const double across = at(value, 0).x;
      line({{across, low.y}, {across, low.y + 4}}, colour::kGrey);
      text({across, low.y + 19}, label);
    }
    line({{low.x, high.y}, low, {high.x, low.y}}, colour::kGrey);
    text({(low.x + high.x) / 2, height_ - 6}, x.name);
    body_ += R"svg(<g transform="rotate(-90)">)svg";
    text({-(low.y + high.y) / 2, 15}, y.name);
    add("</g>");
  }

  [[nodiscard]] Point at(double x, double y) const {
    return {origin_.x + (x * unit_.x), origin_.y - (y * unit_.y)};
  }

  [[nodiscard]] Point unit() const { return unit_; }

  [[nodiscard]] std::string svg(std::string_view title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(role="img" font-family="Helvetica, Arial, sans-serif" font-size="14">)"
        "\n<title>{2}</title>\n{3}</svg>\n",
        kWidth, height_, as_markup(title), body_);
  }

 private:
  static constexpr double kLetterWidth = 7.6;
  static constexpr double kKeyRadius = 5.5;

  static std::string path_of(const std::vector<Point>& points) {
    std::string path;
    for (const Point point : points) path += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    return path;
  }

  void polygon(const std::vector<Point>& points, const Mark& look) {
    add(fmt::format(R"(<polygon points="{}" fill="{}" stroke="{}"/>)", path_of(points), look.fill,
                    look.stroke));
  }

  void add(const std::string& line) { body_ += line + '\n'; }

  double height_;
  Point origin_{};
  Point unit_{};
  std::string body_;
};

}  // namespace sylver::cli
