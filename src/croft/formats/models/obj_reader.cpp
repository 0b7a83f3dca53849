#include "croft/formats/models/obj_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "croft/core/paths.hpp"
#include "croft/core/region.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/srgb.hpp"
#include "croft/formats/file_kind.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/formats/models/mtl_reader.hpp"
#include "croft/formats/models/obj_faces.hpp"

namespace croft {
namespace {

// Points, lines, curves, and hints for renderers of long ago.
constexpr auto kSkippedObjKeywords = std::to_array<std::string_view>(
    {"p",      "l",      "vp", "cstype", "deg",      "bmat",     "step",       "curv",     "curv2",
     "parm",   "end",    "sp", "mg",     "con",      "lod",      "bevel",      "ctech",    "stech",
     "maplib", "usemap", "vc", "vw",     "c_interp", "d_interp", "shadow_obj", "trace_obj"});

class ObjReader {
 public:
  ObjReader(const FileView& files, const std::filesystem::path& path, std::string_view bytes)
      : lines_(path, bytes), libraries_(files, file_.warnings), objects_{{utf8(path.stem()), 0}} {}

  MeshFile read() {
    while (lines_.next()) {
      take_statement();
    }
    check_corners();
    convert_colors();
    lists_.materials.resize(material_uses_.size());
    for (const auto& [name, use] : material_uses_) {
      lists_.materials[use.index] = libraries_.find(name, {lines_.place().file, use.line});
    }
    for (std::size_t index = 0; index < objects_.size(); ++index) {
      const auto& [name, first] = objects_[index];
      const std::size_t end = index + 1 < objects_.size() ? objects_[index + 1].second : faces_.size();
      file_.add({name, mesh_of(lists_, std::span(faces_).subspan(first, end - first))});
    }
    file_.finish();
    if (file_.seen.empty()) {
      throw Error({lines_.place().file},
                  lists_.positions.empty()
                      ? "has no vertices, so it is no OBJ model; export it as Wavefront OBJ, with its meshes selected"
                      : "has no faces; export a mesh, and not points or curves");
    }
    return std::move(file_);
  }

 private:
  struct MaterialUse {
    std::uint32_t index;
    int line;
  };

  void take_statement() {
    const std::string& keyword = lines_.keyword();
    if (keyword == "v") {
      add_vertex();
    } else if (keyword == "f" || keyword == "fo") {
      add_face();
    } else if (keyword == "vt") {
      // OBJ's pictures start at the bottom.
      const double v = lines_.words().size() > 1 ? lenient_number(1) : 0;
      lists_.uvs.push_back({static_cast<float>(lenient_number(0)) + 0.0F, static_cast<float>(1 - v)});
    } else if (keyword == "vn") {
      lists_.normals.push_back(from_gltf(Vec3{lenient_number(0), lenient_number(1), lenient_number(2)}));
    } else if (keyword == "o" || keyword == "g") {
      if (has_objects_ |= keyword == "o"; keyword == "o" || !has_objects_) {
        objects_.emplace_back(lines_.rest(), faces_.size());
      }
    } else if (keyword == "usemtl") {
      material_ = lines_.rest();
      material_line_ = lines_.line();
      material_index_.reset();
    } else if (keyword == "mtllib") {
      libraries_.add(lines_);
    } else if (keyword == "s") {
      const std::string_view group = lines_.words().empty() ? "off" : lines_.words()[0];
      smoothing_group_ = static_cast<std::uint32_t>(std::clamp(obj_number(group).value_or(group == "on"), 0.0, 4e9));
    } else if (keyword == "surf") {
      lines_.refuse("this is a free-form surface; export it as polygons");
    } else if (std::ranges::count(kSkippedObjKeywords, keyword) == 0 && !std::exchange(has_unknown_, true)) {
      file_.warnings.push_back({lines_.place(), fmt::format("{} means nothing in an OBJ, so such lines are left out; "
                                                            "start a comment with #",
                                                            in_quotes(keyword.substr(0, 40)))});
    }
  }

  // Exporters leave NaN, in several spellings, in the normals and texture coordinates of faces with no area.
  double lenient_number(std::size_t word) const {
    const std::vector<std::string_view>& words = lines_.words();
    if (lines_.has_windows_nan() ||
        (word < words.size() && words[word].find_first_of("nN") != std::string_view::npos)) {
      return 0;
    }
    return std::clamp(lines_.number(word), -1e30, 1e30);
  }

