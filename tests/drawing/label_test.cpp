#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "core/random.hpp"
#include "elbowroom/drawing.hpp"
#include "elbowroom/error.hpp"
#include "elbowroom/formats.hpp"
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

TEST(LabelInside, AFullShapeStillTakesASmallerLabel) {
  const std::string shape = "POLYGON ((0 0, 9 0, 9 2, 0 2, 0 0))";
  std::vector<NewLabel> labels(5000, box_inside(shape));
  labels.back().width = 1;
  const auto outcome = labelled({}, labels);
  EXPECT_EQ(std::ranges::count(outcome.report().labels, Status::placed, &LabelReport::status), 2);
  EXPECT_EQ(outcome.report().labels.back().status, Status::placed);
}

TEST(LabelInside, HundredsSpreadOutAndThenFillTheShape) {
  const Box shape{{0, 0}, {70, 40}};
  const auto outcome = labelled({}, std::vector(700, box_inside("POLYGON ((0 0, 70 0, 70 40, 0 40, 0 0))")));
  const std::size_t placed = outcome.report().count(Status::placed);
  ASSERT_GT(placed, 250);
  ASSERT_LT(placed, 700);
  const auto is_free = [&](const Box& box, double margin, std::size_t count) {
    for (std::size_t other = 0; other < count; ++other) {
      if (box_of(outcome, other).grown(margin).intersects(box)) return false;
    }
    return shape.contains(box.grown(margin));
  };
  for (std::size_t i = 0; i < placed; ++i) EXPECT_TRUE(is_free(box_of(outcome, i), i < 60 ? 1 : 0.1999, i)) << i;
  for (Point at; at.y < 40; at = at.x < 70 ? at + Point{0.25, 0} : Point{0, at.y + 0.125})
    ASSERT_FALSE(is_free({at, at + Point{4, 1}}, 0.2001, placed));
}

TEST(LabelAlong, HundredsOfAllWidthsEachTakeTheFirstGapThatFits) {
  Random random(1);
  DxfBuilder plan;
  std::vector<std::pair<double, double>> taken;
  for (double x = 5; x < 1500; x += random.between(1, 15)) {
    plan.line({x, -1}, {x, 5});
    taken.emplace_back(x, x);
  }
  std::vector<NewLabel> labels(600, box_along("LINESTRING (0 0, 1500 0)"));
  for (NewLabel& each : labels) each.width = random.between(0.5, 6);
  const auto outcome = labelled(plan, labels);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const double width = labels[i].width.value();
    double left = 0;
    std::ranges::sort(taken);
    for (const auto& [from, to] : taken) left = left + width + 0.2 <= from ? left : to + 0.2;
    ASSERT_EQ(outcome.report().labels[i].status, left + width <= 1500 ? Status::placed : Status::unresolved) << i;
    if (left + width > 1500) continue;
    ASSERT_NEAR(box_of(outcome, i).min.x, left, 1e-6) << i;
    taken.emplace_back(left, left + width);
  }
}

TEST(LabelAtPoints, InManyBatchesStillKeepOffThePointsOfLaterOnes) {
  std::vector<NewLabel> labels;
  for (int i = 0; i < 2000; ++i) {
    const double x = 100.0 * i;
    labels.push_back({.at = Point{x, 0}, .height = 1, .width = 4});
    labels.push_back(box_along(fmt::format("LINESTRING ({} 50, {} 50)", x, x + 9)));
    labels.push_back({.at = Point{x + 2, 0.6}, .height = 1, .width = 4});
  }
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i].priority = -static_cast<double>(i);
  const auto outcome = labelled({}, labels);
  for (std::size_t i = 0; i < labels.size(); i += 3)
    ASSERT_FALSE(box_of(outcome, i).contains(labels[i + 2].at.value()));
}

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

TEST(LabelAlong, ReadsItsGuideFromEveryFormat) {
  DxfBuilder kerb;
  kerb.line({10, 5}, {30, 5});
  const std::pair<std::string, std::string> files[] = {
      {"kerb.geojson", R"({"type": "LineString", "coordinates": [[10, 5], [30, 5]]})"},
      {"kerb.csv", "name;WKT\nkerb;LINESTRING (10 5, 30 5)\n"},
      {"kerb.wkb",
       "01020000000200000000000000000024400000000000001440"
       "0000000000003E400000000000001440"},
      {"kerb.dxf", kerb.str()}};
  for (const auto& [name, bytes] : files) {
    write_file(testing::TempDir() + name, bytes);
    EXPECT_THAT(corners(labelled({}, {box_along(testing::TempDir() + name)}))[0], IsAt((Point{10, 5.2}))) << name;
  }
}

