#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "croft/core/parallel.hpp"
#include "croft/core/text.hpp"
#include "croft/script/forms.hpp"
#include "croft/script/handles.hpp"

namespace croft::script {
namespace {

constexpr std::size_t kIterationsOfABlock = 256;

class WholeWork {
 public:
  WholeWork(const Script& script, Setup& setup) : job_(script, setup), sessions_(job_) {
    for (JobInput& input : job_.inputs) {
      const Layout& layout = setup.input_layout(input.pin);
      const bool has_end = layout.kind == DataKind::points && layout.is_bounded() && !setup.given(kScriptArea);
      input.area = has_end ? layout.places() : is_tiled(layout.kind) ? setup.area(kScriptArea) : Region{};
    }
  }

  const Job& job() const { return job_; }

  std::vector<Data> make(Survey& survey) {
    for (const JobInput& input : job_.inputs) {
      inputs_.push_back(&data_.emplace_back(input.schema, read(survey, input)));
    }
    std::size_t count = 1;
    if (job_.declared().count) {
      use(survey,
          [&](Session& session) { count = static_cast<std::size_t>(session.value_of(*session.declared().count)); });
    }
    // The first has no iterations, so that there is always one.
    std::vector<std::vector<Data>> blocks((count + kIterationsOfABlock - 1) / kIterationsOfABlock + 1);
    blocks[0] = Results(job_).take();
    parallel_for(blocks.size() - 1, [&](std::size_t block) {
      const std::size_t first = block * kIterationsOfABlock;
      blocks[block + 1] = iterate(survey, first, std::min(count, first + kIterationsOfABlock));
    });
    std::vector<Data> outputs;
    for (const DeclaredOutput& output : job_.declared().outputs) {
      std::vector<Data> parts(blocks.size());
      std::ranges::transform(blocks, parts.begin(),
                             [&](const std::vector<Data>& block) { return block[outputs.size()]; });
      outputs.push_back(concatenate(output.kind, parts));
    }
    return outputs;
  }

 private:
  static Data read(Survey& survey, const JobInput& input) {
    if (input.declared.kind == DataKind::raster) {
      // With a sample to spare, as in a tile.
      const Metres spacing = survey.layout(input.pin).spacing;
      return survey.read<Raster>(input.pin, Window::around(input.area, spacing).grown(1).region());
    }
    return input.declared.kind == DataKind::points ? survey.sorted_points(input.pin, input.area)
                                                   : survey.whole(input.pin);
  }

  void use(Survey& survey, const std::function<void(Session&)>& work) {
    const auto with_inputs = [&](Session& session) {
      session.inputs = inputs_;
      work(session);
    };
    for (const Diagnostic& line : sessions_.use([&] { survey.check_cancelled(); }, with_inputs)) {
      survey.warn(line);
    }
  }

  std::vector<Data> iterate(Survey& survey, std::size_t first, std::size_t end) {
    survey.check_cancelled();
    Results results(job_);
    use(survey, [&](Session& session) {
      session.results = &results;
      session.protect([&] {
        for (std::size_t index = first; index < end; ++index) {
          session.begin({index + 1, mix(index + 1)});
          lua_pushinteger(session.lua(), static_cast<lua_Integer>(index) + 1);
          session.call(1, 0);
        }
      });
    });
    if (amount_.fetch_add(results.amount) + results.amount > Results::kMostAmount) {
      throw Error(job_.declared().work_at, Results::too_many());
    }
    return results.take();
  }

  Job job_;
  Sessions sessions_;
  std::deque<InputData> data_;
  std::vector<const InputData*> inputs_;
  std::atomic<std::size_t> amount_ = 0;
};

void check_ids_differ(std::span<const Data> outputs, const Location& place) {
  std::vector<std::uint64_t> ids;
  for (const Data& output : outputs) {
    const Points rows = std::holds_alternative<Table>(output) ? Points() : rows_of(output);
    for (std::size_t row = 0; row < rows.size; ++row) {
      ids.push_back(rows.ids[row]);
    }
  }
  std::ranges::sort(ids);
  if (const auto twice = std::ranges::adjacent_find(ids); twice != ids.end()) {
    throw Error(place, fmt::format("two results have the id {}; keep() each at most once, and give each add() a key of "
                                   "its own",
                                   id_text(*twice)));
  }
}

// New curves have no attributes along them, which those that are kept may have.
Curves with_like_paths(const Curves& curves) {
  AttributeTypes all;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    all.merge(types_of(curves[index].paths[0].attributes));
  }
  Curves::List list;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    Curve curve = curves[index];
    for (Path& path : curve.paths) {
      for (const auto& [name, type] : all) {
        if (path.attributes.find(name) == nullptr) {
          path.attributes.set(name, Values::blank(type));
        }
      }
    }
    list.push_back(std::make_shared<const Curve>(std::move(curve)));
  }
  return {std::move(list), curves.rows};
}

void tidy_results(std::vector<Data>& outputs, const Location& place) {
  check_ids_differ(outputs, place);
  for (Data& output : outputs) {
    if (auto* points = std::get_if<Points>(&output)) {
      (*points)[Field::anchor_x] = (*points)[Field::x];
      (*points)[Field::anchor_y] = (*points)[Field::y];
    } else if (auto* curves = std::get_if<Curves>(&output)) {
      *curves = with_like_paths(*curves);
    }
  }
}

}  // namespace

Evaluate prepare_whole(const Script& script, Setup& setup) {
  WholeWork work(script, setup);
  std::vector<Data> outputs = setup.once([&](Survey& survey) {
    std::vector<Data> made = work.make(survey);
    tidy_results(made, script.declared.work_at);
    return made;
  });
  for (const Pin& output : script.outputs) {
    Layout& layout = setup.output_layout(output);
    for (const JobInput& input : work.job().inputs) {
      if (const Layout& source = setup.input_layout(input.pin); source.kind == layout.kind) {
        layout.origins.include(source.origins);
        layout.surfaces.insert(source.surfaces.begin(), source.surfaces.end());
      }
    }
  }
  setup.divides();
  return setup.give(std::move(outputs));
}

}  // namespace croft::script
