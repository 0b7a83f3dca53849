// Prints a line of JSON for each random pair of solids: their triangles, and what Croft makes of them.
//
//     croft_boolean_cases COUNT [FIRST_SEED]

#include <fmt/ranges.h>

#include <cstdlib>

#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "support/random_booleans.hpp"

namespace {

// Relative to the origin, since the other program works in floats.
std::string triangles_json(const croft::Solid& solid, croft::Vec3 origin) {
  const croft::Mesh mesh = croft::mesh_of(solid);
  std::vector<double> numbers;
  for (const croft::Vec3 position : mesh.positions) {
    numbers.insert(numbers.end(), {position.x - origin.x, position.y - origin.y, position.z - origin.z});
  }
  return fmt::format(R"({{"positions":{},"corners":{}}})", numbers, mesh.corners);
}

void print_case(std::uint64_t seed) {
  const croft::test::RandomPair pair = croft::test::random_pair(seed);
  const croft::test::PairVerdict verdict = croft::test::judge(pair);
  fmt::print(R"({{"seed":{},"kind":"{}","fault":{:?},"slack":{},"volumes":[{},{},{}],"solids":[{},{}]}}{})", seed,
             pair.kind, verdict.fault, verdict.slack, verdict.united, verdict.subtracted, verdict.intersected,
             triangles_json(pair.first, pair.origin), triangles_json(pair.second, pair.origin), '\n');
}

}  // namespace

int main(int count, char** arguments) {
  const auto number = [&](int at) { return at < count ? std::strtoull(arguments[at], nullptr, 10) : 0; };
  for (std::uint64_t seed = number(2); seed < number(2) + number(1); ++seed) {
    try {
      print_case(seed);
    } catch (const std::exception& error) {
      std::printf("{\"seed\":%llu,\"kind\":\"refused\",\"fault\":\"it threw\"}\n",
                  static_cast<unsigned long long>(seed));
      std::fprintf(stderr, "%s\n", error.what());
    }
  }
}