  void add_vertex() {
    const Vec3 place{lines_.number(0), lines_.number(1), lines_.number(2)};
    const std::size_t count = lines_.words().size();
    if (count == 5 || count > 7 || lines_.has_windows_nan()) {
      lines_.refuse("this is no vertex; write x, y and z, and then red, green and blue if it has a color");
    }
    if (std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)}) > kWorldLimit) {
      lines_.refuse(fmt::format("this vertex is more than {:.0f} km from the origin; move the model, or scale it down",
                                kWorldLimit / 1000));
    }
    if (count == 4) {
      lines_.number(3);  // A weight, which only curves use.
    } else if (count > 4) {
      const auto channel = [&](std::size_t word) {
        return static_cast<float>(std::clamp(lines_.number(word), 0.0, 255.0));
      };
      lists_.colors.resize(lists_.positions.size(), {1, 1, 1, 1});
      lists_.colors.push_back({channel(3), channel(4), channel(5), 1});
    }
    lists_.positions.push_back(from_gltf(place) + Vec3{});
  }

  // From 1 forwards, or from -1 back from the latest.
  std::uint32_t index_in(std::string_view& word, std::size_t so_far, std::string_view whole) const {
    std::string_view digits = word.substr(0, word.find('/'));
    word.remove_prefix(std::min(digits.size() + 1, word.size()));
    if (digits.empty()) {
      return ObjLists::Corner::kNone;
    }
    digits.remove_prefix(digits.starts_with('+') ? 1 : 0);
    std::int32_t number = 0;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    const std::int64_t index = number < 0 ? static_cast<std::int64_t>(so_far) + number : std::int64_t{number} - 1;
    if (problem != std::errc() || end != digits.data() + digits.size() || index < 0) {
      refuse_corner(whole);
    }
    return static_cast<std::uint32_t>(index);
  }

  [[noreturn]] void refuse_corner(std::string_view word) const {
    lines_.refuse(
        fmt::format("{} is no corner of a face; write the number of a vertex, counting from 1, as in 7, "
                    "7/2, 7//3 or 7/2/3",
                    in_quotes(word.substr(0, 40))));
  }

  void add_face() {
    if (lines_.words().size() < 3) {
      lines_.refuse("a face has fewer than three corners; the file may be cut off, so export it again");
    }
    if (!material_index_) {
      const MaterialUse first{static_cast<std::uint32_t>(material_uses_.size()), material_line_};
      material_index_ = material_uses_.try_emplace(material_, first).first->second.index;
    }
    faces_.push_back({lists_.corners.size(), static_cast<std::uint32_t>(lines_.words().size()), *material_index_,
                      smoothing_group_, lines_.line()});
    for (const std::string_view word : lines_.words()) {
      std::string_view left = word;
      lists_.corners.push_back({index_in(left, lists_.positions.size(), word), index_in(left, lists_.uvs.size(), word),
                                index_in(left, lists_.normals.size(), word)});
      if (!left.empty() || lists_.corners.back().position == ObjLists::Corner::kNone) {
        refuse_corner(word);
      }
    }
  }

  // At the end, since a face may come before its vertices.
  void check_corners() const {
    for (const ObjFace& face : faces_) {
      const auto check = [&](std::uint32_t index, std::size_t count, std::string_view kind) {
        if (index != ObjLists::Corner::kNone && index >= count) {
          throw Error(
              {lines_.place().file, face.line},
              fmt::format("this face uses {} {}, and the file has {}; export it again", kind, index + 1, count));
        }
      };
      for (const auto& [position, uv, normal] :
           std::span(lists_.corners).subspan(face.first_corner, face.corner_count)) {
        check(position, lists_.positions.size(), "vertex");
        check(uv, lists_.uvs.size(), "texture coordinate");
        check(normal, lists_.normals.size(), "normal");
      }
    }
  }

  // They are sRGB, up to 1 or up to 255.
  void convert_colors() {
    std::vector<std::array<float, 4>>& colors = lists_.colors;
    const bool are_bytes = std::ranges::any_of(colors, [](const auto& color) { return std::ranges::max(color) > 2; });
    for (std::array<float, 4>& color : colors) {
      for (float& channel : std::span(color).first(3)) {
        channel = static_cast<float>(linear_from_srgb(std::min(channel / (are_bytes ? 255.0 : 1.0), 1.0)));
      }
    }
    colors.resize(colors.empty() ? 0 : lists_.positions.size(), {1, 1, 1, 1});
  }

  ObjLines lines_;
  MeshFile file_;
  MtlLibraries libraries_;
  ObjLists lists_;
  std::vector<ObjFace> faces_;
  /// Each one's name and first face.
  std::vector<std::pair<std::string, std::size_t>> objects_;
  std::map<std::string, MaterialUse> material_uses_;
  std::string material_;
  int material_line_ = 0;
  std::optional<std::uint32_t> material_index_;
  std::uint32_t smoothing_group_ = 0;
  bool has_objects_ = false, has_unknown_ = false;
};

}  // namespace

MeshFile read_obj(const FileView& files, const std::filesystem::path& path) {
  const std::string bytes = files.read(path);
  if (const FileKind kind = kind_of_file(bytes); kind != FileKind::unknown) {
    throw Error({utf8(path)}, wrong_kind_message(kind, "an OBJ model", "export it as Wavefront OBJ or as GLB"));
  }
  return ObjReader(files, path, bytes).read();
}

}  // namespace croft
