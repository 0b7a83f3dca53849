#include "croft/output/navigation/walkability.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "croft/algorithms/mesh/mesh_index.hpp"
#include "croft/algorithms/navigation/convex_gap.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/output/navigation/navigation_mesh.hpp"
#include "croft/output/navigation/world_collision.hpp"

namespace croft {
namespace {

using Kind = WalkingFault::Kind;

// The side of what is held at once, and how far beyond that a thing's support is looked for.
constexpr Metres kCheckedAtOnce = 256, kSupportMargin = 32;
// How far a waypoint may be from where the walker's middle can be, besides its radius.
constexpr Metres kWaypointSlack = 0.7;

std::string named(const Collidable& body) {
  const Vec3 at = body.pivot();
  return fmt::format("{} {} at {:.1f},{:.1f},{:.1f}", in_quotes(body.asset->name), id_text(body.id), at.x, at.y, at.z);
}

WalkingFault fault_of(Kind kind, const Collidable& body, std::string_view words, std::uint64_t other = 0) {
  return {kind,
          body.id,
          other,
          body.pivot(),
          body.step->node,
          about_node(body.step->node, body.step->where, {{}, fmt::format("{} {}", named(body), words)})};
}

bool is_within(const Step& step, const std::string& node) {
  return step.node == node || step.node.starts_with(node + "/");
}

void check_ignored_names(World& world) {
  std::vector<std::string> known;
  std::ranges::transform(world.settings().assets, std::back_inserter(known), &Asset::name);
  for (const Slot slot : world.products()) {
    const std::string& node = world.plan().steps[slot.step].node;
    for (std::size_t end = node.find('/'); end != std::string::npos; end = node.find('/', end + 1)) {
      known.push_back(node.substr(0, end));
    }
    known.push_back(node);
  }
  for (const std::string& name : world.navigation().ignore) {
    if (std::ranges::count(known, name) == 0) {
      throw Error(world.navigation().ignore_at, fmt::format("[navigation]: there is no asset or spawn {} to ignore; {}",
                                                            in_quotes(name), suggest(name, known)));
    }
  }
}

// Which of the instances of some collision rest on something, and which reach into each other.
class Contacts {
 public:
  Contacts(const WorldCollision& collision, const NavigationSettings& settings)
      : collision_(collision), settings_(settings) {
    ShapesMaker<Mesh> meshes(Points{.size = 1});
    for (std::uint64_t id = 0; const Collidable& body : collision.bodies) {
      body.asset != nullptr ? instances_.push_back(&body) : meshes.add(Mesh(*body.mesh), 0, ++id);
    }
    std::ranges::sort(instances_, {}, [](const Collidable* body) { return std::pair(body->bounds.min.x, body->id); });
    const MeshIndex level(meshes.finish());
    touching_.resize(instances_.size());
    shapes_.resize(instances_.size());
    std::vector<std::size_t> held;
    for (std::size_t index = 0; index < instances_.size(); ++index) {
      find_contacts(index);
      if (is_ignored(*instances_[index]) || is_grounded(index, level)) {
        held.push_back(index);
      }
    }
    rests_.resize(instances_.size());
    while (!held.empty()) {
      const std::size_t index = held.back();
      held.pop_back();
      if (std::exchange(rests_[index], 1) == 0) {
        held.insert(held.end(), touching_[index].begin(), touching_[index].end());
      }
    }
  }

  void report(const Region& region, Walkability& result) const {
    const auto is_own = [&](const Collidable& body) { return region.contains(body.pivot().x, body.pivot().y); };
    for (std::size_t index = 0; index < instances_.size(); ++index) {
      result.instances += is_own(*instances_[index]) ? 1 : 0;
      if (is_own(*instances_[index]) && rests_[index] == 0) {
        result.faults.push_back(
            fault_of(Kind::floating, *instances_[index],
                     "rests on nothing; move it onto something, or list it under `ignore` in [navigation]"));
      }
    }
    for (const auto& [one, other] : overlaps_) {
      if (is_own(*one)) {
        result.faults.push_back(fault_of(
            Kind::overlapping, *one,
            fmt::format("overlaps {}; move one, or list it under `ignore` in [navigation]", named(*other)), other->id));
      }
    }
  }

 private:
  bool is_ignored(const Collidable& body) const {
    return std::ranges::any_of(settings_.ignore, [&](const std::string& name) {
      return name == body.asset->name || is_within(*body.step, name);
    });
  }

  const ConvexShape& shape_of(std::size_t index) {
    std::optional<ConvexShape>& shape = shapes_[index];
    const Collidable& body = *instances_[index];
    if (!shape) {
      shape = body.asset->collider == Collider::mesh ? ConvexShape(body.asset->bounds, body.map)
                                                     : ConvexShape(body.triangles());
    }
    return *shape;
  }

