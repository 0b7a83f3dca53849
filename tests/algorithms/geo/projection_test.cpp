#include "croft/algorithms/geo/projection.hpp"

#include <gtest/gtest.h>

#include "croft/core/hash.hpp"
#include "croft/formats/map_systems.hpp"

namespace croft {
namespace {

// The right answers are PROJ 9.1's.
TEST(Projection, AgreesWithProjToATenthOfAMillimetre) {
  for (const auto& [system, degrees, metres] :
       {std::tuple{epsg_system(32611), Vec2{-118.15, 34.32}, Vec2{394197.26909, 3798236.57407}},
        {epsg_system(32756), {151.2, -33.86}, {333491.22993, 6251909.20605}},
        {epsg_system(3857), {-122.42, 37.8}, {-13627732.06291, 4551210.91969}},
        {system_centred_on({-3, 56}), {2.5, 61}, {297348.60582, 569426.98157}}}) {
    EXPECT_LT(length(converted(degrees, kLongitudeLatitude, system) - metres), 1e-4) << system.epsg;
    EXPECT_LT(length(converted(metres, system, kLongitudeLatitude) - degrees), 1e-9) << system.epsg;
  }
}

TEST(Projection, PlacesComeBackAcrossTheDateLineAndStayFiniteFarAway) {
  const MapSystem world = system_centred_on({179.9, -17});
  const Random random{7};
  for (std::uint64_t index = 0; index < 200; ++index) {
    const Vec2 place = Vec2{random.fraction(2 * index) - 0.5, random.fraction(2 * index + 1) - 0.5} * 1.8e6;
    EXPECT_LT(length(converted(converted(place, world, epsg_system(32701)), epsg_system(32701), world) - place), 1e-4);
    EXPECT_TRUE(std::isfinite(length(converted(place * 100, world, epsg_system(3857)))));
  }
  EXPECT_NEAR(converted({-179.9, -17}, kLongitudeLatitude, world).x, 21'297, 1);
}

TEST(Projection, SystemsAreKnownByAllTheirUsualNames) {
  for (const char* name :
       {"EPSG:32611", "epsg:32611", "urn:ogc:def:crs:EPSG::32611", "http://www.opengis.net/def/crs/EPSG/0/32611",
        R"(PROJCS["WGS_1984_UTM_Zone_11N",GEOGCS["GCS_WGS_1984"],UNIT["Meter",1.0]])",
        R"(PROJCS["x",GEOGCS["y",AUTHORITY["EPSG","4326"]],AUTHORITY["EPSG","32611"]])"}) {
    EXPECT_EQ(named_system(name), epsg_system(32611)) << name;
  }
  EXPECT_EQ(named_system("urn:ogc:def:crs:OGC:1.3:CRS84"), kLongitudeLatitude);
  EXPECT_EQ(named_system("Mercator"), std::nullopt);
  EXPECT_TRUE(can_convert(epsg_system(27700), epsg_system(27700)));
  EXPECT_FALSE(can_convert(epsg_system(27700), kLongitudeLatitude));
}

}  // namespace
}  // namespace croft
