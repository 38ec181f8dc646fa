// Lays out the SVG preview: a legend, then for each layout a row with the whole and rows with close-ups.
#include <fmt/format.h>

#include <algorithm>

#include "drawing/preview/framing.hpp"
#include "drawing/preview/svg_view.hpp"

namespace elbowroom {
namespace preview {
namespace {

// In pixels.
constexpr int page_width = 1600;
constexpr int margin = 20;
constexpr int header_height = 76;
constexpr int caption_height = 36;
constexpr int tallest_panel = 1000;
constexpr int lowest_panel = 200;

constexpr double close_up_aspect = 1.6;
constexpr std::size_t most_close_ups = 3;

struct Row {
  const Picture* picture = nullptr;
  Box box;  // in the picture, of the same proportions as the panel
  int height = 0;
  std::string caption;
  std::vector<Box> insets;
};

Row row_for(const Picture& picture, const Box& content, int width, std::string caption) {
  const double height =
      std::clamp<double>(whole(width * content.height() / content.width()), lowest_panel, tallest_panel);
  const double pixel = std::max(content.width() / width, content.height() / height);
  const Point half = Point{static_cast<double>(width), height} * (pixel / 2);
  return {&picture, {content.centre() - half, content.centre() + half}, static_cast<int>(height), std::move(caption)};
}

char letter_of(std::size_t inset) { return static_cast<char>('A' + inset); }

std::vector<Row> rows_for(std::span<const Picture> pictures, int width) {
  std::vector<Row> rows;
  for (const Picture& picture : pictures) {
    const std::vector<Box> insets = close_ups(picture, close_up_aspect, most_close_ups);
    rows.push_back(row_for(picture, picture.frame, width, picture.name));
    rows.back().insets = insets;
    for (std::size_t i = 0; i < insets.size(); ++i) {
      const Point at = picture.origin + insets[i].centre() * picture.unit;
      const std::string caption =
          fmt::format("{}, close-up {} at {:.7g}, {:.7g}", picture.name, letter_of(i), at.x, at.y);
      rows.push_back(row_for(picture, insets[i], width, caption));
    }
  }
  return rows;
}

void write_legend(TextWriter& out, const Outcome::Data& outcome) {
  const Report& report = outcome.report;
  int x = margin;
  const auto entry = [&](std::string_view classes, std::string_view shape, const std::string& words) {
    out << "<g transform=\"translate(" << x << " 50)\"><path class=\"" << classes << "\" " << shape
        << R"(/><text x="30" y="11">)" << words << "</text></g>\n";
    x += 56 + 7 * static_cast<int>(words.size());
  };
  constexpr std::string_view box = R"(d="M0 0h22v12H0z")";
  const auto status_entry = [&](Status status) {
    const std::size_t count = report.count(status);
    if (count > 0) entry(fmt::format("mark {}", name_of(status)), box, fmt::format("{} {}", count, name_of(status)));
  };
  const bool moves = report.count(Status::moved) > 0;
  if (moves) entry("mark overlapping", box, "overlapping, with its group");
  for (const Status status : {Status::overlapping, Status::moved, Status::placed, Status::unresolved, Status::clear}) {
    status_entry(status);
  }
  if (moves) entry("line faint moved", fmt::format(R"(stroke-dasharray="3" {})", box), "where it stood");
  const auto leaders = std::ranges::count_if(report.labels, [](const LabelReport& label) { return !!label.leader; });
  if (leaders > 0)
    entry("line leader", R"(stroke-width="1.5" d="M0 12 22 0")", fmt::format("{} with a leader", leaders));
  if (outcome.explanation.guides.empty()) return;
  entry("line moved", R"(stroke-width="2" d="M0 6h22")", "guide");
  entry("line overlapping", R"(stroke-dasharray="4" d="M0 6h22")", "collision space");
  entry("line placed faint", R"(stroke-width="4" d="M0 6h22")", "free for the label's middle");
}

class Page {
 public:
  explicit Page(const Outcome::Data& outcome)
      : outcome_(outcome),
        paired_(has_changes(outcome)),
        panel_width_(paired_ ? (page_width - 3 * margin) / 2 : page_width - 2 * margin) {}

  std::string write() && {
    const std::vector<Picture> pictures = pictures_of(outcome_);
    const std::vector<Row> rows = rows_for(pictures, panel_width_);
    int height = header_height + margin;
    for (const Row& row : rows) height += caption_height + row.height;
    write_header(height);
    for (const Row& row : rows) write_row(row);
    out_ << "</svg>\n";
    return out_.take();
  }

 private:
  void write_header(int height) {
    const std::string title = title_of(outcome_);
    out_ << R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 )"
         << page_width << ' ' << height << "\" width=\"" << page_width << "\" height=\"" << height
         << R"(" font-family="Arial,'Liberation Sans',Helvetica,sans-serif" font-size="14" fill="#1c2128")"
         << R"( stroke-linejoin="round" stroke-linecap="round" xml:space="preserve">)"
         << "\n<title>" << Markup{title}
         << "</title>\n<style>text{white-space:pre;text-rendering:geometricPrecision;font-kerning:none}\n"
         << svg_styles << "</style>\n"
         << R"(<rect width="100%" height="100%" fill="#f3f4f6"/>)"
         << "\n<text x=\"" << margin << R"(" y="34" font-size="20" font-weight="bold">)" << Markup{title}
         << "</text>\n";
    write_legend(out_, outcome_);
  }

  void write_row(const Row& row) {
    top_ += caption_height;
    const SvgView view(*row.picture, row.box, row.box.width() / panel_width_);
    open_panel(row, view, margin, paired_ ? "Before" : "");
    out_ << "<g id=\"row" << top_ << "\">\n";
    view.write_background(out_);
    out_ << "</g>\n";
    view.write_before(out_);
    close_panel(row, view);
    if (paired_) {
      open_panel(row, view, 2 * margin + panel_width_, "After");
      out_ << "<use xlink:href=\"#row" << top_ << "\"/>\n";
      view.write_after(out_);
      close_panel(row, view);
    }
    top_ += row.height;
  }

  void open_panel(const Row& row, const SvgView& view, int left, std::string_view heading) {
    const std::string place =
        fmt::format(R"(x="{}" y="{}" width="{}" height="{}")", left, top_, panel_width_, row.height);
    out_ << "<text x=\"" << left << "\" y=\"" << top_ - 8 << "\">";
    if (!heading.empty()) out_ << R"(<tspan font-weight="bold">)" << heading << "</tspan>  ";
    out_ << Markup{row.caption} << "</text>\n<rect " << place << R"( fill="#fff" stroke="#d0d7de"/>)"
         << "\n<svg " << place << " viewBox=\"0 0 " << whole(row.box.width()) << ' ' << whole(row.box.height())
         << "\" stroke-width=\"" << view.stroke_width() << "\">\n";
  }

  void close_panel(const Row& row, const SvgView& view) {
    view.write_left_out(out_);
    for (std::size_t i = 0; i < row.insets.size(); ++i) view.write_inset(out_, row.insets[i], letter_of(i));
    out_ << "</svg>\n";
  }

  const Outcome::Data& outcome_;
  bool paired_;
  int panel_width_;
  int top_ = header_height;
  TextWriter out_;
};

}  // namespace
}  // namespace preview

std::string Outcome::preview_svg() const { return preview::Page(*data_).write(); }

}  // namespace elbowroom