TEST(LabelAlong, AGuideFileThatCannotServeIsNamed) {
  const std::array<std::string, 3> files[] = {
      {"dots.geojson", R"({"type": "Point", "coordinates": [1, 2]})", "holds no line"},
      {"cut.geojson", R"({"type": "LineString", "coordinates": [[1, 2], )", "cut.geojson"},
      {"cut.wkt", "LINESTRING (0 0, 9 0)\nLINESTRING (0 0, 9)\n", "line 2"},
      {"cut.wkb", "0102000000020000000000000000002440", "cut.wkb"},
      {"far.wkt", "LINESTRING (0 0, 1e13 0)", "1e12"},
      {"empty.dxf", DxfBuilder().str(), "holds no line"}};
  for (const auto& [name, bytes, cause] : files) {
    const std::string path = testing::TempDir() + name;
    write_file(path, bytes);
    EXPECT_THAT([&] { labelled({}, {box_along(path)}); }, testing::ThrowsMessage<Error>(HasSubstr(cause))) << name;
  }
}

TEST(LabelAlong, FollowsALineInsideATurnedBlock) {
  DxfBuilder plan;
  plan.block("ROAD").on("SIDE").line({0, 0}, {10, 0}).on("0").line({0, -3}, {10, -3}).end_block();
  plan.insert("ROAD", {100, 50}).tag(41, 2).tag(42, 2).tag(50, 90);
  const auto outcome = labelled(plan, {box_along("layer:SIDE")});
  EXPECT_THAT(box_of(outcome).centre(), IsAt((Point{99.3, 52})));
  EXPECT_EQ(outcome.report().labels[0].meaning.owner, plan.last_handle());
}

TEST(LabelAlong, TakesTheSideThatIsAskedForOrTheSoonerOne) {
  const auto middle = [](const DxfBuilder& plan, Side side) {
    NewLabel label = box_along("LINESTRING (20 0, 0 0)");
    label.side = side;
    const auto box = corners(labelled(plan, {label}));
    EXPECT_GT(box[1].x, box[0].x);
    return bounds(box).centre();
  };
  EXPECT_THAT(middle({}, Side::right), IsAt((Point{18, 0.7})));
  EXPECT_THAT(middle({}, Side::either), IsAt((Point{18, -0.7})));
  EXPECT_THAT(middle(DxfBuilder().line({18, 0}, {18, -5}), Side::either), IsAt((Point{18, 0.7})));
  EXPECT_THAT(middle(DxfBuilder().line({18, 0}, {18, -5}), Side::left), IsAt((Point{15.8, -0.7})));
}

TEST(LabelAlong, RepeatsPastObstaclesAndRoundCornersOnEveryLine) {
  NewLabel label = box_along("MULTILINESTRING ((0 0, 30 0, 30 -20), (0 50, 5 50))");
  label.repeat = Length{10, true};
  const auto outcome = labelled(DxfBuilder().line({12, 0}, {12, 5}), {label});
  const Point middles[] = {{2, 0.7}, {14.2, 0.7}, {24.2, 0.7}, {30.7, -4.2}, {30.7, -14.2}, {2, 50.7}};
  ASSERT_EQ(outcome.report().labels.size(), std::size(middles));
  for (std::size_t copy = 0; copy < std::size(middles); ++copy) {
    EXPECT_THAT(box_of(outcome, copy).centre(), IsAt(middles[copy]));
  }
}

TEST(LabelAlong, TakesSideAndRepeatFromATable) {
  const std::string file = testing::TempDir() + "streets.csv";
  write_file(file, "text;x;y;along;Side;Repeat\nA;;;layer:0;Right;12,5\nB;;;layer:0;;30h\nC;1;2;;north;\n");
  const std::vector<NewLabel> rows = read_labels(file);
  EXPECT_EQ(rows.at(0).side, Side::right);
  EXPECT_EQ(rows.at(0).repeat.value().for_height(2), 12.5);
  EXPECT_EQ(rows.at(1).repeat.value().for_height(2), 60);
  EXPECT_FALSE(rows.at(2).side);
  write_file(file, "text,along,side\nA,layer:0,up\n");
  EXPECT_THAT([&] { (void)read_labels(file); },
              testing::ThrowsMessage<Error>(HasSubstr(R"(line 2: "up" is not a side)")));
}

