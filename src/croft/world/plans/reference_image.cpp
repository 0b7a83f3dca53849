#include "croft/world/plans/reference_image.hpp"

#include <cmath>

#include "croft/core/paths.hpp"
#include "croft/core/region.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/plans/written_plan.hpp"

namespace croft::plans {
namespace {

constexpr std::string_view kPlacingFile = "reference.toml";

std::string picture_ending(std::string_view bytes, const Location& where) {
  if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8\xFF")) {
    throw Error(where, "this is neither a PNG nor a JPEG; save it as one of those");
  }
  return bytes.starts_with("\x89PNG") ? ".png" : ".jpg";
}

void check_placing(const ReferenceImage& image, const Location& where) {
  constexpr Metres kNarrowest = 0.01;
  const bool is_placed = std::abs(image.center.x) <= kWorldLimit && std::abs(image.center.y) <= kWorldLimit;
  const bool is_sized = image.width >= kNarrowest && image.width <= kWorldLimit;
  const bool is_shown = image.opacity >= 0 && image.opacity <= 1 && std::isfinite(image.yaw);
  if (!is_placed || !is_sized || !is_shown) {
    throw Error(where, R"(give the reference image a "center" in the world, a "width" of at least 0.01 m, and an )"
                       R"("opacity" from 0 to 1)");
  }
}

}  // namespace

std::optional<ReferenceImage> read_reference_image(const FileView& files, const std::filesystem::path& folder) {
  const std::filesystem::path placing = folder / kPlacingFile;
  if (!files.version(placing)) {
    return std::nullopt;
  }
  const Setting root = read_versioned_toml(files, placing, kWorldFormat);
  const Setting* file = root.find("file");
  const Setting* center = root.find("center");
  if (file == nullptr || !file->is_text() || center == nullptr || center->items.size() != 2) {
    throw Error({utf8(placing), 1}, R"(a reference image needs file = "NAME.png" and center = [x, y]; add them)");
  }
  ReferenceImage image{.file = file->text, .center = {center->items[0].number, center->items[1].number}};
  image.width = number_in(&root, "width", image.width);
  image.yaw = number_in(&root, "yaw", image.yaw);
  image.opacity = number_in(&root, "opacity", image.opacity);
  check_placing(image, center->where);
  return image;
}

std::string reference_image_bytes(const FileView& files, const std::filesystem::path& folder, const std::string& file) {
  const std::filesystem::path path = (folder / utf8_path(file)).lexically_normal();
  std::string bytes = files.read(path);
  picture_ending(bytes, {utf8(path)});
  return bytes;
}

FileView set_reference_image(const FileView& files, const std::filesystem::path& folder,
                             const std::optional<ReferenceImage>& image) {
  const std::filesystem::path placing = folder / kPlacingFile;
  const bool is_another_file =
      files.version(placing) && read_versioned_toml(files, placing, kWorldFormat).find("center") == nullptr;
  if (is_another_file) {
    throw Error({utf8(placing), 1}, R"(this has no "center", so it does not place an image; rename it, or add one)");
  }
  if (!image) {
    return files.with(placing, std::nullopt);
  }
  check_placing(*image, {});
  reference_image_bytes(files, folder, image->file);
  Draft draft(files);
  draft.change(placing, {{"file"}, Setting::of_text(image->file)});
  draft.change(placing, {{"center"}, list_of_numbers({image->center.x, image->center.y})});
  for (const auto& [key, number] :
       {std::pair("width", image->width), {"yaw", image->yaw}, {"opacity", image->opacity}}) {
    draft.change(placing, {{key}, Setting::of_number(number)});
  }
  return draft.finished();
}

FileView add_reference_image(const FileView& files, const std::filesystem::path& folder, ReferenceImage image,
                             std::string bytes) {
  constexpr std::size_t kLongestName = 60;
  const std::string ending = picture_ending(bytes, {image.file});
  std::string stem = utf8(utf8_path(image.file).stem()).substr(0, kLongestName);
  std::erase_if(stem, [](char letter) { return static_cast<unsigned char>(letter) > '~'; });
  const auto path_for = [&](const std::string& name) { return "reference/" + name + ending; };
  image.file = path_for(free_name(stem.empty() ? "plan" : simple_name(stem), [&](const std::string& name) {
    return files.version(folder / utf8_path(path_for(name))).has_value();
  }));
  return set_reference_image(files.with(folder / utf8_path(image.file), std::move(bytes)), folder, image);
}

}  // namespace croft::plans
