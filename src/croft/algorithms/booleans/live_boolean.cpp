#include "croft/algorithms/booleans/live_boolean.hpp"

#include "croft/algorithms/booleans/exposure.hpp"
#include "croft/algorithms/booleans/flush_faces.hpp"
#include "croft/algorithms/booleans/near_boxes.hpp"

namespace croft {

using booleans::Body;

struct LiveBoolean::State {
  using Bodies = std::vector<std::unique_ptr<Body>>;

  booleans::Chain chain;
  Bodies bodies;
  booleans::Surface surface;

  // A version of the chain, and for each of its solids either a new body or an old one's number.
  struct Version {
    booleans::Chain chain;
    Bodies bodies;
    std::vector<std::uint32_t> kept, kept_from;
  };

  // Changes nothing that matters, so a solid that is refused leaves the last version in place.
  Version read(std::span<const BooleanStep> steps) {
    std::vector<const BooleanStep*> solids;
    Version next{.chain = booleans::Chain(steps, solids)};
    next.bodies.resize(solids.size());
    const auto same_object = [&](std::size_t at) {
      return at < solids.size() && at < bodies.size() && solids[at]->solid == bodies[at]->source;
    };
    std::multimap<Signature, std::uint32_t> spare;
    for (std::uint32_t at = 0; at < bodies.size(); ++at) {
      if (!same_object(at)) {
        spare.emplace(bodies[at]->content, at);
      }
    }
    booleans::ContentKeys keys;
    for (std::uint32_t at = 0; at < solids.size(); ++at) {
      std::uint32_t from = at;
      if (!same_object(at)) {
        const Signature content = keys.of(*solids[at]->solid);
        const auto found = spare.lower_bound(content);
        if (found == spare.end() || found->first != content) {
          next.bodies[at] = body_of(*solids[at], content, keys);
          continue;
        }
        from = spare.extract(found).mapped();
        bodies[from]->source = solids[at]->solid;
      }
      next.kept.push_back(at);
      next.kept_from.push_back(from);
    }
    return next;
  }

  static std::unique_ptr<Body> body_of(const BooleanStep& step, Signature content, booleans::ContentKeys& keys) {
    auto body = std::make_unique<Body>(Body{step.solid, content, booleans::Operand(step)});
    for (const Material& material : body->operand.solid->materials) {
      body->material_keys.push_back(keys.of(material));
    }
    body->facets.resize(body->operand.facets.size());
    body->planes.resize(body->operand.facets.size());
    return body;
  }

  void adopt(Version next) {
    const bool same_logic =
        std::ranges::is_sorted(next.kept_from) && chain.signature(next.kept_from) == next.chain.signature(next.kept);
    for (std::size_t index = 0; index < next.kept.size(); ++index) {
      next.bodies[next.kept[index]] = std::move(bodies[next.kept_from[index]]);
    }
    const Bodies gone = std::exchange(bodies, std::move(next.bodies));
    chain = std::move(next.chain);

    std::vector<Body::FacetOf> unsettled;
    for (const std::unique_ptr<Body>& body : gone) {
      if (body) {
        unsettle(*body);
        booleans::withdraw(*body, unsettled);
        body->moved = true;
      }
    }
    std::erase_if(unsettled, [](Body::FacetOf facet) { return facet.body->moved; });
    introduce_new(unsettled);
    booleans::snap_planes(unsettled);
    for (const std::unique_ptr<Body>& body : bodies) {
      if (body->moved) {
        unsettle(*body);
        snap(*body);
      } else if (!same_logic) {
        mark_stale(*body, body->operand.box);
      }
    }
    for (const std::unique_ptr<Body>& body : bodies) {
      if (body->stale) {
        booleans::expose(*body, chain, surface);
      }
    }
  }

  // Also numbers the bodies.
  void introduce_new(std::vector<Body::FacetOf>& unsettled) {
    std::vector<Body*> added;
    for (std::uint32_t at = 0; at < bodies.size(); ++at) {
      Body& body = *bodies[at];
      body.number = at;
      if (body.moved && !body.facets.empty()) {
        added.push_back(&body);
        for (std::uint32_t facet = 0; facet < body.facets.size(); ++facet) {
          unsettled.push_back({&body, facet});
        }
      }
    }
    const booleans::NearBoxes near(added.size(), [&](std::size_t index) { return added[index]->operand.box; });
    for (const std::unique_ptr<Body>& body : bodies) {
      near.touching(body->operand.box, [&](std::uint32_t index) {
        if (!body->moved || body->number < added[index]->number) {
          booleans::introduce(*body, *added[index]);
        }
      });
    }
  }

  static void mark_stale(Body& body, const Box& box) {
    for (Body::Share& share : body.shares) {
      if (touch(share.box, box)) {
        body.stale = share.stale = true;
      }
    }
  }

  // Takes its faces out of the result, and has its neighbours look again at theirs.
  void unsettle(Body& body) {
    for (const Body::Share& share : body.shares) {
      surface.remove(share.finish, share.edges);
    }
    body.shares.clear();
    for (Body* neighbor : body.neighbors) {
      mark_stale(*neighbor, body.operand.box);
    }
  }

  static void snap(Body& body) {
    body.snapped = booleans::snapped_solid(body.operand, body.planes);
    body.shares.reserve(body.snapped.sheets.size());
    for (const booleans::Sheet& sheet : body.snapped.sheets) {
      body.shares.push_back({.box = sheet.shard.bounds()});
    }
    body.moved = false;
    body.stale = true;
  }
};

LiveBoolean::LiveBoolean() = default;
LiveBoolean::~LiveBoolean() = default;

Solid LiveBoolean::update(std::span<const BooleanStep> steps) {
  if (!state_) {
    state_ = std::make_unique<State>();
  }
  State::Version next = state_->read(steps);
  // If memory runs out half way, the next version starts afresh.
  std::unique_ptr<State> state = std::move(state_);
  state->adopt(std::move(next));
  Solid result = state->surface.solid();
  state_ = std::move(state);
  return result;
}

}  // namespace croft