TEST(LabelAlong, ThePreviewExplainsOnlyIfAsked) {
  const auto preview = [](bool explain) {
    return labelled(DxfBuilder().line({3, -1}, {3, 5}), {box_along("LINESTRING (0 0, 20 0)")}, {.explain = explain});
  };
  EXPECT_THAT(preview(false).preview_svg(), Not(HasSubstr("collision space")));
  EXPECT_THAT(preview(true).preview_svg(), HasSubstr("collision space"));
  EXPECT_THAT(preview(true).preview_html(), HasSubstr(R"("collisionSpace":[[)"));
  EXPECT_EQ(preview(true).dxf(), preview(false).dxf());
  // The page counts in hundredths of the height, from the middle of the picture.
  EXPECT_THAT(preview(true).preview_html(), HasSubstr(R"("freeStretches":[[-480,-130,800,-130]])"));
}

TEST(LabelInside, TakesTheRoomiestSpotAndNeverOneOutside) {
  const std::string room = "POLYGON ((0 0, 6 0, 6 4, 0 4, 0 0))";
  EXPECT_THAT(box_of(labelled({}, {box_inside(room)})).centre(), IsAt((Point{3, 2})));
  const auto outcome =
      labelled(DxfBuilder().line({0, 2.1}, {6, 2.1}), {box_inside(room), box_inside(room), box_inside(room)});
  EXPECT_LT(distance(box_of(outcome, 0).centre(), {3, 1.05}), 0.05);
  EXPECT_LT(distance(box_of(outcome, 1).centre(), {3, 3.05}), 0.05);
  EXPECT_EQ(outcome.report().labels[2].status, Status::unresolved);

  // The centroid is in the handle, where the label would fit.
  const auto pan = labelled({}, {box_inside("POLYGON ((0 0, 10 0, 10 4, 90 4, 90 6, 10 6, 10 10, 0 10))")});
  EXPECT_LT(distance(box_of(pan).centre(), {5, 5}), 0.2);
}

TEST(LabelInside, KeepsOutOfHolesAndConcaveFilledAreas) {
  const auto ring = labelled({}, {box_inside("POLYGON ((0 0, 20 0, 20 20, 0 20), (2 3, 18 3, 18 18, 2 18))")});
  EXPECT_NEAR(box_of(ring).centre().y, 1.5, 0.1);

  DxfBuilder plan;
  plan.rectangle({0, 0}, {20, 20});
  plan.on("POND").polyline({{-9, 2}, {99, 2}, {99, 99}, {50, 50}, {-9, 99}}, true);
  EXPECT_LT(distance(box_of(labelled(plan, {box_inside("handle:100")}, {.keep_out = {"POND"}})).centre(), {10, 1}),
            0.05);
}

TEST(LabelInside, EachClosedShapeOfALayerGetsItsOwn) {
  DxfBuilder plan;
  plan.on("PLOTS").rectangle({0, 0}, {8, 4}).line({0, 9}, {9, 9}).rectangle({10, 0}, {12, 4}).circle({30, 0}, 5);
  NewLabel label = box_inside("layer:PLOTS");
  label.each = true;
  const auto outcome = labelled(plan, {label});
  ASSERT_EQ(outcome.report().labels.size(), 3);
  EXPECT_THAT(box_of(outcome, 0).centre(), IsAt((Point{4, 2})));
  EXPECT_EQ(outcome.report().labels[1].status, Status::unresolved);
  EXPECT_EQ(outcome.report().labels[1].meaning.owner, "102");
  EXPECT_THAT(box_of(outcome, 2).centre(), IsAt((Point{30, 0})));
}

/// Rooms of 20 by 20 and 40 by 20, of lines that overshoot or fall short, with doors between them and to the outside.
DxfBuilder two_rooms(const Transform& put) {
  const Segment walls[] = {{{-1, 0}, {35, 0}},  {{41, 0}, {62, 0}},     {{0.02, 20}, {59.9, 20}}, {{0, 0.3}, {0, 22}},
                           {{20, -1}, {20, 7}}, {{20, 13}, {20, 19.9}}, {{60, 0}, {60, 20}}};
  DxfBuilder plan;
  for (const auto& [from, to] : walls) plan.line(put(from), put(to));
  return plan;
}

