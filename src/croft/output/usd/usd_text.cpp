#include "croft/output/usd/usd_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/core/text.hpp"
#include "croft/data/model.hpp"
#include "croft/output/folders/export_names.hpp"

namespace croft {
namespace {

// In the order of ValueType.
constexpr std::array<std::string_view, 6> kUsdTypes{"bool", "int64", "double", "double3", "quatd", "string"};

std::string usd_value(const Values& values, std::size_t row) {
  const auto& [x, y, z, w] = values.parts;
  switch (values.type) {
    case ValueType::boolean:
    case ValueType::integer:
      return fmt::format("{:.0f}", std::clamp(x[row], -9e18, 9e18));
    case ValueType::number:
      return fmt::to_string(x[row]);
    case ValueType::vector:
      return fmt::format("({}, {}, {})", x[row], y[row], z[row]);
    case ValueType::rotation:
      return fmt::format("({}, {}, {}, {})", w[row], x[row], y[row], z[row]);
    case ValueType::text:
      break;
  }
  return usd_string(values.text(row));
}

std::string_view usd_type(const Values& values) { return kUsdTypes.at(static_cast<std::size_t>(values.type)); }

}  // namespace

std::string usd_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : decode_text("\xef\xbb\xbf" + std::string(text))) {
    const bool is_syntax = letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < 0x20;
    quoted += is_syntax ? fmt::format("\\{:03o}", letter) : std::string(1, letter);
  }
  return quoted + '"';
}

std::string usd_vector(Vec3 vector) { return fmt::format("({})", fmt::join(to_float3(vector), ", ")); }

std::string usd_rotation(Quat turn) {
  return fmt::format("({}, {})", static_cast<float>(turn.w), fmt::join(to_float3({turn.x, turn.y, turn.z}), ", "));
}

UsdLayer::UsdLayer(std::string_view path) : to_top_(path.find('/') == std::string_view::npos ? "./" : "") {
  for (auto depth = std::ranges::count(path, '/'); depth > 0; --depth) {
    to_top_ += "../";
  }
}

std::string UsdLayer::asset(std::string_view path) const { return fmt::format("@{}{}@", to_top_, path); }

void UsdLayer::line(std::string_view text) {
  text_.append(2 * depth_, ' ');
  text_ += text;
  text_ += '\n';
}

void UsdLayer::open_block(std::string_view head) {
  line(fmt::format("{} {{", head));
  ++depth_;
}

void UsdLayer::open(std::string_view type, std::string_view name, std::string_view metadata) {
  open_block(fmt::format(R"(def {}{}"{}"{})", type, type.empty() ? "" : " ", name,
                         metadata.empty() ? "" : fmt::format(" ({})", metadata)));
}

void UsdLayer::close() {
  --depth_;
  line("}");
}

void UsdLayer::translate(Vec3 place) {
  place = place + Vec3{};  // Without -0.
  line(fmt::format("double3 xformOp:translate = ({}, {}, {})", place.x, place.y, place.z));
}

void UsdLayer::user_properties(std::uint64_t id, const Attributes& attributes, std::size_t row) {
  line(fmt::format(R"(custom string userProperties:id = "{}")", id_text(id)));
  for (const auto& [name, values] : attributes) {
    line(fmt::format("custom {} userProperties:{} = {}", usd_type(values), safe_name(name), usd_value(values, row)));
  }
}

void UsdLayer::primvars(const Attributes& attributes, std::size_t rows, std::string_view left_out) {
  for (const Attribute& attribute : attributes) {
    if (attribute.name != left_out) {
      line(fmt::format(R"({}[] primvars:{} = {} (interpolation = "vertex"))", usd_type(attribute.values),
                       safe_name(attribute.name),
                       usd_list(rows, [&](std::size_t row) { return usd_value(attribute.values, row); })));
    }
  }
}

std::string UsdLayer::finish(std::string_view default_prim, std::string_view metadata) const {
  return fmt::format("#usda 1.0\n(\n  defaultPrim = \"{}\"\n  metersPerUnit = 1\n  upAxis = \"Z\"\n{})\n\n{}",
                     default_prim, metadata, text_);
}

}  // namespace croft
