#include "croft/algorithms/curves/area_booleans.hpp"

#include <algorithm>
#include <numeric>

#include "croft/algorithms/curves/tracing.hpp"

namespace croft {
namespace {

using CurveNumbers = std::vector<std::uint32_t>;

// Finds the curves whose bounds touch a region.
class CurveBounds {
 public:
  explicit CurveBounds(const Curves& curves) : ids_(curves.rows.ids), bounds_(curves.size()) {
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
      bounds_[curve].box = bounds_of(curves[curve]);
    }
    tree_ = BoxTree(bounds_);
  }

  Region of(std::size_t curve) const { return plan_of(bounds_[curve].box).grown(kClippingGrid); }

  CurveNumbers touching(const Region& region) const {
    CurveNumbers found;
    tree_.near(region, [&](std::uint32_t curve) {
      if (touch(plan_of(bounds_[curve].box), region)) {
        found.push_back(curve);
      }
    });
    sort_by_id(found);
    return found;
  }

  // Curves are in one group if a chain of touching bounds joins them.
  std::vector<CurveNumbers> groups() const {
    std::vector<CurveNumbers> all;
    std::vector<bool> grouped(bounds_.size());
    for (std::uint32_t first = 0; first < bounds_.size(); ++first) {
      if (grouped[first]) {
        continue;
      }
      grouped[first] = true;
      CurveNumbers& group = all.emplace_back(1, first);
      for (std::size_t next = 0; next < group.size(); ++next) {
        for (const std::uint32_t curve : touching(of(group[next]))) {
          if (!grouped[curve]) {
            grouped[curve] = true;
            group.push_back(curve);
          }
        }
      }
      sort_by_id(group);
    }
    return all;
  }

 private:
  void sort_by_id(CurveNumbers& curves) const {
    std::ranges::sort(curves, {}, [&](std::uint32_t curve) { return std::pair(ids_[curve], curve); });
  }

  Ids ids_;
  std::vector<BoxTree::Bounds> bounds_;
  BoxTree tree_;
};

Curves curves_of_polygons(std::span<const Polygon> polygons, const Curves& sources, const CurveIndex& cutters) {
  ShapesMaker<Curve> maker(sources.rows);
  for (TracedArea& area : trace(polygons, CurveIndex(sources, CurveIndex::Areas::left_out), cutters)) {
    maker.add(std::move(area.curve), area.source, area.id);
  }
  return maker.finish();
}

Curves merged_in_groups(const Curves& curves, std::vector<Loop> (*loops_of)(const Curve&)) {
  const CurveIndex no_cutters{Curves{}};
  std::vector<Curves> parts{curves.subset({})};
  for (const CurveNumbers& group : CurveBounds(curves).groups()) {
    std::vector<Loop> loops;
    for (const std::uint32_t curve : group) {
      std::ranges::move(loops_of(curves[curve]), std::back_inserter(loops));
    }
    parts.push_back(curves_of_polygons(clip(loops, AreaOperation::unite, {}), curves.subset(group), no_cutters));
  }
  return in_id_order(parts);
}

}  // namespace

Curves only_closed(const Curves& curves) {
  return curves.subset(rows_where(curves.size(), [&](std::size_t curve) { return curves[curve].closed(); }));
}

Curves in_id_order(std::span<const Curves> parts) {
  Curves::List list;
  std::vector<Points> rows;
  for (const Curves& part : parts) {
    rows.push_back(part.rows);
    for (std::size_t curve = 0; curve < part.size(); ++curve) {
      list.push_back(part.shared(curve));
    }
  }
  const Curves all(std::move(list), concatenate(rows));
  CurveNumbers order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t curve) { return all.rows.ids[curve]; });
  return all.subset(order);
}

Curves united(const Curves& areas) { return merged_in_groups(only_closed(areas), loops_of_area); }

Curves wound_by(const Curves& windings) {
  return merged_in_groups(windings, [](const Curve& curve) {
    std::vector<Loop> loops;
    std::ranges::transform(curve.paths, std::back_inserter(loops), loop_of);
    return loops;
  });
}

Curves clipped(const Curves& areas, AreaOperation operation, const Curves& others) {
  const Curves subjects = only_closed(areas);
  const CurveIndex cutters(only_closed(others), CurveIndex::Areas::left_out);
  const CurveBounds subject_bounds(subjects);
  const CurveBounds cutter_bounds(cutters.curves());
  std::vector<std::vector<Loop>> cutter_loops(cutters.curves().size());
  std::vector<Curves> parts{subjects.subset({})};
  for (std::uint32_t subject = 0; subject < subjects.size(); ++subject) {
    std::vector<Loop> loops;
    for (const std::uint32_t cutter : cutter_bounds.touching(subject_bounds.of(subject))) {
      if (cutter_loops[cutter].empty()) {
        cutter_loops[cutter] = loops_of_area(cutters.curves()[cutter]);
      }
      std::ranges::copy(cutter_loops[cutter], std::back_inserter(loops));
    }
    parts.push_back(curves_of_polygons(clip(loops_of_area(subjects[subject]), operation, loops),
                                       subjects.subset(std::array{subject}), cutters));
  }
  return in_id_order(parts);
}

}  // namespace croft
