// Triangulates many points at once. They are numbered along a Hilbert curve, and inserted in rounds from a sparse
// sample to the whole (Amenta, Choi and Rote, "Incremental Constructions con BRIO"): so walks are short, cavities small
// and memory near. Stretches of the curve are worked on side by side (Marot, Pellerin and Remacle, "One machine, one
// minute, three billion tetrahedra"). They are the same stretches on any number of threads, and so are the arrays.
#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "core/checkpoint.hpp"
#include "core/compact.hpp"
#include "core/large_pages.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/turn.hpp"
#include "index/hilbert.hpp"
#include "mesh/inserter.hpp"
#include "mesh/mesh.hpp"
#include "mesh/repeats.hpp"

namespace elbowroom::mesh {
namespace {

/// A round has this many vertices for each of the round before it.
constexpr std::size_t growth = 16;
/// In shorter stretches, too many cavities reach over the border.
constexpr std::size_t shortest_stretch = 1 << 15;
constexpr std::size_t most_stretches = 64;
/// A cavity reaches into parts that the curve comes to much later, which the CPU would not fetch by itself.
constexpr std::size_t look_ahead = 1024;
constexpr std::size_t copy_grain = 1 << 16;

/// The vertices that are in the mesh after a round, in ascending order.
using Round = std::vector<Vertex>;

std::vector<Vertex> count_up_to(std::size_t count) {
  std::vector<Vertex> numbers = large_vector<Vertex>(count);
  std::iota(numbers.begin(), numbers.end(), 0U);
  return numbers;
}

/// Each vertex but 0 has two triangles' room of its own, so no thread waits for another's.
HalfEdge room_of(Vertex vertex) { return 6 * (vertex - 1); }

/// Two vertices that make an anticlockwise triangle with vertex 0.
std::optional<std::array<Vertex, 2>> first_triangle(std::span<const Point> points) {
  Vertex second = 1;
  while (second < points.size() && points[second] == points[0]) ++second;
  for (Vertex third = second + 1; third < points.size(); ++third) {
    const int side = turn(points[0], points[second], points[third]);
    if (side != 0) return side > 0 ? std::array{second, third} : std::array{third, second};
  }
  return std::nullopt;
}

void start_with(Mesh& mesh, Vertex second, Vertex third) {
  const std::array<Vertex, 3> corners{0, second, third};
  const HalfEdge real = room_of(second);
  const std::array ghosts{real + 3, room_of(third), room_of(third) + 3};
  for (HalfEdge k = 0; k < 3; ++k) {
    mesh.corners[real + k] = corners[k];
    mesh.leaving[corners[k]] = real + k;
    mesh.corners[ghosts[k]] = corners[(k + 1) % 3];
    mesh.corners[ghosts[k] + 1] = corners[k];
    mesh.corners[ghosts[k] + 2] = ghost;
    mesh.link(real + k, ghosts[k]);
    mesh.link(ghosts[k] + 2, ghosts[(k + 1) % 3] + 1);
  }
}

/// One vertex at random from each group of `growth`.
Round sample_of(const Round& round, Random& random) {
  Round sample((round.size() + growth - 1) / growth);
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = round[std::min(i * growth + random.below(growth), round.size() - 1)];
  }
  return sample;
}

[[gnu::always_inline]] inline void fetch_early(const Mesh& mesh, Vertex vertex) {
  hwy::Prefetch(&mesh.points[vertex]);
  hwy::Prefetch(&mesh.leaving[vertex]);
  for (const HalfEdge edge : {room_of(vertex), room_of(vertex) + 5}) {
    hwy::Prefetch(&mesh.corners[edge]);
    hwy::Prefetch(&mesh.twins[edge]);
  }
}

/// Inserts `round[begin]` up to `round[end]`, and returns the positions of those that need more than the territory.
std::vector<std::uint32_t> insert_stretch(Mesh& mesh, const Round& round, const Round& sample, std::size_t begin,
                                          std::size_t end, Territory territory, Stage& stage) {
  constexpr std::size_t sites_a_step = 1024;
  Inserter inserter(mesh, territory);
  std::vector<std::uint32_t> deferred;
  Vertex last = ghost;
  for (std::size_t i = begin; i < end; ++i) {
    if (i % sites_a_step == sites_a_step - 1) stage.advance(sites_a_step);
    if (!compact && i + look_ahead < end) fetch_early(mesh, round[i + look_ahead]);
    const Vertex vertex = round[i];
    if (mesh.leaving[vertex] != no_edge || mesh.originals[vertex] != vertex) continue;
    const Vertex near = mesh.originals[last != ghost ? last : sample[i / growth]];
    const bool inserted = territory.holds(near) && inserter.insert(vertex, mesh.leaving[near], room_of(vertex));
    if (!inserted) deferred.push_back(static_cast<std::uint32_t>(i));
    last = inserted ? vertex : ghost;
  }
  return deferred;
}

/// Inserts the vertices of `round`, after a sample of them.
void insert_round(Mesh& mesh, const Round& round, Random& random, Stage& stage) {
  const Round sample = round.size() > growth ? sample_of(round, random) : Round{0};
  if (round.size() > growth) insert_round(mesh, sample, random, stage);

  const std::size_t stretches = std::min(round.size() / shortest_stretch, most_stretches);
  if (stretches < 2) {
    insert_stretch(mesh, round, sample, 0, round.size(), {}, stage);
    return;
  }
  std::vector<std::vector<std::uint32_t>> deferred(stretches);
  parallel_for(stretches, 1, [&](std::size_t first, std::size_t last) {
    for (std::size_t k = first; k < last; ++k) {
      const auto begin = static_cast<std::size_t>(std::uint64_t{round.size()} * k / stretches);
      const auto end = static_cast<std::size_t>(std::uint64_t{round.size()} * (k + 1) / stretches);
      deferred[k] = insert_stretch(mesh, round, sample, begin, end, {round[begin], round[end - 1]}, stage);
    }
  });
  Inserter inserter(mesh);
  for (const auto& positions : deferred) {
    for (const std::uint32_t i : positions) {
      inserter.insert(round[i], mesh.leaving[mesh.originals[sample[i / growth]]], room_of(round[i]));
    }
  }
}

/// Among the triangles whose first half-edges are `slot(0)` to `slot(count - 1)`, moves those that are `unwanted` to
/// the last slots. Returns how many stay before them.
template <class Slot, class Unwanted>
std::size_t move_last(Mesh& mesh, std::size_t count, const Slot& slot, const Unwanted& unwanted) {
  for (std::size_t i = 0; i < count; ++i) {
    if (!unwanted(slot(i))) continue;
    while (--count > i && unwanted(slot(count))) {
    }
    if (count > i) mesh.swap_triangles(slot(i), slot(count));
  }
  return count;
}

/// Drops the room that repeated points left unused, and puts the ghosts last.
void pack(Mesh& mesh) {
  const auto slot = [](std::size_t triangle) { return static_cast<HalfEdge>(3 * triangle); };
  bool has_gaps = false;
  for (Vertex vertex = 1; vertex < mesh.points.size(); ++vertex) {
    if (mesh.originals[vertex] == vertex) continue;
    has_gaps = true;
    for (HalfEdge edge = room_of(vertex); edge < room_of(vertex + 1); ++edge) {
      mesh.corners[edge] = ghost;
      mesh.twins[edge] = edge;
    }
  }
  std::size_t count = mesh.corners.size() / 3;
  if (compact || has_gaps)
    count = move_last(mesh, count, slot, [&](HalfEdge edge) { return mesh.twins[edge] == edge; });
  mesh.corners.resize(3 * count);
  mesh.twins.resize(3 * count);
  move_last(mesh, count, slot, [&](HalfEdge edge) { return mesh.is_ghost(edge); });
}

/// Gives vertex `v` the number `order[v]`, and lets the lowest of equal points stand for them.
void renumber(Mesh& mesh, std::vector<Vertex> order) {
  std::vector<std::array<Vertex, 2>> repeats;
  for (Vertex vertex = 0; vertex < order.size(); ++vertex) {
    const Vertex original = mesh.originals[vertex];
    if (original == vertex) continue;
    if (order[vertex] < order[original]) std::swap(order[vertex], order[original]);
    if (!compact) repeats.push_back({vertex, original});
  }
  parallel_for(mesh.corners.size(), copy_grain, [&](std::size_t begin, std::size_t end) {
    for (Vertex& corner : std::span(mesh.corners).subspan(begin, end - begin)) {
      if (corner != ghost) corner = order[corner];
    }
  });
  if (compact) return;
  mesh.leaving.swap(mesh.originals);
  for (Vertex vertex = 0; vertex < order.size(); ++vertex) mesh.leaving[order[vertex]] = mesh.originals[vertex];
  std::iota(mesh.originals.begin(), mesh.originals.end(), 0U);
  for (const auto& [repeat, original] : repeats) mesh.originals[order[repeat]] = order[original];
}

void find_originals_by_hashing(Mesh& mesh) {
  Repeats repeats(mesh.points.size());
  for (Vertex vertex = 0; vertex < mesh.points.size(); ++vertex)
    mesh.originals[vertex] = repeats.first_number(mesh.points[vertex], vertex);
}

}  // namespace

Mesh triangulate(std::span<const Point> points) {
  check_points(points);
  std::vector<Vertex> order = hilbert_order(points);
  Mesh mesh{.points = large_vector<Point>(points.size()),
            .leaving = large_vector(points.size(), no_edge),
            .originals = count_up_to(points.size())};
  parallel_for(points.size(), copy_grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) mesh.points[i] = points[order[i]];
  });
  if (const auto others = first_triangle(mesh.points)) {
    mesh.corners = large_vector<Vertex>(6 * (points.size() - 1));
    mesh.twins = large_vector<HalfEdge>(mesh.corners.size());
    start_with(mesh, (*others)[0], (*others)[1]);
    Random random(0);
    Stage stage("triangulating", points.size() + points.size() / (growth - 1));
    insert_round(mesh, count_up_to(points.size()), random, stage);
    pack(mesh);
    renumber(mesh, std::move(order));
  }
  std::copy(points.begin(), points.end(), mesh.points.begin());
  if (!compact && mesh.corners.empty()) find_originals_by_hashing(mesh);
  return mesh;
}

}  // namespace elbowroom::mesh
