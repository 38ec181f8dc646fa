#include <elbowroom/drawing.hpp>

int main(int /*count*/, char** arguments) {
  using namespace elbowroom;
  const auto overlapping = [](const Drawing& drawing) { return check(drawing).report().count(Status::overlapping); };
  const Drawing drawing = Drawing::open(arguments[1]);
  return overlapping(Drawing::from_bytes(fix(drawing).dxf(), "mended")) < overlapping(drawing) ? 0 : 1;
}
