// Arguments and results that collisions of pairs and the world share.
#pragma once

#include "elbowroom/collision.hpp"
#include "loops.hpp"

namespace elbowroom::python {

using CollidersLike = As<"CollidersLike">;

/// A pose is (x, y) or (x, y, degrees).
[[nodiscard]] inline Pose pose_at(const Points& poses, std::size_t row) {
  return poses.third(row) == 0 ? Pose(poses[row]) : Pose(poses[row], poses.third(row));
}

/// One `Collider` or shape, or a sequence of either, at one pose or many.
class Bodies {
 public:
  /// It stands for a `Posed` while it lives.
  struct Body {
    operator Posed() const { return {made ? *made : *kept, pose}; }

    std::optional<Collider> made;
    const Collider* kept;
    Pose pose;
  };

  Bodies(nb::handle source, nb::handle poses);
  /// Now, on threads, for colliders that are to be kept.
  void prepare_all() {
    if (shapes_) colliders_ = compute(shapes_->extent(), [&](std::size_t index) { return collider(index); });
    shapes_.reset();
  }

  [[nodiscard]] Extent extent() const {
    return (shapes_ ? shapes_->extent() : Extent{colliders_.values.size(), colliders_.many}) & poses_.extent();
  }
  [[nodiscard]] Collider collider(std::size_t index) const {
    return shapes_ ? Collider((*shapes_)[index]->geometry) : kept(index);
  }
  [[nodiscard]] Body operator[](std::size_t index) const {
    if (shapes_) return {collider(index), nullptr, pose_at(poses_, index)};
    return {std::nullopt, &kept(index), pose_at(poses_, index)};
  }

 private:
  [[nodiscard]] const Collider& kept(std::size_t index) const { return colliders_.values[colliders_.many ? index : 0]; }

  /// Those of a sequence are prepared as each is used, which keeps the work in the cache.
  std::unique_ptr<ShapeStream> shapes_;
  Results<Collider> colliders_;
  Points poses_;
};

struct Struck {
  Impact impact{1, no_point, no_point};
  bool hit = false;
  std::int64_t body = -1;
};
[[nodiscard]] As<"Impact"> impact_record(const Results<Struck>& all, bool in_world);

struct Seen {
  double distance = infinity;
  Point point = no_point;
  std::int64_t item = -1;
};
[[nodiscard]] As<"RayHit"> ray_record(const Results<Seen>& all);

void bind_world(nb::module_& module);

}  // namespace elbowroom::python
