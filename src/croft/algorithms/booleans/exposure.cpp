#include "croft/algorithms/booleans/exposure.hpp"

#include "croft/algorithms/booleans/near_boxes.hpp"

namespace croft::booleans {
namespace {

// Cuts one sheet until each piece is wholly in or out of every body near it, on both its sides.
class SheetSorter {
 public:
  SheetSorter(const Body& body, const Chain& chain) : own_(body.number), chain_(chain) {}

  std::vector<Edge> exposed_edges(const Shard& shard, std::vector<const Body*> near) {
    std::ranges::sort(near, {}, &Body::number);
    known_.assign(1, {own_, false, true});
    sort(shard, near);
    return std::exchange(edges_, {});
  }

 private:
  struct Presence {
    std::uint32_t solid;
    bool in_front, behind;
  };
  using Bodies = std::span<const Body* const>;

  // The latest body comes first, since it may hide the piece. Only the pieces that it cuts off need recursion.
  void sort(Shard shard, Bodies bodies) {
    const std::size_t known = known_.size();
    std::vector<Partition::Part> parts;
    bool visible = !halve(shard, bodies);
    for (Box box = shard.bounds(); visible && !bodies.empty();) {
      const Body& other = *bodies.back();
      bodies = bodies.first(bodies.size() - 1);
      if (!touch(box, other.operand.box)) {
        continue;
      }
      parts.clear();
      other.snapped.partition.divide(std::move(shard), parts);
      for (std::size_t index = 1; index < parts.size(); ++index) {
        const std::size_t before = known_.size();
        if (note(other, parts[index])) {
          sort(std::move(parts[index].shard), bodies);
        }
        known_.resize(before);
      }
      visible = note(other, parts[0]);
      shard = std::move(parts[0].shard);
      box = parts.size() > 1 ? shard.bounds() : box;
    }
    if (visible && is_exposed()) {
      add_edges(shard, chain_.cuts(own_), edges_);
    }
    known_.resize(known);
  }

  // Whether the part may still be seen.
  bool note(const Body& other, const Partition::Part& part) {
    if (part.in_front || part.behind) {
      known_.push_back({other.number, part.in_front, part.behind});
    }
    return !(part.in_front && part.behind && chain_.hides(other.number, own_));
  }

  // Sorts the two halves of a shard that has many bodies along it, so that no piece meets them all.
  bool halve(const Shard& shard, Bodies bodies) {
    if (bodies.size() < 16) {
      return false;
    }
    const Box box = shard.bounds();
    std::vector<const Body*> near;
    std::ranges::copy_if(bodies, std::back_inserter(near),
                         [&](const Body* body) { return touch(body->operand.box, box); });
    const Vec3 size = box.size();
    const int wider = size.x >= size.y ? 0 : 1;
    const int axis = size.z > size.*kAxes[wider] ? 2 : wider;
    const Metres middle = box.center().*kAxes[axis];
    const auto crossed = std::ranges::count_if(near, [&](const Body* body) {
      return body->operand.box.min.*kAxes[axis] <= middle && middle <= body->operand.box.max.*kAxes[axis];
    });
    const Plane plane = axis_plane(axis, middle);
    if (near.size() < 16 || 3 * crossed > std::ssize(near) || size.*kAxes[axis] < 100 * kFlushDistance ||
        compare(shard, plane) != Lies::across) {
      return false;
    }
    sort(part_behind(shard, plane), near);
    sort(part_behind(shard, -plane), near);
    return true;
  }

  bool filled(bool Presence::* side) {
    inside_.clear();
    for (const Presence& presence : known_) {
      if (presence.*side) {
        inside_.push_back(presence.solid);
      }
    }
    std::ranges::sort(inside_);
    return chain_.holds(inside_);
  }

  bool is_exposed() {
    const bool cuts = chain_.cuts(own_);
    if (filled(&Presence::in_front) != cuts || filled(&Presence::behind) == cuts) {
      return false;
    }
    return std::ranges::none_of(known_, [&](const Presence& rival) {
      const bool rival_cuts = chain_.cuts(rival.solid);
      const bool faces_alike = rival.in_front != rival.behind && rival.behind == (rival_cuts == cuts);
      const auto hides_rival = [&](const Presence& cover) {
        return cover.in_front && cover.behind && chain_.hides(cover.solid, rival.solid);
      };
      return faces_alike && (rival_cuts == cuts ? rival.solid > own_ : cuts) &&
             std::ranges::none_of(known_, hides_rival);
    });
  }

  std::uint32_t own_;
  const Chain& chain_;
  std::vector<Presence> known_;
  std::vector<std::uint32_t> inside_;
  std::vector<Edge> edges_;
};

}  // namespace

void expose(Body& body, const Chain& chain, Surface& surface) {
  const NearBoxes near(body.neighbors.size(), [&](std::size_t index) { return body.neighbors[index]->operand.box; });
  SheetSorter sorter(body, chain);
  for (std::size_t index = 0; index < body.shares.size(); ++index) {
    Body::Share& share = body.shares[index];
    if (!std::exchange(share.stale, false)) {
      continue;
    }
    std::vector<const Body*> bodies;
    near.touching(share.box, [&](std::uint32_t neighbor) { bodies.push_back(body.neighbors[neighbor]); });
    const Sheet& sheet = body.snapped.sheets[index];
    surface.remove(share.finish, share.edges);
    share.finish = {chain.cuts(body.number) ? -sheet.shard.plane : sheet.shard.plane,
                    body.material_keys[sheet.material]};
    share.edges = sorter.exposed_edges(sheet.shard, std::move(bodies));
    surface.add(share.finish, body.operand.solid->materials[sheet.material], share.edges);
  }
  body.stale = false;
}

}  // namespace croft::booleans