  bool is_grounded(std::size_t index, const MeshIndex& level) {
    const Collidable& body = *instances_[index];
    const Metres slack = settings_.tolerance;
    const auto is_on_ground = [&](Vec3 place) { return place.z <= collision_.ground_height(place.plan()) + slack; };
    const Vec3 middle = body.bounds.center();
    bool touches = is_on_ground({middle.x, middle.y, body.bounds.min.z}) || level.contains(middle) ||
                   std::ranges::any_of(body.triangles(),
                                       [&](const Triangle& face) { return std::ranges::any_of(face, is_on_ground); });
    const Vec3 margin{slack, slack, slack};
    level.faces_touching(
        {body.bounds.min - margin, body.bounds.max + margin}, [&](std::uint32_t mesh, std::uint32_t face) {
          touches = touches || shape_of(index).gap_to(
                                   ConvexShape(std::vector<Triangle>{level.meshes()[mesh].face(face)}), slack) <= slack;
        });
    return touches;
  }

  // With those after it.
  void find_contacts(std::size_t index) {
    const Collidable* one = instances_[index];
    const Metres slack = settings_.tolerance;
    for (std::size_t next = index + 1;
         next < instances_.size() && instances_[next]->bounds.min.x <= one->bounds.max.x + slack; ++next) {
      const Collidable* other = instances_[next];
      const Box &a = one->bounds, &b = other->bounds;
      if (std::max({a.min.y - b.max.y, b.min.y - a.max.y, a.min.z - b.max.z, b.min.z - a.max.z}) > slack ||
          (is_ignored(*one) && is_ignored(*other))) {
        continue;
      }
      const Metres gap = shape_of(index).gap_to(shape_of(next), slack);
      if (gap > slack) {
        continue;
      }
      touching_[index].push_back(next);
      touching_[next].push_back(index);
      const auto may_overlap = [&](const Collidable* body) {
        return body->asset->collider == Collider::mesh || is_ignored(*body);
      };
      if (gap < -slack && !may_overlap(one) && !may_overlap(other)) {
        overlaps_.push_back(one->id < other->id ? std::pair(one, other) : std::pair(other, one));
      }
    }
  }

  const WorldCollision& collision_;
  const NavigationSettings& settings_;
  std::vector<const Collidable*> instances_;
  std::vector<std::vector<std::size_t>> touching_;
  std::vector<std::optional<ConvexShape>> shapes_;
  std::vector<char> rests_;
  std::vector<std::pair<const Collidable*, const Collidable*>> overlaps_;
};

// Those on the island that has the most are taken to be right.
void check_network(std::span<const Collidable> waypoints, std::span<const WalkableTile> tiles, const MeshIndex& mesh,
                   Metres reach, Walkability& result) {
  std::map<std::uint32_t, std::vector<const Collidable*>> islands;
  for (const Collidable& waypoint : waypoints) {
    if (const auto hit = mesh.nearest(waypoint.pivot(), reach)) {
      islands[tiles[hit->mesh].islands[hit->face]].push_back(&waypoint);
    } else {
      result.faults.push_back(fault_of(
          Kind::unreachable, waypoint,
          fmt::format("is more than {:g} m from anywhere that can be stood on; move it, or give the floor a collider",
                      reach)));
    }
  }
  const auto most = std::ranges::max_element(islands, {}, [](const auto& island) { return island.second.size(); });
  for (const auto& [island, here] : islands) {
    for (const Collidable* waypoint : island != most->first ? std::span(here) : std::span<const Collidable* const>()) {
      result.faults.push_back(
          fault_of(Kind::unreachable, *waypoint,
                   fmt::format("cannot be reached on foot from {}; open a way, and see `croft render --navigation`",
                               named(*most->second[0])),
                   most->second[0]->id));
    }
  }
}

}  // namespace

Walkability check_walkability(World& world, const Region& region) {
  check_ignored_names(world);
  Walkability result;
  std::map<double, std::vector<Collidable>> networks;
  const Window blocks = Window::squares(region, kCheckedAtOnce);
  AssetColliders colliders(world);
  for (std::int64_t j = blocks.south; j < blocks.north; ++j) {
    for (std::int64_t i = blocks.west; i < blocks.east; ++i) {
      const Region part = overlap(region, blocks.square(i, j));
      const WorldCollision collision(world, part.grown(kSupportMargin), colliders);
      Contacts(collision, world.navigation()).report(part, result);
      for (const Collidable& waypoint : collision.waypoints) {
        if (part.contains(waypoint.pivot().x, waypoint.pivot().y)) {
          networks[waypoint.network].push_back(waypoint);
          ++result.waypoints;
        }
      }
    }
  }
  if (!networks.empty()) {
    const std::vector<WalkableTile> tiles = navigation_in(world, region);
    const MeshIndex mesh(navigation_meshes(tiles, false));
    for (auto& [network, waypoints] : networks) {
      std::ranges::sort(waypoints, {}, &Collidable::id);
      check_network(waypoints, tiles, mesh, world.navigation().radius + kWaypointSlack, result);
    }
  }
  std::ranges::sort(result.faults, {},
                    [](const WalkingFault& fault) { return std::tuple(fault.kind, fault.id, fault.other); });
  return result;
}

}  // namespace croft
