#include "croft/algorithms/booleans/edges.hpp"

namespace croft::booleans {

void add_edges(const Shard& shard, bool reversed, std::vector<Edge>& edges) {
  GridPoint to = shard.meeting(0).rounded(shard.corners[0].near);
  for (std::size_t corner = shard.corners.size(); corner-- > 0;) {
    const GridPoint from = shard.meeting(corner).rounded(shard.corners[corner].near);
    edges.push_back({line_key(shard.plane, shard.corners[corner].edge), reversed ? to : from, reversed ? from : to});
    to = from;
  }
}

std::vector<Edge> net_edges(std::span<const Edge> edges) {
  struct End {
    std::uint64_t line;
    const GridPoint* at;
    int change;
  };
  std::vector<End> ends;
  ends.reserve(2 * edges.size());
  for (const Edge& edge : edges) {
    ends.push_back({edge.line, &edge.from, 1});
    ends.push_back({edge.line, &edge.to, -1});
  }
  std::ranges::sort(ends, [](const End& a, const End& b) {
    return a.line != b.line ? a.line < b.line : precedes_on(a.line, *a.at, *b.at);
  });
  std::vector<Edge> net;
  GridPoint start{};
  int flow = 0;  // How many edges run forwards along the line, less those that run back.
  for (std::size_t next = 0; next < ends.size();) {
    const End& end = ends[next];
    int change = 0;
    for (; next < ends.size() && ends[next].line == end.line && *ends[next].at == *end.at; ++next) {
      change += ends[next].change;
    }
    if (change != 0) {
      net.insert(net.end(), std::abs(flow), flow > 0 ? Edge{end.line, start, *end.at} : Edge{end.line, *end.at, start});
      flow += change;
      start = *end.at;
    }
  }
  return net;
}

}  // namespace croft::booleans
