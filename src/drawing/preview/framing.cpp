#include "drawing/preview/framing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace elbowroom::preview {
namespace {

/// The widths of views, in text heights: that of a close-up, and the widest in which text can still be read.
constexpr double close_up_width = 70;
constexpr double legible_width = 160;

Point median_centre(std::span<const Box> things) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Box& thing : things) {
    xs.push_back(thing.centre().x);
    ys.push_back(thing.centre().y);
  }
  return {quantile(std::move(xs), 0.5), quantile(std::move(ys), 0.5)};
}

double farthest(const Box& box, Point from) {
  return std::max({box.max.x - from.x, from.x - box.min.x, box.max.y - from.y, from.y - box.min.y});
}

/// The distance beyond which things are strays. The fewer they are, the smaller a gap sets them apart.
double content_radius(std::vector<double> distances, double least) {
  std::ranges::sort(distances);
  const std::size_t count = distances.size();
  for (std::size_t kept = (count + 1) / 2; kept < count; ++kept) {
    const double gap = (count - kept) * 50 <= count ? 2.5 : 12;
    const double radius = std::max(distances[kept - 1], least);
    if (distances[kept] > gap * radius) return radius;
  }
  return infinity;
}

Box box_round(Point centre, double width, double height) {
  const Point half{width / 2, height / 2};
  return {centre - half, centre + half};
}

/// `view`, slid so as to waste no room outside `frame`, if its middle is in there.
Box slid_into(const Box& view, const Box& frame) {
  if (!frame.contains(view.centre())) return view;
  const auto step = [](double short_of_min, double past_max) {
    return std::max(short_of_min, 0.0) - std::max(past_max, 0.0);
  };
  return view.shifted({step(frame.min.x - view.min.x, view.max.x - frame.max.x),
                       step(frame.min.y - view.min.y, view.max.y - frame.max.y)});
}

/// The finding nearest to the middle of the fullest cell of a grid.
const Picture::Finding& busiest(std::span<const Picture::Finding* const> findings, double cell_size) {
  std::map<Point, std::vector<const Picture::Finding*>> cells;
  for (const auto* finding : findings) {
    cells[{std::floor(finding->place.x / cell_size), std::floor(finding->place.y / cell_size)}].push_back(finding);
  }
  const auto& fullest =
      std::ranges::max_element(cells, {}, [](const auto& cell) { return cell.second.size(); })->second;
  Point sum;
  for (const auto* finding : fullest) sum = sum + finding->place;
  const Point middle = sum / static_cast<double>(fullest.size());
  return **std::ranges::min_element(fullest, {}, [&](const auto* finding) { return distance(finding->place, middle); });
}

}  // namespace

double quantile(std::vector<double> values, double share) {
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

Box content_frame(std::span<const Box> things, double least_size) {
  if (things.empty()) return box_round({}, least_size, least_size);
  const Point centre = median_centre(things);
  std::vector<double> distances;
  for (const Box& thing : things) distances.push_back(farthest(thing, centre));
  const double radius = content_radius(std::move(distances), least_size);
  Box frame;
  for (const Box& thing : things) {
    if (farthest(thing, centre) <= radius) frame.add(thing);
  }
  frame.add(box_round(frame.centre(), least_size, least_size));
  return frame;
}

std::vector<Box> close_ups(const Picture& picture, double aspect, std::size_t most) {
  const double frame_width = std::max(picture.frame.width(), picture.frame.height() * aspect);
  // Changes matter most, and findings among the strays least.
  std::array<std::vector<const Picture::Finding*>, 3> ranks;
  for (const Picture::Finding& finding : picture.findings) {
    const Status status = finding.label->status;
    const bool framed = picture.frame.contains(finding.place);
    if (status == Status::clear || finding.hidden || (framed && frame_width <= legible_width * finding.height))
      continue;
    ranks[status == Status::moved || status == Status::placed ? 0 : framed ? 1 : 2].push_back(&finding);
  }
  std::vector<Box> views;
  for (auto& unseen : ranks) {
    while (views.size() < most) {
      for (const Box& view : views) {
        std::erase_if(unseen,
                      [&](const auto* finding) { return view.grown(view.width() / 2).contains(finding->place); });
      }
      if (unseen.empty()) break;
      const Picture::Finding& middle = busiest(unseen, picture.text_height * close_up_width / 2);
      const double width = middle.height * close_up_width;
      views.push_back(slid_into(box_round(middle.place, width, width / aspect), picture.frame));
    }
  }
  return views;
}

}  // namespace elbowroom::preview
