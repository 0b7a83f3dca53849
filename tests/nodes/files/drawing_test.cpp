#include <fmt/core.h>
#include <gmock/gmock.h>

#include "croft/core/maths.hpp"
#include "croft/data/mesh.hpp"
#include "croft/formats/drawings/drawing.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/output/geojson_writer.hpp"
#include "support/curve_worlds.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Drawn {
  Drawn(const std::string& name, std::string_view bytes, std::string_view settings = "", std::string_view origin = "") {
    world.write(
        "world.toml",
        fmt::format(
            "format = 1\n[world]\nbounds = [-999, -999, 999, 999]\n{}\n[nodes.plan]\ntype = '{}'\nfile = '{}'\n{}",
            origin, name.ends_with(".png") ? "plan_image" : "drawing", name, settings));
    world.write(name, bytes);
  }

  Curves curves() { return curves_of(world, "plan"); }
  Box bounds(std::size_t row) { return bounds_of(curves()[row]); }

  TestWorld world{""};
};

Metres length_along(const Path& path) {
  Metres sum = 0;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    sum += length(path.vertices[path.after(segment)].position - path.vertices[segment].position);
  }
  return sum;
}

void expect_box(const Box& box, Vec3 low, Vec3 high, Metres tolerance = 0.006) {
  EXPECT_TRUE(is_near(box.min, low, tolerance));
  EXPECT_TRUE(is_near(box.max, high, tolerance));
}

constexpr std::string_view kEquator = "geo_origin = { longitude = 0, latitude = 0 }";
constexpr std::string_view kFeatures = R"({"type": "FeatureCollection", "features": [
{"type": "Feature", "id": 7, "properties": {"name": "Élm", "height": "12 m", "lit": true, "color": 3}, "geometry":
  {"type": "MultiPolygon", "coordinates": [[[[0, 0], [0.004, 0], [0.004, 0.004], [0, 0]], [[0.002, 0.001], [0.003, 0.001], [0.003, 0.002], [0.002, 0.001]]],
                                           [[[-0.001, 0], [-0.002, 0], [-0.002, 0.001], [-0.001, 0]]]]}},
{"type": "Feature", "properties": {"name": NaN}, "geometry": null},
{"type": "Feature", "properties": null, "geometry": {"type": "GeometryCollection", "geometries": [
  {"type": "Point", "coordinates": [0, 0]}, {"type": "LineString", "coordinates": [[0, 0, 5], [0, 0, 5], [0, 0.001, 6]]}]}}
]})";

TEST(Drawing, GeoJsonGivesAreasWithHolesLinesAndAttributes) {
  Drawn drawn("a.geojson", kFeatures, "numbers = 'height'", kEquator);
  const Curves curves = drawn.curves();
  ASSERT_EQ(curves.size(), 3U);
  EXPECT_EQ(curves[0].paths.size(), 2U);
  EXPECT_FALSE(curves[2].closed());
  // At the equator a degree is 111,319.49 m from west to east, and 110,574.28 m from south to north.
  expect_box(drawn.bounds(0), {}, {445.278, 442.297, 0}, 0.001);
  expect_box(drawn.bounds(2), {0, 0, 5}, {0, 110.574, 6}, 0.001);
  EXPECT_EQ(curves.rows.attributes.find("name")->text(1), "Élm");
  EXPECT_THAT(numbers_of(curves.rows, "height"), ElementsAre(12, 12, 0));
  EXPECT_THAT(numbers_of(curves.rows, "lit"), ElementsAre(1, 1, 0));
  EXPECT_THAT(numbers_of(curves.rows, "extra_color"), ElementsAre(3, 3, 0));
  EXPECT_EQ(drawn.world.warnings(), "");
}

TEST(Drawing, CurvesComeBackFromTheGeoJsonThatCroftWrites) {
  for (const auto& [settings, origin] :
       {std::pair<std::string_view, std::string_view>{"", kEquator}, {"crs = 'local'\nscale = 1e5", ""}}) {
    Drawn first("a.geojson", kFeatures, settings, origin);
    const std::vector<CurveBatch> batches{{"plan", first.curves()}};
    Drawn second("a.geojson", geojson_of(batches, first.world.world().settings().map), "", origin);
    for (std::size_t row = 0; row < 3; ++row) {
      expect_box(second.bounds(row), first.bounds(row).min, first.bounds(row).max, 1e-4);
    }
    EXPECT_EQ(second.curves().rows.attributes.find("name")->text(0), "Élm");
  }
}

