#include "croft/cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "croft/cli/console.hpp"
#include "croft/cli/option_values.hpp"
#include "croft/core/spelling.hpp"

namespace croft::cli {
namespace {

using Text = const std::string&;

class CommandLine {
 public:
  CommandLine() : app_("Croft builds game worlds from a node graph.", "croft") {
    app_.set_version_flag("--version", "croft " CROFT_VERSION);
    app_.footer("Start with `croft new DIR`. `croft COMMAND --help` lists a command's options.");
    app_.require_subcommand(0, 1);
    app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);

    command("new", "Write a starter world", new_command)
        .add_option("DIR", arguments_.world, "The folder to make")
        ->required();
    add_build();
    add_render();
    add_paint();
    add_inspect();
    world_command("check", "List every problem, without building", check_command);
    world_command("verify", "Build in other ways, and compare the results", verify_command);

    CLI::App& layers = command("layers", "List a world's layers, and which give way to which", layers_command);
    layers.add_option("WORLD", arguments_.world, "A folder that holds world.toml, or that file")->required();
    layers.add_flag("--json", arguments_.json, "Print them as JSON");

    CLI::App& nodes = command("nodes", "List the node types, or describe one", nodes_command);
    nodes.add_option("TYPE", arguments_.node, "The node type to describe");
    nodes.add_flag("--json", arguments_.json, "Print the declarations as JSON");
    nodes.add_flag("--markdown", arguments_.markdown, "Print the reference page")->excludes("--json");
  }

  std::optional<Arguments> parse(int count, const char* const* words) {
    if (count > 1 && std::string_view(words[1]) == "help") {
      if (count > 2) {
        check_command_name(words[2]);
      }
      print(count > 2 ? app_.get_subcommand(words[2])->help("croft") : app_.help());
      return std::nullopt;
    }
    if (count > 1 && words[1][0] != '-') {
      check_command_name(words[1]);
    }
    try {
      app_.parse(count, words);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      throw Error(explained(error));
    }
    if (arguments_.command == nullptr) {
      print(app_.help());
      return std::nullopt;
    }
    return arguments_;
  }

 private:
  void check_command_name(Text name) {
    std::vector<std::string> names;
    for (const CLI::App* known : app_.get_subcommands({})) {
      names.push_back(known->get_name());
    }
    if (std::ranges::count(names, name) == 0) {
      throw Error(fmt::format("there is no command {}; {}", in_quotes(name), suggest(name, names)));
    }
  }

  std::string explained(const CLI::ParseError& error) {
    const CLI::App* chosen = app_.get_subcommands().empty() ? &app_ : app_.get_subcommands()[0];
    const std::vector<std::string> extras = chosen->remaining();
    if (!extras.empty() && extras[0].starts_with("--")) {
      std::vector<std::string> names;
      for (const CLI::Option* option : chosen->get_options()) {
        names.push_back(option->get_name());
      }
      const std::string name = extras[0].substr(0, extras[0].find('='));
      return fmt::format("there is no option {}; {}", in_quotes(name), suggest(name, names));
    }
    return fmt::format("{}; see `croft {}--help`", error.what(), chosen == &app_ ? "" : chosen->get_name() + " ");
  }

  CLI::App& command(Text name, Text summary, Status (*run)(const Arguments&)) {
    return *app_.add_subcommand(name, summary)->callback([this, run] { arguments_.command = run; });
  }

  // `take` gets the option's name and its text.
  static void option(CLI::App& command, Text name, Text form, Text summary,
                     const std::function<void(Text, Text)>& take) {
    command.add_option_function<std::string>(name, [=](Text text) { take(name, text); }, summary)->type_name(form);
  }

  CLI::App& world_command(Text name, Text summary, Status (*run)(const Arguments&)) {
    CLI::App& added = command(name, summary, run);
    EvaluationOptions& evaluation = arguments_.options.evaluation;
    added.add_option("WORLD", arguments_.world, "A folder that holds world.toml, or that file")->required();
    option(added, "--region", "W,S,E,N", "The part to build; by default, the world's bounds",
           [&](Text flag, Text text) { arguments_.region = region_option(flag, text); });
    option(added, "--seed", "N", "In place of the world's seed",
           [&](Text flag, Text text) { arguments_.options.seed = seed_option(flag, text); });
    added.add_option("--set", arguments_.options.parameters, "In place of a parameter's default; may be repeated")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false)
        ->take_all();
    option(added, "--cell-size", "M", "The side of a cell, and of every tile of work",
           [&](Text flag, Text text) { evaluation.tile = number_option(flag, text, {0.01, 1e7}); });
    option(added, "--threads", "N", "By default, all that are available",
           [&](Text flag, Text text) { evaluation.threads = whole_option(flag, text, {0, 256}); });
    option(added, "--memory", "MIB", "The most that one node may need at once; 1024 by default",
           [&](Text flag, Text text) {
             evaluation.memory_budget = static_cast<std::size_t>(whole_option(flag, text, {1, 1 << 24})) << 20;
           });
    added.add_flag("--no-cache")->description("Read and write no disk cache");
    added.add_flag("-q,--quiet", arguments_.quiet, "Print no progress and no summary");
    return added;
  }

  void add_build() {
    CLI::App& build = world_command("build", "Build a world, and write it for an engine", build_command);
    build.add_option("-o,--output", arguments_.output, "The folder to write; by default, out in the world's folder")
        ->type_name("DIR");
    build
        .add_option("--format", arguments_.formats, "Any of glb (the default), csv, obj and none, with commas between")
        ->type_name("LIST")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->take_all();
    build.add_flag("--json", arguments_.json, "Print the summary as JSON");
  }

