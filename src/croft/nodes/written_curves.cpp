#include "croft/nodes/written_curves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "croft/algorithms/curves/spline.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/setting_attributes.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft::nodes::written_curves {
namespace {

constexpr int kCurveFormat = 1;
constexpr Param<bool> kSampled{"sampled", "", {.initial = 0}};
constexpr PinOptions kCoordinates{.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"};
constexpr Param<Places> kHole{"holes", "", kCoordinates};
constexpr Param<bool> kCorner{"corner", ""};
constexpr Param<Vec3> kTangent{"tangent", "", kCoordinates};
constexpr Param<Vec3> kTangentIn{"tangent_in", "", kCoordinates};
constexpr Param<Vec3> kTangentOut{"tangent_out", "", kCoordinates};
constexpr auto kPointKeys = std::to_array<std::string_view>(
    {"id", "width", "left_width", "right_width", "roll", "corner", "tangent", "tangent_in", "tangent_out"});

template <class T>
std::optional<T> read_key(const Setting& map, const Param<T>& pin) {
  const Setting* setting = map.find(pin.name);
  return setting != nullptr ? std::optional(read_setting(pin, *setting)) : std::nullopt;
}

// `vertex`, with whatever the map says of its widths and roll.
PathVertex with_section(PathVertex vertex, const Setting& map) {
  if (const auto width = read_key(map, kWidth)) {
    vertex.left_width = vertex.right_width = *width / 2;
  }
  vertex.left_width = read_key(map, kLeftWidth).value_or(vertex.left_width);
  vertex.right_width = read_key(map, kRightWidth).value_or(vertex.right_width);
  vertex.roll = read_key(map, kRoll).value_or(vertex.roll);
  return vertex;
}

class ControlIds {
 public:
  // A point with no id is known by its place in plan, so that adding another changes nothing about it.
  std::uint64_t of(const Place& place) {
    const Setting* id = place.details.find("id");
    if (id == nullptr) {
      const std::uint64_t spot = combine_number(combine_number(0, place.at.x), place.at.y);
      return combine(spot, uses_[spot]++) | 1;
    }
    const std::uint64_t named = control_id(*id);
    if (uses_[named]++ > 0) {
      throw Error(id->where, fmt::format("two points have the id {}; give one of them another", id->written()));
    }
    return named;
  }

 private:
  std::map<std::uint64_t, std::uint64_t> uses_;
};

struct Outline {
  Path controls;
  std::vector<Tangents> tangents;
};

// A repeated point is dropped, but what only it says is kept.
Places without_repeats(const Places& places, bool closed) {
  Places kept;
  const auto absorbs = [](Place& first, const Place& repeat) {
    if (length(first.at - repeat.at) >= kSamePlace) {
      return false;
    }
    for (const Setting& detail : repeat.details.items) {
      if (first.details.find(detail.key) == nullptr) {
        first.details.items.push_back(detail);
      }
    }
    return true;
  };
  for (const Place& place : places) {
    if (kept.empty() || !absorbs(kept.back(), place)) {
      kept.push_back(place);
    }
  }
  while (closed && kept.size() > 1 && absorbs(kept[0], kept.back())) {
    kept.pop_back();
  }
  return kept;
}

class CurveReader {
 public:
  explicit CurveReader(const Setting& keys)
      : keys_(keys),
        closed_(read_key(keys, kClosed).value_or(false)),
        sampled_(read_key(keys, kSampled).value_or(false)) {
    add_outline(kThrough, *keys.find(kThrough.name));
    if (const Setting* holes = keys.find(kHoles.name)) {
      if (holes->kind != Setting::Kind::list) {
        throw Error(holes->where,
                    fmt::format(R"("holes" is {}; it must be {})", holes->written(), kHoles.options.form));
      }
      if (!closed_ && !holes->items.empty()) {
        throw Error(holes->where, "only a closed curve can have holes; add closed = true");
      }
      std::ranges::for_each(holes->items, [&](const Setting& hole) { add_outline(kHole, hole); });
    }
  }

  /// Its tags and attributes, as one map.
  Setting own_row() const {
    const Setting* attributes = keys_.find(kAttributes.name);
    Setting row = attributes != nullptr ? *attributes : Setting{};
    if (const Setting* tags = keys_.find(kTags.name)) {
      row.items.push_back(*tags);
    }
    return row;
  }

  /// `attributes` has this curve's points from `row` on, which is moved past them.
  Curve finish(const Points& attributes, std::uint32_t& row) {
    Curve curve;
    for (auto& [controls, tangents] : outlines_) {
      std::vector<std::uint32_t> rows(controls.vertices.size());
      std::ranges::generate(rows, [&] { return row++; });
      controls.attributes = attributes.subset(rows).attributes;
      std::optional<Path> path = sampled_ ? controls : spline_through(controls, tangents);
      if (!path) {
        throw Error(keys_.find(kThrough.name)->where, "a closed curve needs three different points; add one");
      }
      curve.paths.push_back(std::move(*path));
    }
    return curve;
  }

  /// A map of attributes for each control point.
  std::vector<Setting> point_rows;

 private:
  void add_outline(const Param<Places>& pin, const Setting& setting) {
    const Places places = without_repeats(read_setting(pin, setting), closed_);
    const bool shaped = std::ranges::any_of(places, [](const Place& place) {
      return std::ranges::any_of(place.details.items,
                                 [](const Setting& key) { return key.key.starts_with("tangent"); });
    });
    if (const std::size_t least = closed_ && (sampled_ || !shaped) ? 3 : 2; places.size() < least) {
      throw Error(setting.where, fmt::format("{} needs {} different points, and has {}; add more", in_quotes(pin.name),
                                             least, places.size()));
    }
    const PathVertex usual = with_section({.corner = !sampled_ && !read_key(keys_, kSmooth).value_or(false)}, keys_);
    Outline& outline = outlines_.emplace_back(Outline{{.closed = closed_}});
    for (const Place& place : places) {
      PathVertex& vertex = outline.controls.vertices.emplace_back(with_section(usual, place.details));
      vertex.position = place.at;
      const bool is_end = &place == places.data() || (!closed_ && &place == &places.back());
      vertex.control = !sampled_ || is_end || place.details.find("id") != nullptr ? ids_.of(place) : 0;
      vertex.corner = read_key(place.details, kCorner).value_or(usual.corner);
      const auto both = read_key(place.details, kTangent);
      const auto in = read_key(place.details, kTangentIn);
      const auto out = read_key(place.details, kTangentOut);
      outline.tangents.push_back({in ? in : both, out ? out : both});
      std::erase_if(point_rows.emplace_back(place.details).items,
                    [](const Setting& detail) { return std::ranges::count(kPointKeys, detail.key) > 0; });
    }
  }

  const Setting& keys_;
  bool closed_;
  /// Whether the points are the path itself. Only its ends and those with an id are then control points.
  bool sampled_;
  ControlIds ids_;
  std::vector<Outline> outlines_;
};

bool lacks_one_letter(std::string_view shorter, std::string_view longer) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(shorter, longer).in1 - shorter.begin());
  return shorter.size() + 1 == longer.size() && shorter.substr(same) == longer.substr(same + 1);
}

