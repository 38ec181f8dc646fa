// An argument whose shapes are each used once.
#pragma once

#include <optional>
#include <vector>

#include "sources.hpp"

namespace elbowroom::python {

/// Like `Shapes`, but those of a list are converted as they are asked for. Each is then still in the cache, and the
/// next one uses its memory again.
class ShapeStream {
 public:
  /// It stands for an `Item` while it lives.
  class Lent {
   public:
    explicit Lent(const Item& kept) : item_(&kept) {}
    Lent(const Source& source, Shapes::Rows rows) : made(finish(source, rows)), item_(&made) {}
    ~Lent() {
      if (item_ == &made) made.~Item();
    }
    Lent(const Lent&) = delete;
    Lent& operator=(const Lent&) = delete;

    operator const Item&() const { return *item_; }
    const Item* operator->() const { return item_; }

   private:
    // An optional would be cleared or moved into, either of which takes as long as the simplest work on a shape.
    union {
      Item made;
    };
    const Item* item_;
  };

  explicit ShapeStream(nb::handle source, Shapes::Rows rows = Shapes::Rows::ring);

  [[nodiscard]] Extent extent() const { return whole_ ? whole_->extent() : Extent{sources_.size(), true}; }
  /// A single shape answers to every index, and is kept as long as the stream. Needs no GIL.
  [[nodiscard]] Lent operator[](std::size_t index) const {
    if (whole_) return Lent((*whole_)[index]);
    if (const auto* own = std::get_if<const Item*>(&sources_[index])) return Lent(**own);
    // Shapely's geometries lie anywhere in memory.
    if (const auto* soon = std::get_if<InGeos>(&sources_[std::min(index + 4, sources_.size() - 1)]))
      __builtin_prefetch(soon->shape);
    return {sources_[index], rows_};
  }

 private:
  std::optional<Shapes> whole_;
  nb::object objects_;
  Sources reader_;
  std::vector<Source> sources_;
  Shapes::Rows rows_;
};

}  // namespace elbowroom::python