TEST(Drawing, AMapThatCannotBePlacedSaysWhy) {
  const auto line = [](std::string_view places) {
    return fmt::format(R"({{"type": "LineString", "coordinates": [{}]}})", places);
  };
  EXPECT_THAT(Drawn("a.json", line("[4, 50], [6, 52]")).world.error(),
              HasSubstr("geo_origin = { longitude = 5.00000, latitude = 51.00000 }"));
  EXPECT_THAT(Drawn("a.json", line("[4e5, 5e6], [6e5, 5e6]"), "", kEquator).world.error(),
              HasSubstr("cannot be longitude and latitude"));
  EXPECT_THAT(Drawn("a.json", line("[0, 0], [40, 0]"), "", kEquator).world.error(),
              HasSubstr("too wide for one flat map"));
  EXPECT_THAT(Drawn("a.json", line("[0, 0], [40, 0]"), "crs = 'EPSG:27700'", kEquator).world.error(),
              HasSubstr("cannot convert"));
  EXPECT_THAT(Drawn("a.json", "{\n\"type\": \"Point\",\n\"coordinates\": [1 2]}").world.error(),
              HasSubstr("a.json:3: this is not valid JSON"));
  const std::string two = line("[0, 0], [0.001, 0]") + "\n" + line("[40, 0], [41, 0]") + "\n";
  EXPECT_EQ(Drawn("a.json", two, "area = [-9, -9, 9, 9]", kEquator).curves().size(), 1U);
}

std::string svg_page(std::string_view body) {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='200mm' height='100mm' viewBox='0 0 100 50'>\n{}</svg>", body);
}

TEST(Drawing, AnSvgFollowsItsUnitsTransformsAndArcs) {
  const std::string page = svg_page(R"svg(
<g inkscape:label="Walls" transform="translate(10 20) rotate(90)"><rect id="hall" width="8" height="4"/></g>
<path d="M20 40a10 10 0 01 20 0"/><path d="M20,40A10,10 0 1,0 30,30"/>
<defs><circle id="tree" r="2"/></defs><use href="#tree" x="70" y="10"/>
<path d="M50 40c0-8 8-8 8 0s8 8 8 0"/>
<style>.off{display:none}</style><g id="Old" class="off"><line x2="5"/></g>)svg");
  Drawn drawn("a.svg", page, "units = 'm'");
  ASSERT_EQ(drawn.curves().size(), 5U);
  expect_box(drawn.bounds(0), {6, 22, 0}, {10, 30, 0});
  expect_box(drawn.bounds(1), {20, 10, 0}, {40, 20, 0});
  expect_box(drawn.bounds(2), {20, 0, 0}, {40, 20, 0});
  expect_box(drawn.bounds(3), {68, 38, 0}, {72, 42, 0});
  expect_box(drawn.bounds(4), {50, 4, 0}, {66, 16, 0});
  EXPECT_NEAR(length_along(drawn.curves()[2].paths[0]), 15 * kPi, 0.02);
  EXPECT_THAT(numbers_of(drawn.curves().rows, "Walls"), ElementsAre(1, 0, 0, 0, 0));
  EXPECT_EQ(drawn.curves().rows.attributes.find("name")->text(0), "hall");

  expect_box(Drawn("a.svg", page, "scale = 100\ntags = 'old'").bounds(0), {0, 10, 0}, {1, 10, 0});
  EXPECT_THAT(Drawn("a.svg", page, "tags = 'Wall'").world.error(), HasSubstr(R"(did you mean "Walls")"));
  Drawn tiny("a.svg", page);
  tiny.curves();
  EXPECT_THAT(tiny.world.warnings(), HasSubstr("only 0.144 m across"));
}

TEST(Drawing, AnInnerOutlineIsAHoleByTheFillRule) {
  for (const auto& [path, areas] : {std::pair{"d='M0 0h9v9h-9zM2 2v3h3v-3z'", 1U},
                                    {"d='M0 0h9v9h-9zM2 2h3v3h-3z'", 2U},
                                    {"style='fill-rule:evenodd' d='M2 2h3v3h-3zM0 0h9v9h-9z'", 1U}}) {
    const Curves curves = Drawn("a.svg", svg_page(fmt::format("<path {}/>", path)), "units = 'm'").curves();
    EXPECT_EQ(curves.size(), areas) << path;
    EXPECT_EQ(curves[0].paths.size(), 3 - areas) << path;
  }
  EXPECT_THAT(Drawn("a.svg", svg_page("\n<path d='M0 0L1'/>")).world.error(),
              HasSubstr("a.svg:3: in <path>, a number should come"));
  EXPECT_THAT(Drawn("a.svg", svg_page("<g id='a'><use href='#a'/></g>")).world.error(), HasSubstr("use themselves"));
}