  void add_inspect() {
    CLI::App& inspect = world_command("inspect", "Show what a node gives", inspect_command);
    inspect.add_option("--node", arguments_.node, "The node, or NODE.OUTPUT")->required()->type_name("NAME");
    inspect.add_flag("--csv", arguments_.csv, "Print every row, and not a summary");
    inspect.add_option("--material", arguments_.material, "Of a terrain: that material's weights, and not the heights")
        ->type_name("NAME");
    inspect.add_option("-o,--output", arguments_.output, "Write a raster as a 16-bit PNG")
        ->type_name("FILE")
        ->excludes("--csv");
    option(inspect, "--range", "LOW,HIGH", "The values that are black and white in the PNG", [&](Text flag, Text text) {
      const std::vector<double> ends = numbers_option(flag, text, "LOW,HIGH");
      if (ends[0] >= ends[1]) {
        throw Error(fmt::format("{} is {}; LOW must be less than HIGH", flag, in_quotes(text)));
      }
      arguments_.range = {ends[0], ends[1]};
    });
  }

  void add_render() {
    CLI::App& render = world_command("render", "Draw a world, or one node, as a PNG", render_command);
    PictureOptions& picture = arguments_.picture;
    const auto place = [](Text flag, Text text) {
      const std::vector<double> numbers = numbers_option(flag, text, "X,Y,Z");
      return Vec3{numbers[0], numbers[1], numbers[2]};
    };
    render
        .add_option("-o,--output", arguments_.output,
                    "The file to write; by default, out/render.png in the world's folder")
        ->type_name("FILE");
    render.add_option("--node", arguments_.node, "Show a raster as a heat map, points as boxes, curves or meshes")
        ->type_name("NAME");
    option(render, "--view", "VIEW", "perspective (the default) or map", [&](Text flag, Text text) {
      if (text != "map" && text != "perspective") {
        throw Error(fmt::format("{} is {}; {}", flag, in_quotes(text), suggest(text, {"perspective", "map"})));
      }
      picture.view = text == "map" ? View::map : View::perspective;
    });
    option(render, "--width", "PIXELS", "1600 by default",
           [&](Text flag, Text text) { picture.width = whole_option(flag, text, {1, 16384}); });
    option(render, "--height", "PIXELS", "By default, for 16:9 or for the shape of the map",
           [&](Text flag, Text text) { picture.height = whole_option(flag, text, {1, 16384}); });
    option(render, "--eye", "X,Y,Z", "Where the camera is; by default, it frames the whole region",
           [&, place](Text flag, Text text) { picture.eye = place(flag, text); });
    option(render, "--target", "X,Y,Z", "What it looks at",
           [&, place](Text flag, Text text) { picture.target = place(flag, text); });
    option(render, "--fov", "DEGREES", "From the top of the picture to the bottom; 40 by default",
           [&](Text flag, Text text) { picture.field_of_view = number_option(flag, text, {1, 170}); });
    option(render, "--sun", "AZIMUTH,ELEVATION", "In degrees, clockwise from north and up; 295,28 by default",
           [&](Text flag, Text text) {
             const std::vector<double> angles = numbers_option(flag, text, "AZIMUTH,ELEVATION");
             picture.sun_azimuth = angles[0];
             picture.sun_elevation = angles[1];
           });
    option(render, "--samples", "N", "Rays for each pixel; 4 by default",
           [&](Text flag, Text text) { picture.samples = whole_option(flag, text, {1, 1024}); });
  }

  void add_paint() {
    CLI::App& paint = world_command("paint", "Paint or sculpt with a brush, and save the result", paint_command);
    Brush& brush = arguments_.brush;
    paint.remove_option(paint.get_option("--region"));
    paint.add_option("TARGET", arguments_.node, "A layer, a paint node or a sculpt node")->required();
    option(paint, "--brush", "NAME", "paint (the default), erase, id, raise, lower, flatten or smooth",
           [&](Text flag, Text text) {
             const auto* found = std::ranges::find(kBrushNames, text);
             if (found == kBrushNames.end()) {
               throw Error(fmt::format("{} is {}; {}", flag, in_quotes(text),
                                       suggest(text, {kBrushNames.begin(), kBrushNames.end()})));
             }
             brush.kind = static_cast<BrushKind>(found - kBrushNames.begin());
           });
    const auto take_places = [&](const std::vector<std::string>& texts) {
      for (Text text : texts) {
        const std::vector<double> place = numbers_option("--at", text, "X,Y");
        brush.through.push_back({place[0], place[1]});
      }
    };
    paint.add_option_function<std::vector<std::string>>("--at", take_places, "Where to dab; repeat it for a stroke")
        ->type_name("X,Y")
        ->required()
        ->allow_extra_args(false)
        ->take_all();
    option(paint, "--radius", "M", "8 by default",
           [&](Text flag, Text text) { brush.radius = number_option(flag, text, {0.001, 1e6}); });
    option(paint, "--value", "N", "What is painted, the id, how far to raise or lower, or the level to flatten to",
           [&](Text flag, Text text) { brush.value = numbers_option(flag, text, "N")[0]; });
    // The brush checks these two itself, and says what they are shares of.
    option(paint, "--strength", "SHARE", "How much of its effect it has, from 0 to 1; 1 by default",
           [&](Text flag, Text text) { brush.strength = numbers_option(flag, text, "SHARE")[0]; });
    option(paint, "--falloff", "SHARE", "The share of the radius over which it fades; 0.5 by default",
           [&](Text flag, Text text) { brush.falloff = numbers_option(flag, text, "SHARE")[0]; });
  }

  CLI::App app_;
  Arguments arguments_;
};

}  // namespace

std::optional<Arguments> parse_arguments(int count, const char* const* words) {
  return CommandLine().parse(count, words);
}

}  // namespace croft::cli
