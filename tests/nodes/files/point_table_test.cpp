#include <fmt/core.h>
#include <gmock/gmock.h>

#include "croft/core/text.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

struct SurveyWorld : TestWorld {
  explicit SurveyWorld(std::string_view bytes, std::string_view settings = "", const std::string& name = "t.csv")
      : TestWorld(fmt::format("[nodes.survey]\ntype = 'point_table'\nfile = '{}'\n{}\n", name, settings)) {
    write(name, bytes);
  }

  Points all() { return points("survey", {-1e4, -1e4, 1e4, 1e4}); }
};

TEST(PointTable, ReadsTheSameHoweverItWasSaved) {
  const std::string clean = "x,y,z,kind,girth\n1.5,2.25,3,érable,1200.5\n10,20.5,0,oak,\n";
  const std::string utf16 = encode_text(clean, "\xff\xfe");
  const std::string titled =
      "\"Survey, 2024\"\nPlot 7\n\n Y\tX (m)\tZ\tkind\tgirth\t\n"
      "2.25\t1.5\t3\térable\t1,200.5\t\n20.5\t10\tNA\toak\tNA\t";
  const std::string quoted =
      "\"x\",\"y\",\"z\",\"kind\",\"girth\"\r\"1,5\",\"2,25\",\"3\",\"érable\",\"1 200,5\"\r"
      "\"10\",\"20,5\",\"0\",\"oak\",\"-\"\r";
  for (const std::string& bytes : std::vector<std::string>{
           clean, utf16, utf16.substr(2), encode_text(clean, "\xe9"),
           "\xef\xbb\xbfsep=;\r\nX;Y;Z;kind;girth\r\n1,5;2,25;3;érable;1.200,5\r\n;;;;\r\n10;20,5;0;oak;#N/A\r\n",
           titled, quoted, "x y z kind girth\n1.5  2.25 3 érable 1200.5\n10 20.5 0 oak NA\n"}) {
    SurveyWorld survey(bytes);
    const Points points = survey.all();
    std::vector<std::string> rows;
    rows.reserve(points.size);
    for (std::size_t row = 0; row < points.size; ++row) {
      const auto [x, y, z] = points.position(row);
      rows.push_back(fmt::format("{} {} {} {} {}", x, y, z, points.attributes.find("kind")->text(row),
                                 numbers_of(points, "girth")[row]));
    }
    EXPECT_THAT(rows, UnorderedElementsAre("1.5 2.25 3 érable 1200.5", "10 20.5 0 oak 0")) << printable(bytes);
    EXPECT_EQ(ids_of(points), ids_of(SurveyWorld(clean).all()));
    EXPECT_EQ(survey.warnings(), "");
  }
}

TEST(PointTable, ColumnsKeepTheirMeaning) {
  const Points points = SurveyWorld(",x,y,plot,alive,scale,note\n0,1,2,007,TRUE,2,'=1+1\n").all();
  EXPECT_EQ(points.attributes.find("plot")->text(0), "007");
  EXPECT_EQ(points.attributes.find("alive")->type, ValueType::boolean);
  EXPECT_EQ(points.attributes.find("note")->text(0), "=1+1");
  EXPECT_THAT(numbers_of(points, "extra_scale"), ElementsAre(2));
  EXPECT_EQ(SurveyWorld("E,N\n10,20\n", "x = 'e'\ny = 'n'\nunits = 'ft'").all().position(0), (Vec3{3.048, 6.096, 0}));
  EXPECT_EQ(ids_of(SurveyWorld("ID,x,y\na,1,2\n").all()), ids_of(SurveyWorld("ID,x,y\na,5,6\n").all()));
}

TEST(PointTable, WhatIsUnclearOrWrongIsNamed) {
  const std::string unclear = "x\ty\n1,234\t5\n";
  EXPECT_THAT(SurveyWorld(unclear).error(), HasSubstr("a comma may mark decimals or thousands"));
  EXPECT_EQ(SurveyWorld(unclear, "decimal = 'comma'").all().position(0).x, 1.234);
  EXPECT_EQ(SurveyWorld(unclear, "decimal = 'point'").all().position(0).x, 1234);
  EXPECT_THAT(SurveyWorld("x,y\n1,2\n\n3,four\n").error(), HasSubstr(R"(t.csv:4: "y" is "four")"));
  EXPECT_THAT(SurveyWorld("gx,gy\n1,2\n").error(), HasSubstr("two of these: gx, gy"));
  EXPECT_THAT(SurveyWorld("gx,gy\n1,2\n", "x = 'gxx'\ny = 'gy'").error(), HasSubstr(R"(did you mean "gx")"));
  EXPECT_THAT(SurveyWorld("lat,lon\n50,4\n").error(), HasSubstr("geo_origin = { longitude = 4.00000"));
  EXPECT_THAT(SurveyWorld("PK\x03\x04").error(), HasSubstr("save the sheet as CSV"));
  SurveyWorld gappy("x,y\n1,2\nNA,3\n");
  EXPECT_EQ(gappy.all().size, 1U);
  EXPECT_THAT(gappy.warnings(), HasSubstr("t.csv:3: this row has no x or no y"));
}

TEST(PointTable, TakesThePointsOfADrawing) {
  const Points points =
      SurveyWorld(
          R"({"type": "Feature", "properties": {"age": 4}, "geometry": {"type": "MultiPoint", "coordinates": [[1, 2], [3, 4]]}})",
          "crs = 'local'", "t.geojson")
          .all();
  EXPECT_THAT(numbers_of(points, Field::x), UnorderedElementsAre(1, 3));
  EXPECT_THAT(numbers_of(points, "age"), ElementsAre(4, 4));
}

}  // namespace
}  // namespace croft::test