TEST(LabelInside, APointMeansItsRoomDespiteGapsAndDoors) {
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    const Transform put = Transform::rotate(trial * 17).then(Transform::shift({2e6 * (trial % 2), 1e6 * (trial % 2)}));
    const Point own{random.between(0.5, 18), random.between(0.5, 19.5)};
    const Point point = put(own);
    const auto outcome = labelled(two_rooms(put), {box_inside(fmt::format("{}, {}", point.x, point.y))});
    EXPECT_LT(distance(box_of(outcome).centre(), put({10, 10})), 2.5) << trial;
  }
  EXPECT_LT(distance(box_of(labelled(two_rooms({}), {box_inside("point (58 2)")})).centre(), {40, 10}), 1);
}

TEST(LabelInside, NeverLeavesItsRoomForALargerOne) {
  const auto outcome = labelled(two_rooms({}), {{.inside = "10,10", .height = 4, .width = 25}});
  EXPECT_THAT(outcome.report().labels[0].reason, HasSubstr("no free spot"));
}

TEST(LabelInside, ARoomMayBeVastRoundOrFurnished) {
  EXPECT_LT(length(box_of(labelled(DxfBuilder().circle({0, 0}, 3000), {box_inside("2990,0")})).centre()), 30);
  DxfBuilder plan;
  plan.rectangle({0, 0}, {30, 20}).rectangle({6, 6}, {14, 14});
  EXPECT_LT(distance(box_of(labelled(plan, {box_inside("28,1")})).centre(), {22, 10}), 1);
}

TEST(LabelInside, APointThatNothingClosesRoundGetsAReason) {
  DxfBuilder plan = two_rooms({});
  plan.polyline({{100, 20}, {100, 0}, {120, 0}, {120, 20}});
  for (const char* point : {"110,5", "80,10", "-500,0", "1e300,0"}) {
    EXPECT_THAT(labelled(plan, {box_inside(point)}).report().labels[0].reason, HasSubstr("no lines close")) << point;
  }
  EXPECT_THAT(labelled({}, {box_inside("0,0")}).report().labels[0].reason, HasSubstr("no lines close"));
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

TEST(Label, AFlagReachesOverWhatIsUnderIt) {
  DxfBuilder plan;
  plan.block("FLAG").polyline({{0, 0}, {0, 4}, {5, 4}, {5, 2}, {0, 2}}).attribute_definition("NO", {1, 2.5});
  plan.end_block().line({1, 0}, {1, 1.8}).line({3, 0}, {3, 1.8});
  const auto outcome = labelled(plan, {{.text = "001", .along = "LINESTRING (0 0, 90 0)", .block = "FLAG"}});
  EXPECT_THAT(box_of(outcome).min, IsAt((Point{0, 0.2})));
}

TEST(Label, ASolidBlockFillsItsHollowButNotItsBayHoweverItIsInserted) {
  const Point scales[] = {{1, 1}, {2, 2}, {-1, 1}, {1, -3}, {1, 1}, {-2, 2}};
  DxfBuilder plan;
  plan.block("L").polyline({{0, 0}, {40, 0}, {40, 12}, {12, 12}, {12, 30}, {0, 30}}, true).circle({46, 6}, 6);
  plan.end_block().on("DESKS");
  std::vector<NewLabel> labels;
  for (int index = 0; index < std::ssize(scales); ++index) {
    const Point scale = scales[index];
    const Point at{2.6e6 + 300 * index, 1.2e6};
    plan.insert("L", at).tag(41, scale.x).tag(42, scale.y).tag(50, 35 * index);
    const Transform put = Transform::scale(scale.x, scale.y).then(Transform::rotate(35 * index));
    for (const Point own : {Point{6, 6}, Point{46, 6}, Point{21, 19}}) {
      const Point middle = at + put(own);
      labels.push_back(box_inside(to_wkt(Geometry{.region = Region(Box{middle, middle}.grown(2.5))})));
    }
  }
  EXPECT_EQ(labelled(plan, labels).report().count(Status::placed), labels.size());
  const auto outcome = labelled(plan, labels, {.solid = {"DESKS"}});
  for (std::size_t index = 0; index < labels.size(); ++index) {
    EXPECT_EQ(outcome.report().labels[index].status, index % 3 == 2 ? Status::placed : Status::unresolved) << index;
  }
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
      {{.text = "A", .along = "1,2"}, "a guide is WKT"},
      {{.text = "A", .inside = "POINT (1)"}, "expected a finite number"},
      {{.text = "A", .along = "layer:0", .repeat = Length{0}}, "the repeat is 0"},
      {{.text = "A", .along = "layer:0", .repeat = Length{1e-9}}, "more than 100000 labels"},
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
