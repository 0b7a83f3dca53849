#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "croft/server/files/listing.hpp"
#include "croft/server/guards.hpp"

namespace croft::server {
namespace {

auto is_refused_with(const std::string& words) { return testing::ThrowsMessage<Error>(testing::HasSubstr(words)); }

std::string request_of_depth(std::size_t depth) {
  return R"({"a":)" + std::string(depth - 1, '[') + "1" + std::string(depth - 1, ']') + "}";
}

std::string request_with_keys(int count) {
  std::string text = R"({"inner":{"a":1,"b":2})";
  for (int key = 1; key < count; ++key) {
    text += fmt::format(R"(,"key{}":0)", key);
  }
  return text + "}";
}

TEST(RequestLimits, ARequestIsAtMost32Deep) {
  EXPECT_EQ(parse_request(request_of_depth(32)).size(), 1U);
  for (const std::size_t depth : {33U, 1'000'000U}) {
    EXPECT_THAT([&] { parse_request(request_of_depth(depth)); }, is_refused_with("nested more than 32 deep"));
  }
}

TEST(RequestLimits, AnObjectHasAtMostAThousandKeys) {
  EXPECT_EQ(parse_request(request_with_keys(1000)).size(), 1000U);
  EXPECT_THAT([] { parse_request(request_with_keys(1001)); }, is_refused_with("more than 1000 keys"));
}

TEST(RequestLimits, WhatIsInATextDoesNotCount) {
  const Json request{{"a", "\\"}, {"b", "\"" + std::string(100, '[') + std::string(2000, ':')}, {"c", "\\\""}};
  EXPECT_EQ(parse_request(request.dump()), request);
}

TEST(RequestLimits, AListMayBeLong) {
  const Json request{{"instances", std::vector<Json>(20'000, Json{{"id", 1}})}};
  EXPECT_EQ(parse_request(request.dump()), request);
}

TEST(RequestLimits, AListingTakesAtMostAHundredEndings) {
  EXPECT_THAT(files_under({}, std::vector<std::string>(100, ".png"), {}), testing::IsEmpty());
  EXPECT_THAT([] { files_under({}, std::vector<std::string>(101, ".png"), {}); }, is_refused_with("at most 100"));
}

}  // namespace
}  // namespace croft::server
