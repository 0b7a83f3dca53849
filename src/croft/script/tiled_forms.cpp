#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "croft/core/maths.hpp"
#include "croft/graph/local_content.hpp"
#include "croft/script/forms.hpp"
#include "croft/script/handles.hpp"

namespace croft::script {
namespace {

constexpr double kMostEmits = 100'000;

void declare_input(JobInput& input, Setup& setup) {
  const DataKind kind = input.declared.kind;
  if (!is_tiled(kind)) {
    input.fixed = std::make_shared<const InputData>(input.schema, setup.now().whole(input.pin));
  } else if (input.declared.whole) {
    input.fixed = std::make_shared<const InputData>(input.schema, setup.all_points(input.pin));
  }
  if (input.declared.whole) {
    return;
  }
  // On its last sample, a raster would be read from the square before, which rounds differently.
  setup.reach(input.pin, input.reach + (kind == DataKind::raster ? setup.input_layout(input.pin).spacing : 0));
  if (kind == DataKind::curves) {
    // A reach is along x and y, so its corners are further.
    setup.depends_on(input.pin, segments_within(std::get<Curves>(input.fixed->data()), input.reach * 1.5));
  }
}

// The most calls that there may be for one point.
double calls_for_a_point(const Job& job, const Setup& setup) {
  if (job.declared().form != Form::each_pair) {
    return 1;
  }
  const JobInput& second = job.inputs[1];
  return second.fixed ? static_cast<double>(second.fixed->rows().size())
                      : setup.input_layout(second.pin).density * kPi * second.reach * second.reach;
}

void declare_points(Job& job, Session& session, Setup& setup) {
  const Declaration& own = session.declared();
  const Layout before = setup.input_layout(job.inputs[0].pin);
  job.move = own.move ? session.value_of(*own.move) : 0;
  job.scale = own.scale ? session.value_of(*own.scale, before.spill.scale) : 0;
  job.bounds = own.bounds ? session.value_of(*own.bounds, before.spill.radius) : 0;
  const double emits = own.emits ? std::ceil(session.value_of(*own.emits)) : own.form == Form::each_pair ? 1 : 0;
  if (emits > kMostEmits) {
    throw Error(own.emits->given.where,
                fmt::format(R"("emits" comes to {}; it must be at most {})", emits, kMostEmits));
  }
  job.emits = static_cast<std::size_t>(emits);
  Origins of_added = before.origins;
  of_added.resalt(job.salt);
  for (const Pin& output : job.script.outputs) {
    Layout& layout = setup.output_layout(output);
    layout.spill.move_by(Region{}.grown(job.move));
    layout.spill.scale = std::max(layout.spill.scale, job.scale);
    layout.spill.radius = std::max(layout.spill.radius, job.bounds);
    layout.density *= 1 + emits * calls_for_a_point(job, setup);
    if (emits > 0) {
      layout.origins.include(of_added);
    }
  }
  setup.divides();
}

std::uint32_t output_chosen(lua_State* lua) {
  if (lua_isnil(lua, -1) || lua_isboolean(lua, -1)) {
    return lua_isnil(lua, -1) || lua_toboolean(lua, -1) != 0 ? 0 : Results::kDropped;
  }
  const std::optional<std::uint32_t> output = find_output(lua, -1);
  return output ? *output
                : throw Error(fmt::format("the function returns {}; return nothing to keep the point, false to drop "
                                          "it, or one of `outputs`",
                                          described(lua, -1)));
}

void call_for_points(Session& session, Results& results) {
  lua_State* lua = session.lua();
  const Points& points = results.rows.base();
  const Ids seeds = points.seeds();
  // One handle serves for all, since none can be kept.
  RowHandle& handle = push_row(lua, RowHandle::kResults, 0);
  for (std::uint32_t row = 0; row < points.size; ++row) {
    session.begin({points.ids[row], seeds[row], points.position(row).plan(), row});
    handle = {RowHandle::kResults, row, session.calls};
    lua_pushvalue(lua, 1);
    session.call(1, 1);
    results.send(row, output_chosen(lua));
    lua_settop(lua, 1);
  }
}

void call_for_pairs(Session& session, Results& results) {
  lua_State* lua = session.lua();
  const Points& points = results.rows.base();
  const JobInput& second = session.job().inputs[1];
  const Points& others = session.input(1).rows().base();
  const Ids seeds = points.seeds();
  const Ids other_seeds = others.seeds();
  std::vector<std::uint32_t> partners(others.size);
  std::iota(partners.begin(), partners.end(), 0);
  for (std::uint32_t row = 0; row < points.size; ++row) {
    if (!second.declared.whole) {
      session.input(1).tree(Measure::in_plan).within(points.position(row), second.reach, partners);
    }
    session.check_cancelled();
    for (const std::uint32_t other : partners) {
      // Each call has a copy of its own, or what one changed would reach the next.
      const std::uint32_t own = results.rows.add(row, points.ids[row], points.parents[row]);
      session.begin({combine(points.ids[row], others.ids[other]), combine(seeds[row], other_seeds[other]),
                     points.position(row).plan(), own});
      push_row(lua, RowHandle::kResults, own);
      push_row(lua, 1, other);
      session.call(2, 0);
    }
  }
}

float sample_at(lua_State* lua, int index) {
  const double number =
      lua_isboolean(lua, index) ? lua_toboolean(lua, index) : number_at(lua, index, "what it returns");
  if (std::abs(number) > std::numeric_limits<float>::max()) {
    throw Error(fmt::format("it returns {}, which no raster can hold; guard it with math.clamp", number));
  }
  return static_cast<float>(number) + 0.0F;
}

void call_for_samples(Session& session, std::span<Raster> rasters) {
  lua_State* lua = session.lua();
  const Window window = rasters[0].window();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    session.check_cancelled();
    for (std::int64_t i = window.west; i < window.east; ++i) {
      session.begin({0, hash_square(0, i, j), {window.place(i), window.place(j)}});
      lua_pushnumber(lua, window.place(i));
      lua_pushnumber(lua, window.place(j));
      session.call(2, static_cast<int>(rasters.size()));
      for (int index = 1; Raster & raster : rasters) {
        raster.row(j)[i - window.west] = sample_at(lua, index++);
      }
      lua_settop(lua, 0);
    }
  }
}

std::vector<Data> tile_of(Session& session, const Run& run) {
  const Job& job = session.job();
  if (job.declared().form == Form::each_sample) {
    std::vector<Raster> rasters(job.script.outputs.size());
    std::ranges::generate(rasters, [&] { return Raster(run.window()); });
    session.protect([&] {
      luaL_checkstack(session.lua(), static_cast<int>(rasters.size()) + LUA_MINSTACK, nullptr);
      call_for_samples(session, rasters);
    });
    return {rasters.begin(), rasters.end()};
  }
  const Points& given = session.input(0).rows().base();
  Results results(job, job.inputs[0].reach > 0 ? given.anchored_in(run.region()) : given);
  session.results = &results;
  session.protect(
      [&] { (job.declared().form == Form::each_pair ? call_for_pairs : call_for_points)(session, results); });
  return results.take();
}

struct TiledWork {
  TiledWork(const Script& script, Setup& setup) : job(script, setup), sessions(job) {}

