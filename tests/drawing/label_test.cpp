#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "core/random.hpp"
#include "elbowroom/drawing.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/predicates.hpp"
#include "formats/files.hpp"
#include "support/dxf_builder.hpp"

namespace elbowroom {
namespace {

using testing::HasSubstr;

Outcome labelled(const DxfBuilder& plan, const std::vector<NewLabel>& labels, const DrawingOptions& options = {}) {
  return label(Drawing::from_bytes(plan.str(), "plan.dxf"), labels, options);
}

Report reread(const Outcome& outcome) { return check(Drawing::from_bytes(outcome.dxf(), "out.dxf")).report(); }

std::array<Point, 4> corners(const Outcome& outcome, std::size_t index = 0) {
  return outcome.report().labels.at(index).box.value();
}

Box box_of(const Outcome& outcome, std::size_t index = 0) { return bounds(corners(outcome, index)); }

MATCHER_P(IsAt, expected, fmt::format("is at ({}, {})", expected.x, expected.y)) {
  *result_listener << fmt::format("({}, {})", arg.x, arg.y);
  return distance(arg, expected) < 1e-9;
}

double gap(const std::array<Point, 4>& box, Point point) {
  double least = infinity;
  for (int i = 0; i < 4; ++i)
    least = std::min(least, distance(point, closest_point({box[i], box[(i + 1) % 4]}, point)));
  return least;
}

/// 4 by 1, so its clearance is 0.2.
NewLabel box_along(std::string guide) { return {.along = std::move(guide), .height = 1, .width = 4}; }
NewLabel box_inside(std::string shape) { return {.inside = std::move(shape), .height = 1, .width = 4}; }

TEST(LabelAlong, TakesTheFirstFreePlaceOnTheLeftEvenIfItJustFits) {
  DxfBuilder plan;
  plan.line({3, -1}, {3, 5}).line({7.3, -1}, {7.3, 5}).line({11.7, -1}, {11.7, 5}).on("SIDE").line({0, 0}, {20, 0});
  const auto outcome = labelled(plan, {box_along("layer:side"), box_along("handle:103"), box_along("LAYER:S*")});
  EXPECT_THAT(corners(outcome, 0)[0], IsAt((Point{7.5, 0.2})));
  EXPECT_THAT(corners(outcome, 1)[0], IsAt((Point{11.9, 0.2})));

  const LabelReport& third = outcome.report().labels[2];
  EXPECT_EQ(third.status, Status::unresolved);
  EXPECT_FALSE(third.box);
  EXPECT_THAT(third.reason, HasSubstr("no free stretch"));
  EXPECT_EQ(third.hits.at(0).handle, "100");
}

TEST(LabelAlong, TurnsWithItsGuideAndStaysReadableAtMapCoordinates) {
  const Point start{512000.125, 6210000.7};
  for (double angle = -180; angle < 180; angle += 7.5) {
    SCOPED_TRACE(angle);
    const Point heading = direction(angle);
    const auto outcome = labelled(DxfBuilder().line(start, start + heading * 30), {box_along("handle:100")});
    const auto box = corners(outcome);
    const Point reading = angle > -90 && angle <= 90 ? heading : -heading;
    EXPECT_LT(distance(box[1] - box[0], reading * 4), 1e-8);
    EXPECT_LT(distance((box[0] + box[2]) / 2, start + heading * 2 + perpendicular(heading) * 0.7), 1e-8);
  }
}

TEST(LabelAlong, FollowsACurveOfShortEdgesOnEitherSide) {
  for (const double way : {1, -1}) {
    std::vector<Point> arc;
    for (int degrees = 0; degrees <= 90; ++degrees) arc.push_back(direction(way * degrees) * 20);
    const auto outcome = labelled(DxfBuilder().polyline(arc), {box_along("handle:100")});
    double least = infinity;
    for (const Point point : arc) least = std::min(least, gap(corners(outcome), point));
    EXPECT_NEAR(least, 0.25, 0.0501);
    EXPECT_EQ(length(corners(outcome)[0]) < 20, way > 0);
    EXPECT_LT(gap(corners(outcome), arc[0]), 1);
  }
}

TEST(LabelAlong, StartsAtTheLeftOfACircleOfAnySize) {
  for (const double radius : {4, 8, 20, 80}) {
    const auto outcome =
        labelled(DxfBuilder().circle({0, 0}, radius), {{.along = "handle:100", .height = 1, .width = 2}});
    ASSERT_EQ(outcome.report().labels[0].status, Status::placed) << radius;
    EXPECT_LT(gap(corners(outcome), {-radius, 0}), 1) << radius;
  }
}

TEST(LabelAlong, DoesNotHangOverACornerOrCrossItsOwnGuide) {
  const auto outcome = labelled({}, {box_along("LINESTRING (0 0, 3 0, 3 20)"), box_along("linestring(50 0, 53 0)")});
  EXPECT_THAT(box_of(outcome).min, IsAt((Point{1.8, 0.2})));
  EXPECT_THAT(box_of(outcome).max, IsAt((Point{2.8, 4.2})));
  EXPECT_THAT(outcome.report().labels[1].reason, HasSubstr("as long as the label"));
}

TEST(LabelAlong, ReadsItsGuideFromAFileAndServesHigherPriorityFirst) {
  const std::string file = testing::TempDir() + "guide.wkt";
  write_file(file, "LINESTRING (0 0, 5 0)\nLINESTRING (0 10, 5 10)\n");
  NewLabel urgent = box_along(file);
  urgent.priority = 1;
  const auto outcome = labelled({}, {box_along(file), urgent});
  EXPECT_THAT(corners(outcome, 0)[0], IsAt((Point{0, 10.2})));
  EXPECT_THAT(corners(outcome, 1)[0], IsAt((Point{0, 0.2})));
}

TEST(LabelInside, StandsNearestTheMiddleAndNeverOutside) {
  const std::string room = "POLYGON ((0 0, 6 0, 6 4, 0 4, 0 0))";
  EXPECT_THAT(box_of(labelled({}, {box_inside(room)})).centre(), IsAt((Point{3, 2})));
  const auto outcome =
      labelled(DxfBuilder().line({0, 2.1}, {6, 2.1}), {box_inside(room), box_inside(room), box_inside(room)});
  EXPECT_THAT(box_of(outcome, 0).centre(), IsAt((Point{3, 1.4})));
  EXPECT_THAT(box_of(outcome, 1).centre(), IsAt((Point{3, 2.8})));
  EXPECT_EQ(outcome.report().labels[2].status, Status::unresolved);
}

TEST(LabelInside, KeepsOutOfHolesAndConcaveFilledAreas) {
  const auto ring = labelled({}, {box_inside("POLYGON ((0 0, 20 0, 20 20, 0 20), (2 3, 18 3, 18 18, 2 18))")});
  EXPECT_THAT(box_of(ring).centre(), IsAt((Point{10, 2.3})));

  DxfBuilder plan;
  plan.rectangle({0, 0}, {20, 20});
  plan.on("POND").polyline({{-9, 2}, {99, 2}, {99, 99}, {50, 50}, {-9, 99}}, true);
  EXPECT_THAT(box_of(labelled(plan, {box_inside("handle:100")}, {.keep_out = {"POND"}})).centre(),
              IsAt((Point{10, 1.3})));
}

TEST(LabelAtPoint, StandsClearOfTheSymbolThereAndReadsAsTyped) {
  DxfBuilder plan;
  plan.circle({10.004, 10}, 1).text("Existing", {40, 40}, 2);
  const auto outcome = labelled(plan, {{.text = "Öl 50%%d", .at = Point{10, 10}, .layer = "POLES"}});
  const LabelReport& placed = outcome.report().labels[0];
  EXPECT_FALSE(placed.leader);
  EXPECT_GT(gap(corners(outcome), {10.004, 10}), 1.39);
  EXPECT_LT(gap(corners(outcome), {10.004, 10}), 2.5);

  const LabelReport found = reread(outcome).labels.at(1);
  EXPECT_EQ(std::tie(found.text, found.layer, found.handle), std::tie(placed.text, placed.layer, placed.handle));
  EXPECT_EQ(found.status, Status::clear);
  EXPECT_THAT(found.box.value()[0], IsAt(corners(outcome)[0]));
  EXPECT_NEAR(box_of(outcome).height(), 2, 1e-9);
}

TEST(LabelAtPoint, AReachOfZeroTouchesThePointWhateverTheClearance) {
  const std::vector<NewLabel> labels{{.at = Point{5, 5}, .height = 7, .width = 30}};
  for (const DxfBuilder& plan : {DxfBuilder(), DxfBuilder().point({5, 5}), DxfBuilder().line({5, 5}, {-50, -50})}) {
    const auto outcome = labelled(plan, labels, {.clearance = {3}, .reach = {0}});
    EXPECT_NEAR(gap(corners(outcome), {5, 5}), 0, 1e-9);
    EXPECT_THAT(corners(outcome)[2] - corners(outcome)[0], IsAt((Point{30, 7})));
  }
}

TEST(LabelAtPoint, GetsALeaderOutOfATightSpotOrElseIsLeftOut) {
  DxfBuilder plan;
  for (double y = -5; y <= 5; ++y) plan.line({-60, y + 0.5}, {60, y + 0.5});
  const std::vector<NewLabel> labels{{.text = "MH 4", .at = Point{0, 0}, .height = 1}};
  const auto led = labelled(plan, labels);
  ASSERT_TRUE(led.report().labels[0].leader);
  EXPECT_THAT(led.dxf(), HasSubstr("LABEL_LEADERS"));

  const auto left_out = labelled(plan, labels, {.leaders = false});
  EXPECT_THAT(left_out.report().labels[0].reason, HasSubstr("no room"));
  EXPECT_EQ(left_out.dxf(), plan.str());
}

TEST(Label, TextShrinksToTheBoxThatIsReserved) {
  const auto outcome = labelled({}, {{.text = "A rather long name", .at = Point{}, .height = 2, .width = 6}});
  EXPECT_TRUE(box_of(outcome).grown(1e-9).contains(bounds(reread(outcome).labels.at(0).box.value())));
}

TEST(Label, ABlockIsPlacedByAllThatItDraws) {
  DxfBuilder plan;
  plan.block("FLAG").polyline({{0, 0}, {0, 4}, {5, 4}, {5, 2}, {0, 2}}).attribute_definition("NO", {1, 2.5});
  plan.end_block().line({2, 3}, {2, 9});
  const auto outcome = labelled(plan, {{.text = "001", .along = "LINESTRING (0 0, 90 0)", .block = "flag"}});
  EXPECT_THAT(box_of(outcome).min, IsAt((Point{2.2, 0.2})));
  const LabelReport found = reread(outcome).labels.at(0);
  EXPECT_EQ(found.text, "001");
  EXPECT_NEAR(found.box.value()[0].y, 2.7, 1e-9);
}

TEST(Label, MixedLabelsOverlapNeitherEachOtherNorTheDrawing) {
  Random random(1);
  const auto anywhere = [&] { return Point{random.between(0, 80), random.between(0, 80)}; };
  DxfBuilder plan;
  std::vector<NewLabel> labels;
  for (int index = 0; index < 150; ++index) {
    const Point at = anywhere();
    NewLabel label{.text = fmt::format("No {}", index), .height = 1, .priority = 1.0 * random.below(3)};
    if (index % 10 == 0) {
      label.along = "handle:" + plan.line(at, anywhere()).last_handle();
    } else if (index % 10 == 1) {
      label.inside = "handle:" + plan.rectangle(at, at + Point{12, 9}).last_handle();
    } else {
      label.at = at;
    }
    labels.push_back(label);
  }
  const auto outcome = labelled(plan, labels);
  const std::size_t placed = outcome.report().count(Status::placed);
  EXPECT_GT(placed, 135);
  EXPECT_EQ(reread(outcome).count(Status::clear), placed);
  for (const LabelReport& label : outcome.report().labels) {
    if (!label.box) continue;
    for (const NewLabel& other : labels) EXPECT_FALSE(other.at && convex_overlap(*label.box, {&*other.at, 1}));
  }
}

TEST(Label, BadLabelsNameTheirSourceAndTheCause) {
  const std::pair<NewLabel, std::string> cases[] = {
      {{.text = "A"}, "no place"},
      {{.text = " ", .at = Point{}}, "no text"},
      {{.text = "A", .at = Point{}, .height = 0}, "the height is 0"},
      {{.text = "A", .at = Point{std::nan(""), 0}}, "the x is nan"},
      {{.text = "A", .at = Point{}, .along = "layer:0"}, "two places"},
      {{.text = "A", .along = "layer:NOWHERE"}, "NOWHERE"},
      {{.text = "A", .along = "handle:FF"}, R"(has the handle "FF")"},
      {{.text = "A", .along = "LINESTRING (0 0, 1"}, "expected a finite number"},
      {{.text = "A", .along = "missing.wkt"}, "missing.wkt"},
      {{.text = "A", .inside = "handle:100"}, "closed shape"},
      {{.at = Point{}, .block = "FLAG"}, R"(no block "FLAG")"},
  };
  for (auto [bad, cause] : cases) {
    bad.source = "poles.csv, line 7";
    EXPECT_THAT(
        [&bad = bad] {
          labelled(DxfBuilder().line({0, 0}, {9, 0}), {bad});
        },
        testing::ThrowsMessage<Error>(AllOf(testing::StartsWith("poles.csv, line 7: "), HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace elbowroom
