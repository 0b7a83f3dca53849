#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "croft/graph/parameters.hpp"
#include "croft/graph/survey.hpp"

namespace croft {

class FileView;
class Prefab;
struct Asset;
struct MapSystem;
struct SettledNode;
struct Subgraph;
struct TerrainMaterial;
struct WorldSettings;

/// What the planner tells a node about the world around it.
class Surroundings {
 public:
  /// What `@node` or `@node.member` names: a raster, or a value from a table.
  struct Target {
    std::optional<Slot> raster;
    WireMeaning meaning;
  };

  virtual ~Surroundings() = default;

  virtual const WorldSettings& world() const = 0;
  virtual Reader& reader() = 0;
  virtual Setting parameter(const std::string& name) = 0;
  virtual Target target(const std::string& node, const std::string& member) = 0;
  /// Adds an asset to the world's, unless there is one of that name already.
  virtual void add_asset(Asset asset) = 0;
  /// See `Setup::once` and `Setup::prefab`.
  virtual std::vector<Data> make_once(const Step& step, const SurveyArea& work) = 0;
  virtual std::shared_ptr<const Prefab> prefab(const SettledNode& node, std::map<const Pin*, Setting> fixed) = 0;
  /// Hears a hash of each thing that the node learns of the world, since its results may depend on it.
  virtual void note(std::uint64_t /*hash*/) {}
};

struct FoundType {
  const NodeType* type = nullptr;
  const Subgraph* subgraph = nullptr;  ///< If it is one.
};

/// The random numbers of one node, for any purpose.
struct Randoms {
  std::uint64_t key = 0;

  Random operator()(std::string_view purpose) const { return {combine(key, hash_text(purpose))}; }
};

/// A node's settings, with parameters and wired values worked out, and checked.
struct SettledNode {
  /// With the subgraphs and loops that it is in: "north/canopy/trees".
  std::string path;
  Location where;
  std::uint64_t salt = 0;
  std::map<const Pin*, Setting> given;
  /// The type that one of its settings names.
  FoundType prefab;
};

/// How a node reads its parameters while it is planned.
class NodeSettings {
 public:
  NodeSettings(const SettledNode& node, Surroundings& surroundings) : node_(node), surroundings_(surroundings) {}

  // What a node asks of the world becomes part of its cache key, so ask for no more than is needed.
  Metres world_spacing() const;
  const MapSystem& world_map() const;
  /// The setting, or else the world's bounds.
  Region area(const Param<Region>& pin) const;
  /// For warnings alone: it is no part of the key.
  bool meets_bounds(const Region& region) const;
  /// Throws an Error at that place, which suggests a name.
  const Asset& asset(std::string_view name, const Location& place) const;
  const std::vector<Asset>& assets() const;
  const std::vector<TerrainMaterial>& materials() const;
  /// What is read from these must be declared with `Setup::depends_on`, unless all results are made at once.
  const FileView& files() const;

  const std::string& path() const { return node_.path; }
  /// Whether the user set or wired the pin.
  bool given(const Pin& pin) const { return node_.given.contains(&pin); }
  /// The user's setting, or else the initial one.
  Setting setting(const Pin& pin) const;
  Location place(const Pin& pin) const;

  template <class T>
  T operator[](const Param<T>& pin) const {
    return parameter_value<T>(setting(pin));
  }
  template <class T>
  T value_or(const Param<T>& pin, T otherwise) const {
    return given(pin) ? (*this)[pin] : std::move(otherwise);
  }
  template <class Enum>
  Enum operator[](const Choice<Enum>& pin) const {
    return static_cast<Enum>(choice_index(pin));
  }

  /// Returns what `read` does, and places its errors at the parameter that names the file.
  template <class Read>
  auto reading(const Pin& file, const Read& read) const {
    try {
      return read();
    } catch (const Error& error) {
      fail(file, error.what());
    }
  }

  /// For ids. It does not depend on the world's seed.
  std::uint64_t salt() const { return node_.salt; }
  Random random(std::string_view purpose) const { return randoms()(purpose); }
  Randoms randoms() const;

  [[noreturn]] void fail(const Pin& pin, std::string problem) const { throw Error(place(pin), std::move(problem)); }
  void warn(const Pin& pin, std::string_view problem) const;

 protected:
  const SettledNode& node_;
  Surroundings& surroundings_;

 private:
  std::size_t choice_index(const Pin& pin) const;
};

/// The random numbers of the node with that salt, for one purpose.
Random node_random(const WorldSettings& world, std::uint64_t salt, std::string_view purpose);

}  // namespace croft