// Any key makes an attribute, so a slip of the pen would otherwise pass in silence.
void warn_of_slip(const Setting& key, std::vector<Diagnostic>& warnings) {
  for (const std::string_view known : kPointKeys) {
    const bool alike = known.size() > 2 && (std::ranges::is_permutation(key.key, known) ||
                                            lacks_one_letter(key.key, known) || lacks_one_letter(known, key.key));
    if (alike) {
      warnings.push_back({key.where, fmt::format("{} is taken for an attribute; did you mean {}?", in_quotes(key.key),
                                                 in_quotes(known))});
    }
  }
}

// The attributes of all control points, one curve after another.
Points attributes_along(std::span<const CurveReader> readers, std::vector<Diagnostic>& warnings) {
  std::set<std::string> names;
  for (const CurveReader& reader : readers) {
    for (const Setting& row : reader.point_rows) {
      for (const Setting& key : row.items) {
        if (names.insert(key.key).second) {
          warn_of_slip(key, warnings);
        }
      }
    }
  }
  std::vector<Setting> rows;
  for (const CurveReader& reader : readers) {
    const Setting defaults = reader.own_row();
    for (Setting row : reader.point_rows) {
      for (const Setting& usual : defaults.items) {
        if (names.contains(usual.key) && (usual.key == kTags.name || row.find(usual.key) == nullptr)) {
          row.items.push_back(usual);
        }
      }
      rows.push_back(std::move(row));
    }
  }
  Points points{.size = rows.size(), .attributes = attributes_from(rows)};
  for (Attribute& attribute : points.attributes) {
    // So that depth = 1 and depth = 3 blend as 1.0 and 3.0 do.
    attribute.values.type = attribute.values.type == ValueType::integer ? ValueType::number : attribute.values.type;
  }
  return points;
}

