#include "croft/formats/gltf_accessor.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

namespace croft {
namespace {

// An accessor with no buffer view is zeros, so no size in the file limits it. This many more than the buffers' bytes
// are believed.
constexpr std::size_t kSpareZeroElements = 1 << 16;

struct ElementLayout {
  int view;
  std::size_t offset, count, width;
  int component_type;
  bool normalized = false;
};

template <class T>
GltfElements decode_as(const GltfDocument& document, const ElementLayout& layout) {
  const std::string_view bytes = document.view(layout.view);
  const std::size_t size = layout.width * sizeof(T);
  const std::size_t stated_stride = document.model().bufferViews[layout.view].byteStride;
  const std::size_t stride = stated_stride != 0 ? stated_stride : size;
  if (layout.count > 0 && (stride < size || layout.offset > bytes.size() || layout.count > bytes.size() ||
                           (layout.count - 1) * stride + size > bytes.size() - layout.offset)) {
    document.refuse(fmt::format("an accessor does not fit buffer view {}", layout.view));
  }
  const bool scaled = layout.normalized && std::numeric_limits<T>::is_integer;
  GltfElements elements{layout.width};
  elements.numbers.reserve(layout.count * layout.width);
  for (std::size_t element = 0; element < layout.count; ++element) {
    for (std::size_t part = 0; part < layout.width; ++part) {
      T stored;
      std::memcpy(&stored, &bytes[layout.offset + element * stride + part * sizeof(T)], sizeof(T));
      const auto value = static_cast<double>(stored);
      elements.numbers.push_back(scaled ? std::max(value / std::numeric_limits<T>::max(), -1.0) : value);
    }
  }
  return elements;
}

GltfElements decode_elements(const GltfDocument& document, const ElementLayout& layout) {
  switch (layout.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return decode_as<std::int8_t>(document, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return decode_as<std::uint8_t>(document, layout);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return decode_as<std::int16_t>(document, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return decode_as<std::uint16_t>(document, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return decode_as<std::uint32_t>(document, layout);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return decode_as<float>(document, layout);
    default:
      document.refuse(fmt::format("there is no component type {}", layout.component_type));
  }
}

void apply_sparse(const GltfDocument& document, const tinygltf::Accessor& accessor, GltfElements& elements) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const GltfElements places =
      decode_elements(document, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count,
                                 1, sparse.indices.componentType});
  const GltfElements values =
      decode_elements(document, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
                                 elements.width, accessor.componentType, accessor.normalized});
  for (std::size_t k = 0; k < count; ++k) {
    const double place = *places[k];
    if (!is_index(place, elements.size())) {
      document.refuse("a sparse index is past the end of its accessor");
    }
    std::copy_n(values[k], elements.width, &elements.numbers[static_cast<std::size_t>(place) * elements.width]);
  }
}

}  // namespace

GltfElements read_accessor(const GltfDocument& document, int index, std::size_t least_width,
                           std::optional<std::size_t> count) {
  const tinygltf::Accessor& accessor = document.at(document.model().accessors, index, "accessor");
  const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
  if (width < least_width || accessor.count != count.value_or(accessor.count)) {
    document.refuse(fmt::format("accessor {} has the wrong type or count for its use", index));
  }
  GltfElements elements{width};
  if (accessor.bufferView >= 0) {
    elements = decode_elements(document, {accessor.bufferView, accessor.byteOffset, accessor.count, width,
                                          accessor.componentType, accessor.normalized});
  } else if (count || (accessor.sparse.isSparse && accessor.count <= document.buffer_bytes() + kSpareZeroElements)) {
    elements.numbers.resize(accessor.count * width);
  } else {
    document.refuse(fmt::format("accessor {} has no data", index));
  }
  if (accessor.sparse.isSparse) {
    apply_sparse(document, accessor, elements);
  }
  return elements;
}

}  // namespace croft
