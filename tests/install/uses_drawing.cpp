#include <elbowroom/drawing.hpp>

int main(int /*count*/, char** arguments) {
  using namespace elbowroom;
  const Outcome labelled = label(Drawing(), read_labels(arguments[1]));
  return check(Drawing::from_bytes(labelled.dxf(), "labelled")).report().count(Status::clear) == 1 ? 0 : 1;
}