Setting checked_keys(const FileView& files, const std::filesystem::path& file, bool named,
                     std::vector<Diagnostic>& problems) {
  Setting root = read_versioned_toml(files, file, kCurveFormat);
  Section section(root, "",
                  {"format", "through", "closed", "smooth", "width", "left_width", "right_width", "roll", "holes",
                   "tags", "attributes", "id", "sampled"},
                  problems);
  for (const Pin* pin : std::initializer_list<const Pin*>{&kThrough, &kClosed, &kSmooth, &kWidth, &kLeftWidth,
                                                          &kRightWidth, &kRoll, &kTags, &kSampled}) {
    section.checked(*pin);
  }
  Setting attributes = section.table("attributes");
  if (named && attributes.find("name") == nullptr) {
    attributes.items.push_back(
        {.kind = Setting::Kind::text, .key = "name", .where = root.where, .text = utf8(file.stem())});
  }
  attributes.key = "attributes";
  std::erase_if(root.items, [](const Setting& item) { return item.key == "attributes"; });
  root.items.push_back(std::move(attributes));
  return root;
}

std::vector<WrittenCurve> read_all(const FileView& files, std::span<const std::filesystem::path> paths,
                                   const FileOptions& options) {
  std::vector<WrittenCurve> written;
  std::vector<Diagnostic> problems;
  std::set<std::string> names;
  for (const std::filesystem::path& file : paths) {
    if (!names.insert(utf8(file.stem())).second) {
      problems.push_back({{utf8(file)}, "another curve file has the same name but for its ending; rename one"});
    }
    try {
      Setting keys = checked_keys(files, file, options.named, problems);
      const Setting* id = keys.find("id");
      const std::string name = id == nullptr ? utf8(file.stem()) : id->is_text() ? id->text : id->written();
      const std::uint64_t own = id_from(id != nullptr ? name : "").value_or(combine(options.salt, hash_text(name)));
      if (id != nullptr && std::ranges::count(written, own, &WrittenCurve::id) > 0) {
        throw Error(id->where, "another curve has this id; delete the line from the copy");
      }
      written.push_back({std::move(keys), own});
    } catch (const Error& error) {
      std::ranges::copy(error.diagnostics(), std::back_inserter(problems));
    }
  }
  if (!problems.empty()) {
    throw Error(problems);
  }
  return written;
}

}  // namespace

Curves read_curve_files(const FileView& files, std::span<const std::filesystem::path> paths, const FileOptions& options,
                        std::vector<Diagnostic>& warnings) {
  return curves_from(read_all(files, paths, options), warnings);
}

std::uint64_t control_id(const Setting& id) {
  if (!id.is_text() && id.kind != Setting::Kind::integer) {
    throw Error(id.where,
                fmt::format("{} is {}; it must be a text or a whole number", in_quotes(id.key), id.written()));
  }
  if (const std::uint64_t written = id_from(id.text).value_or(0); written != 0) {
    return written;
  }
  return hash_text(id.is_text() ? id.text : std::to_string(id.integer)) | 1;
}

Curves curves_from(std::span<const WrittenCurve> written, std::vector<Diagnostic>& warnings) {
  std::vector<CurveReader> readers;
  std::vector<Setting> own_rows;
  for (const WrittenCurve& curve : written) {
    own_rows.push_back(readers.emplace_back(curve.keys).own_row());
  }
  ShapesMaker<Curve> maker(Points{.size = written.size(), .attributes = attributes_from(own_rows)});
  const Points along = attributes_along(readers, warnings);
  std::uint32_t row = 0;
  for (std::size_t index = 0; index < written.size(); ++index) {
    maker.add(readers[index].finish(along, row), index, written[index].id);
  }
  return maker.finish();
}

}  // namespace croft::nodes::written_curves
