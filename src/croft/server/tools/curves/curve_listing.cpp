#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "croft/server/tools/curves/curve_tools.hpp"
#include "croft/world/drawing/curve_kinds.hpp"
#include "croft/world/drawing/palette.hpp"
#include "croft/world/drawing/placements.hpp"

namespace croft::server {
namespace {

using namespace drawing;

// A span is flattened in equal steps of its parameter, so its first step tells its derivative.
Vec3 tangent_from(const Path& path, std::size_t vertex, bool forwards) {
  const std::size_t count = path.vertices.size();
  if (!path.closed && vertex == (forwards ? count - 1 : 0)) {
    return {};
  }
  const auto ahead = [&](std::size_t steps) -> const PathVertex& {
    return path.vertices[(forwards ? vertex + steps : vertex + count - steps) % count];
  };
  std::size_t steps = 1;
  while (ahead(steps).control == 0) {
    ++steps;
  }
  const Vec3 first = ahead(1).position - ahead(0).position;
  const Vec3 step = steps > 1 ? first * 2 - (ahead(2).position - ahead(0).position) * 0.5 : first;
  return step * (static_cast<double>(steps) * (forwards ? 1 : -1));
}

Json drawn_path_json(const Path& path) {
  Json vertices = Json::array();
  for (const PathVertex& vertex : path.vertices) {
    const auto [x, y, z] = vertex.position;
    vertices.push_back(std::array{x, y, z, vertex.left_width, vertex.right_width});
  }
  return vertices;
}

Json control_points_json(const DrawnCurve& curve) {
  const Path& path = curve.shape.paths[0];
  const Setting* smooth = curve.keys.find("smooth");
  Json points = Json::array();
  for (std::size_t index = 0; const std::optional<std::size_t> vertex : curve.control_vertices()) {
    const Setting* corner = curve.points()[index].find("corner");
    if (vertex) {
      points.push_back({{"index", index},
                        {"vertex", *vertex},
                        {"corner", corner != nullptr ? corner->number != 0 : smooth == nullptr || smooth->number == 0},
                        {"arriving", vector_json(tangent_from(path, *vertex, false))},
                        {"leaving", vector_json(tangent_from(path, *vertex, true))}});
    }
    ++index;
  }
  return points;
}

Json drawn_curve_json(const DrawnCurve& curve) {
  Json paths = Json::array();
  std::ranges::for_each(curve.shape.paths, [&](const Path& path) { paths.push_back(drawn_path_json(path)); });
  const Setting* smooth = curve.keys.find("smooth");
  return {{"name", curve.name},
          {"isNode", curve.is_node()},
          {"tags", curve.tags()},
          {"closed", curve.shape.closed()},
          {"smooth", smooth != nullptr && smooth->number != 0},
          {"written", curve.points().size()},
          {"paths", paths},
          {"points", control_points_json(curve)}};
}

// Those that the curves pass through, two steps far.
Texts rule_nodes_of(const WrittenWorld& world, const std::string& kind) {
  Texts names;
  const auto add_readers = [&](const std::string& source) {
    for (const WrittenNode* reader : readers_of(world, source)) {
      const auto is_source = [&](const WrittenNode* node) { return node != nullptr && node->id == source; };
      if (reader->role == WrittenNode::Role::node &&
          (is_source(source_at(world, *reader, "curves")) || reader->subgraph != nullptr) &&
          std::ranges::count(names, reader->id) == 0) {
        names.push_back(reader->id);
      }
    }
  };
  std::ranges::for_each(takers_of_tag(world, kind), add_readers, &WrittenNode::id);
  for (const std::string& first : Texts(names)) {
    if (world.main().node(first).subgraph == nullptr) {
      add_readers(first);
    }
  }
  return names;
}

Json placed_json(const WrittenWorld& world, const Placed& placed, const std::vector<DrawnCurve>& curves) {
  Json json{{"name", placed.name},
            {"type", placed.type},
            {"isLayer", placed.is_layer},
            {"nodes", placed.nodes},
            {"curves", placed.source.empty() ? Texts() : curves_given_by(world.main().node(placed.source), curves)}};
  if (placed.site) {
    json["site"] = vector_json(*placed.site);
  }
  return json;
}

}  // namespace

Json curves_json(const Version& version, const Json& /*given*/, Arrays& /*arrays*/) {
  constexpr auto kTakes = std::to_array<std::string_view>({"area", "curve", "point", "nothing"});
  const WrittenWorld world(version.file, version.files);
  const std::vector<DrawnCurve> curves = drawn_curves(world);
  Json answer{{"version", version.number}};
  for (const char* list : {"curves", "kinds", "offers", "placed"}) {
    answer[list] = Json::array();
  }
  std::ranges::transform(curves, std::back_inserter(answer["curves"]), drawn_curve_json);
  for (const CurveKind& kind : curve_kinds(world)) {
    answer["kinds"].push_back({{"name", kind.name},
                               {"doc", kind.doc},
                               {"grounded", kind.is_grounded},
                               {"nodes", rule_nodes_of(world, kind.name)}});
  }
  for (const Offer& offer : offers_in(world)) {
    answer["offers"].push_back({{"type", offer.type},
                                {"doc", offer.doc},
                                {"takes", kTakes.at(static_cast<std::size_t>(offer.takes))},
                                {"preset", offer.is_preset}});
  }
  for (const Placed& placed : placed_in(world)) {
    answer["placed"].push_back(placed_json(world, placed, curves));
  }
  return answer;
}

}  // namespace croft::server
