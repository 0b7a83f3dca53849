#include "croft/script/results.hpp"

#include <fmt/core.h>

namespace croft::script {
namespace {

template <class Shape>
Shapes<Shape> shapes_at(const std::map<std::uint32_t, std::shared_ptr<const Shape>>& all, const Rows& chosen,
                        const Points& rows) {
  typename Shapes<Shape>::List list;
  for (const std::uint32_t row : chosen) {
    list.push_back(all.at(row));
  }
  return {std::move(list), Points{.size = rows.size, .ids = rows.ids, .attributes = rows.attributes}};
}

}  // namespace

std::string Results::too_many() {
  return fmt::format("it makes more than {} points, vertices and faces at once; make fewer, or use node.each_point",
                     kMostAmount);
}

Results::Results(const Job& job, Points own)
    : rows(*job.schema, std::move(own)), job_(job), outputs_(rows.size(), kDropped) {}

void Results::send(std::uint32_t row, std::uint32_t output) {
  outputs_.resize(rows.size(), kDropped);
  outputs_[row] = output;
}

std::vector<Data> Results::take() const {
  std::vector<Data> all;
  for (const DeclaredOutput& output : job_.declared().outputs) {
    const Rows chosen = rows_where(outputs_.size(), [&](std::size_t row) { return outputs_[row] == all.size(); });
    const Points made = rows.take(chosen, job_.output_attributes[all.size()]);
    all.push_back(output.kind == DataKind::points   ? Data(made)
                  : output.kind == DataKind::table  ? Data(Table{made.size, made.attributes})
                  : output.kind == DataKind::curves ? Data(shapes_at(curves, chosen, made))
                                                    : Data(shapes_at(meshes, chosen, made)));
  }
  return all;
}

}  // namespace croft::script
