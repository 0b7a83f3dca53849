#pragma once

#include <map>

#include "croft/data/mesh.hpp"
#include "croft/script/job.hpp"

namespace croft::script {

/// What some calls of a script's function have made.
class Results {
 public:
  static constexpr std::uint32_t kDropped = ~0U;
  /// Of a form that makes all its results at once.
  static constexpr std::size_t kMostAmount = 5'000'000;
  static std::string too_many();

  /// Starts with the points that it is called for; or, in a form that has none, with one blank row. None of those goes
  /// to an output until it is sent there.
  Results(const Job& job, Points own);
  explicit Results(const Job& job) : Results(job, Points{.size = 1}) {}

  void send(std::uint32_t row, std::uint32_t output);
  /// One for each output.
  std::vector<Data> take() const;

  RowSet rows;
  /// By row.
  std::map<std::uint32_t, std::shared_ptr<const Curve>> curves;
  std::map<std::uint32_t, std::shared_ptr<const Mesh>> meshes;
  /// Of rows and vertices.
  std::size_t amount = 0;

 private:
  const Job& job_;
  std::vector<std::uint32_t> outputs_;
};

}  // namespace croft::script