  void evaluate(Run& run) {
    std::deque<InputData> of_tile;
    std::vector<const InputData*> inputs;
    inputs.reserve(job.inputs.size());
    for (const JobInput& input : job.inputs) {
      inputs.push_back(input.fixed ? input.fixed.get()
                                   : &of_tile.emplace_back(input.schema, run.inputs()[input.index]));
    }
    const auto work = [&](Session& session) {
      session.inputs = inputs;
      for (std::size_t output = 0; Data & made : tile_of(session, run)) {
        run.set(output++, std::move(made));
      }
    };
    for (Diagnostic& line : sessions.use([&] { run.check_cancelled(); }, work)) {
      run.warn(std::move(line));
    }
  }

  Job job;
  Sessions sessions;
};

}  // namespace

Evaluate prepare_tiled(const Script& script, Setup& setup) {
  const auto work = std::make_shared<TiledWork>(script, setup);
  work->sessions.use({}, [&](Session& session) {
    for (JobInput& input : work->job.inputs) {
      const std::optional<Amount>& reach =
          session.declared().inputs[&input.declared - script.declared.inputs.data()].reach;
      input.reach = reach ? session.value_of(*reach) : 0;
      declare_input(input, setup);
    }
    if (script.declared.form != Form::each_sample) {
      declare_points(work->job, session, setup);
    }
  });
  return [work](Run& run) { work->evaluate(run); };
}

}  // namespace croft::script
