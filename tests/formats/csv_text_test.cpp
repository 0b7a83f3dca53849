#include "croft/formats/csv_text.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "croft/core/hash.hpp"
#include "croft/formats/csv_records.hpp"

namespace croft {
namespace {

TEST(CsvText, NumbersAreShortAndIdsHaveSixteenDigits) {
  CsvText csv;
  csv.add_id(0xab);
  for (const double number : {0.0, 0.1, -2.5, 100000.0, 1e300}) {
    csv.add_number(number);
  }
  csv.end_line();
  EXPECT_EQ(csv.take(), "00000000000000ab,0,0.1,-2.5,100000,1e+300\n");
}

TEST(CsvText, EveryNumberReadsBackTheSame) {
  for (std::uint64_t id = 0; id < 5000; ++id) {
    const double number = id % 2 == 0 ? std::bit_cast<double>(mix(id)) : Random{}.fraction(id) * 1e4;
    CsvText csv;
    csv.add_number(number);
    ASSERT_TRUE(std::isnan(number) || std::strtod(csv.take().c_str(), nullptr) == number) << id;
  }
}

TEST(CsvText, TextIsQuotedOnlyWhereItMustBe) {
  CsvText csv;
  for (const char* text : {"", "é b", "a,b", "6\" nail", "two\nlines", ""}) {
    csv.add_text(text);
  }
  csv.end_line();
  EXPECT_EQ(csv.take(), ",é b,\"a,b\",\"6\"\" nail\",\"two\nlines\",\n");
}

TEST(CsvText, NoTextIsRunAsAFormulaAndAllComeBack) {
  const std::vector<std::string> texts{"=1+1", "@a", "-b", "'=c", "'d", "e;=f", " g", "-1.5", "-1+2"};
  CsvText csv;
  std::ranges::for_each(texts, [&](const std::string& text) { csv.add_text(text); });
  csv.end_line();
  const std::string line = csv.take();
  EXPECT_EQ(line, "'=1+1,'@a,'-b,''=c,'d,\"e;=f\",\" g\",-1.5,'-1+2\n");
  std::vector<std::string> back;
  CsvRecords(line, ',', "").next(back);
  EXPECT_EQ(back, texts);
}

}  // namespace
}  // namespace croft