/// Words are put on lines of their own.
std::string dxf_of(std::string_view blocks, std::string_view entities, int units = 6) {
  std::string text = fmt::format(
      "0 SECTION 2 HEADER 9 $INSUNITS 70 {} 0 ENDSEC 0 SECTION 2 BLOCKS {}0 ENDSEC 0 SECTION 2 ENTITIES {}0 ENDSEC 0 "
      "EOF ",
      units, blocks, entities);
  std::ranges::replace(text, ' ', '\n');
  return text;
}

TEST(Drawing, ADxfFollowsBulgesBlocksMirrorsAndUnits) {
  const std::string file =
      dxf_of("0 BLOCK 2 Desk 10 1 20 1 0 LINE 8 0 10 1 20 1 11 3 21 2 0 ENDBLK ",
             "0 LWPOLYLINE 8 Fa\\U+00E7ade 70 1 10 0 20 0 42 1 10 4 20 0 "
             "0 ARC 10 10 20 0 40 2 50 0 51 90 210 0 220 0 230 -1 "
             "0 INSERT 8 Office 2 DESK 10 20 20 20 41 2 42 2 50 90 "
             "0 POLYLINE 70 8 0 VERTEX 10 0 20 0 30 1 0 VERTEX 10 1 20 1 30 2 0 SEQEND "
             "0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 1 40 1 41 1 41 0.70710678 41 1 10 5 20 0 10 5 20 5 10 0 20 5 "
             "0 CIRCLE 67 1 40 9 0 TEXT 1 Hall ");
  Drawn drawn("a.dxf", file);
  ASSERT_EQ(drawn.curves().size(), 5U);
  expect_box(drawn.bounds(0), {0, -2, 0}, {4, 0, 0});
  expect_box(drawn.bounds(1), {-12, 0, 0}, {-10, 2, 0});
  expect_box(drawn.bounds(2), {18, 20, 0}, {20, 24, 0});
  expect_box(drawn.bounds(3), {0, 0, 1}, {1, 1, 2});
  EXPECT_NEAR(length_along(drawn.curves()[4].paths[0]), 2.5 * kPi, 0.005);
  const Curves curves = drawn.curves();
  EXPECT_EQ(curves.rows.attributes.find("layer")->text(0), "Façade");
  EXPECT_EQ(curves.rows.attributes.find("layer")->text(2), "Office");
  EXPECT_EQ(drawn.world.warnings(), "");
  expect_box(Drawn("a.dxf", file, "units = 'ft'").bounds(3), {0, 0, 0.3048}, {0.3048, 0.3048, 0.6096});
}

TEST(Drawing, ASplineThroughFitPointsIsSmoothAllRoundAndKeepsItsTangents) {
  Drawn drawn("a.dxf", dxf_of("",
                              "0 SPLINE 70 2 11 9 21 0 11 0 21 9 11 -9 21 0 11 0 21 -9 "
                              "0 SPLINE 12 0 22 1 13 0 23 -1 11 0 21 0 11 8 21 0 "));
  EXPECT_TRUE(drawn.curves()[0].closed());
  expect_box(drawn.bounds(0), {-9, -9, 0}, {9, 9, 0});
  EXPECT_NEAR(length_along(drawn.curves()[0].paths[0]), 18 * kPi, 1);
  expect_box(drawn.bounds(1), {0, 0, 0}, {8, 2, 0});
}

TEST(Drawing, AnInsertsYawAllowsForMirrorsAndOuterBlocks) {
  const Drawing drawing =
      read_dxf(dxf_of("0 BLOCK 2 Chair 0 ENDBLK 0 BLOCK 2 Row 0 INSERT 2 Chair 10 2 50 30 0 ENDBLK ",
                      "0 INSERT 2 Row 50 90 0 INSERT 2 Chair 50 30 210 0 220 0 230 -1 "),
               {}, {});
  ASSERT_EQ(drawing.shapes.size(), 3U);
  EXPECT_TRUE(is_near(drawing.shapes[1].paths[0][0].at, {0, 2, 0}, 1e-9));
  EXPECT_EQ(drawing.shapes[1].labels->properties.at("yaw"), DrawnValue(120.0));
  EXPECT_EQ(drawing.shapes[2].labels->properties.at("yaw"), DrawnValue(330.0));
  EXPECT_EQ(drawing.shapes[2].labels->properties.at("mirrored"), DrawnValue(true));
}

