#include "elbowroom/booleans.hpp"

#include "overlay/overlay.hpp"
#include "overlay/plain_pair.hpp"

namespace elbowroom {
namespace {

using overlay::Operation;
using overlay::Overlay;

Region combine(const Region& a, const Region& b, Operation operation) {
  if (std::optional<Region> result = overlay::combine_plain_pair(a, b, operation)) return std::move(*result);
  Overlay job;
  job.add(a, 0);
  job.add(b, 1);
  job.arrange();
  return job.result(operation);
}

Lines clip(const Lines& lines, const Region& region, bool keep_inside) {
  Overlay job;
  for (std::size_t line = 0; line < lines.size(); ++line) job.add_line(lines[line]);
  job.add(region);
  job.arrange();

  const overlay::Graph& graph = job.graph();
  const auto covered = [&](std::uint32_t link) {
    return (job.winding().covers[graph.links[link].face] & overlay::in_first) != 0;
  };
  Lines kept;
  std::vector<Point> piece;
  std::uint32_t end_of_piece = overlay::none;
  for (std::uint32_t number = 0; number < graph.chains.size() && graph.chains[number].path < lines.size(); ++number) {
    if ((covered(2 * number) || covered(2 * number + 1)) != keep_inside) continue;
    const overlay::Chain& chain = graph.chains[number];
    if (chain.first != end_of_piece) {
      kept.add(piece);
      piece.assign(1, graph.point(chain.first));
    }
    piece.insert(piece.end(), graph.points() + chain.first + 1, graph.points() + chain.last + 1);
    end_of_piece = chain.last;
  }
  kept.add(piece);
  return kept;
}

}  // namespace

Region union_of(const Region& a, const Region& b) { return combine(a, b, Operation::unite); }
Region intersection(const Region& a, const Region& b) { return combine(a, b, Operation::intersect); }
Region difference(const Region& a, const Region& b) { return combine(a, b, Operation::subtract); }
Region symmetric_difference(const Region& a, const Region& b) { return combine(a, b, Operation::exclude); }
Region repair(const Region& region) { return combine(region, {}, Operation::unite); }

Lines intersection(const Lines& lines, const Region& region) { return clip(lines, region, true); }
Lines difference(const Lines& lines, const Region& region) { return clip(lines, region, false); }

Region fill(const Region& rings, FillRule rule) {
  Overlay job;
  job.begin_layer(rule);
  for (std::size_t ring = 0; ring < rings.ring_count(); ++ring) job.add_path(rings.closed_ring(ring));
  job.arrange();
  return job.result();
}

}  // namespace elbowroom