TEST(Drawing, AnSvgFollowsItsStyleSheet) {
  const auto shapes = [](const std::string& body) {
    return read_svg("<svg viewBox='0 0 100 100'>" + body + "</svg>", {}, {.unit = 1}).shapes;
  };
  const auto hidden = shapes(
      "<style>/* a, {b} */ .x, #y { display: none !important }</style>"
      "<line class='w x' x2='1'/><line id='y' x2='1'/><line x2='1'/>");
  EXPECT_TRUE(hidden[0].labels->hidden && hidden[1].labels->hidden && !hidden[2].labels->hidden);
  EXPECT_EQ(shapes("<line x2='9' transform='scale(-1)' transform-origin='top 10'/>")[0].paths[0][1].at,
            (Vec3{11, 100, 0}));
  EXPECT_EQ(shapes("<line id='a' x2='9'/><use href='#a' y='1'/>")[1].labels->key, "");
}

TEST(Drawing, ADxfThatIsEndlessOrCutOffIsRefused) {
  const std::string block = "0 BLOCK 2 A 0 INSERT 2 A 0 ENDBLK ";
  EXPECT_THAT(Drawn("a.dxf", dxf_of(block, "0 INSERT 2 A ")).world.error(), HasSubstr("comes to hold itself"));
  const std::string file = dxf_of("", "0 LINE 10 0 20 0 11 3 21 x ");
  EXPECT_THAT(Drawn("a.dxf", file).world.error(), HasSubstr("a.dxf:30: \"x\" is not a number"));
  EXPECT_THAT(Drawn("a.dxf", file.substr(0, file.rfind("21"))).world.error(), HasSubstr("ends before"));
  EXPECT_THAT(Drawn("a.dxf", "AC1027").world.error(), HasSubstr("is a DWG drawing"));
}

TEST(Drawing, AddingAShapeChangesNoOtherId) {
  const auto ids = [](std::string_view body) {
    return ids_of(Drawn("a.svg", svg_page(body), "units = 'm'").curves().rows);
  };
  EXPECT_EQ(ids("<line x1='9' y2='3'/><line x2='5'/>")[1], ids("<line x2='5'/>")[0]);
  EXPECT_EQ(ids("<line id='a' x2='6'/>"), ids("<line id='a' x2='5'/>"));
}

TEST(Drawing, FootprintsRiseByTheirOwnHeights) {
  Drawn drawn("a.geojson", kFeatures,
              "numbers = 'height'\n[nodes.towers]\ntype = 'extrude_outline'\ncurves = '@plan'\nheight_from = 'height'",
              kEquator);
  const auto towers = std::get<Meshes>(drawn.world.data("towers"));
  ASSERT_EQ(towers.size(), 2U);
  EXPECT_EQ(bounds_of(towers[0]).max.z, 12);
}

TEST(PlanImage, WallsKeepTheirCornersAndThinLinesGo) {
  // A room of 8-pixel walls, a slanting wall, and a line of lettering, on a clear ground.
  Image image = Image::blank(200, 100);
  for (int at = 0; at < 200 * 100; ++at) {
    const int x = at % 200, y = at / 200;
    const bool is_room = std::max(std::abs(2 * x - 99), std::abs(2 * y - 99)) / 2 / 8 == 4;
    const bool is_slant = y >= 20 && y < 80 && std::abs(x - 130 - y / 2) < 6;
    image.at(x, y).alpha = is_room || is_slant || y == 95 ? 255 : 0;
  }
  Drawn drawn("a.png", encode_png(image), "pixel_size = 0.1\nmin_thickness = 0.3");
  const Curves curves = drawn.curves();
  ASSERT_EQ(curves.size(), 2U);
  const std::size_t room = curves[0].paths.size() == 2 ? 0 : 1;
  expect_box(drawn.bounds(room), {1, 1, 0}, {9, 9, 0});
  EXPECT_NEAR(length_along(curves[room].paths.at(1)), 4 * 6.4, 1e-9);
  EXPECT_EQ(curves[room].paths[0].vertices.size(), 4U);
  // `min_thickness` blunts the two sharp tips, which are themselves thin.
  EXPECT_EQ(curves[1 - room].paths[0].vertices.size(), 6U);
  const Curves all = Drawn("a.png", encode_png(image), "pixel_size = 0.1\ntolerance = 0.15").curves();
  EXPECT_EQ(rows_where(all.size(),
                       [&](std::size_t row) {
                         return bounds_of(all[row]).min.x > 13 && all[row].paths[0].vertices.size() == 4;
                       })
                .size(),
            1U);
}

}  // namespace
}  // namespace croft::test
