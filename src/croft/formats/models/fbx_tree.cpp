#include "croft/formats/models/fbx_tree.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>

#include "croft/core/text.hpp"
#include "croft/formats/byte_stream.hpp"
#include "croft/formats/deflate.hpp"
#include "croft/formats/file_kind.hpp"

namespace croft {
namespace {

constexpr int kDeepestFbx = 32;
// One list may pack a thousandfold, but the lists of a model hold about one number for each byte of its file.
constexpr std::uint64_t kMostFbxNumbersPerByte = 64, kFewFbxNumbers = std::uint64_t{1} << 26;
constexpr std::int64_t kOldestFbx = 7000, kFirstWideFbx = 7500;

void check_fbx_version(std::int64_t version, const std::string& file) {
  if (version < kOldestFbx) {
    throw Error({file}, "is older than FBX 7; export it as FBX 2011 or later, or as GLB");
  }
}

// For damage, these throw an Error with no location.
class BinaryFbx {
 public:
  BinaryFbx(std::string_view bytes, bool is_wide, std::string file)
      : bytes_(bytes), is_wide_(is_wide), file_(std::move(file)) {}

  /// Up to the record of zeros that ends a list.
  void read_children(FbxNode& parent, std::uint64_t at, std::uint64_t limit, int depth) {
    ByteReader::require(depth < kDeepestFbx);
    while (at < limit) {
      ByteReader reader(bytes_.substr(at, limit - at));
      const std::uint64_t end = size_in(reader), count = size_in(reader), size = size_in(reader);
      if (end == 0) {
        return;
      }
      FbxNode node{std::string(reader.take(reader.get<std::uint8_t>()))};
      ByteReader values(reader.take(size));
      at += (is_wide_ ? 25 : 13) + node.name.size() + size;
      ByteReader::require(at <= end && end <= limit);
      // Animation is most of many files.
      if (!node.name.starts_with("Animation") && node.name != "Takes") {
        for (std::uint64_t index = 0; index < count; ++index) {
          read_value(values, node);
        }
        read_children(node, at, end, depth + 1);
        parent.children.push_back(std::move(node));
      }
      at = end;
    }
    ByteReader::require(depth > 0);
  }

 private:
  std::uint64_t size_in(ByteReader& reader) const {
    return is_wide_ ? reader.get<std::uint64_t>() : reader.get<std::uint32_t>();
  }

  template <class T>
  static void read_number(ByteReader& reader, FbxNode& node) {
    const T number = reader.get<T>();
    node.values.push_back({std::is_integral_v<T> ? static_cast<std::int64_t>(number) : 0, static_cast<double>(number)});
  }

  template <class T>
  static void read_list(ByteReader& reader, FbxNode& node) {
    const std::uint64_t count = reader.get<std::uint32_t>();
    const bool is_compressed = reader.get<std::uint32_t>() != 0;
    const std::string_view stored = reader.take(reader.get<std::uint32_t>());
    ByteReader::require(count * sizeof(T) <= stored.size() * (is_compressed ? kBestDeflateRatio : 1));
    std::vector<T> list(count);
    uLongf size = count * sizeof(T);
    if (is_compressed && count > 0) {
      ByteReader::require(uncompress(reinterpret_cast<Bytef*>(list.data()), &size,
                                     reinterpret_cast<const Bytef*>(stored.data()), stored.size()) == Z_OK);
    } else {
      stored.copy(reinterpret_cast<char*>(list.data()), size);
    }
    node.list.assign(list.begin(), list.end());
  }

  static void read_text(ByteReader& reader, FbxNode& node) {
    node.values.push_back({.text = std::string(reader.take(reader.get<std::uint32_t>()))});
  }

  void count_numbers(std::uint64_t count) {
    ByteReader::require(count <= bytes_.size() * kBestDeflateRatio);
    numbers_ += count;
    if (const std::uint64_t most = std::max<std::uint64_t>(kFewFbxNumbers, bytes_.size() * kMostFbxNumbersPerByte);
        numbers_ > most) {
      throw Error(
          {file_},
          fmt::format(
              "unpacks to more than {} numbers, the limit for a file of its size; export a simpler model, or a GLB",
              most));
    }
  }

  void read_value(ByteReader& reader, FbxNode& node) {
    constexpr std::string_view kTypes = "CBZYILFDbcilfdSR";
    constexpr std::array kReaders{read_number<std::uint8_t>,
                                  read_number<std::uint8_t>,
                                  read_number<std::uint8_t>,
                                  read_number<std::int16_t>,
                                  read_number<std::int32_t>,
                                  read_number<std::int64_t>,
                                  read_number<float>,
                                  read_number<double>,
                                  read_list<std::uint8_t>,
                                  read_list<std::uint8_t>,
                                  read_list<std::int32_t>,
                                  read_list<std::int64_t>,
                                  read_list<float>,
                                  read_list<double>,
                                  read_text,
                                  read_text};
    const std::size_t type = kTypes.find(reader.get<char>());
    ByteReader::require(type != std::string_view::npos);
    // The types of lists are in lower case.
    if (kTypes.at(type) >= 'a') {
      count_numbers(ByteReader(reader).get<std::uint32_t>());
    }
    kReaders.at(type)(reader, node);
  }

  std::string_view bytes_;
  bool is_wide_;
  std::string file_;
  std::uint64_t numbers_ = 0;
};

class TextFbx {
 public:
  TextFbx(std::string text, std::string file) : text_(std::move(text)), file_(std::move(file)) {}

  void read_children(FbxNode& parent, int depth) {
    for (std::string_view word; !(word = next()).empty();) {
      if (word == "}" && depth > 0) {
        return;
      }
      if (word.ends_with(':') && word[0] != '"') {
        parent.children.push_back({std::string(word.substr(0, word.size() - 1))});
      } else if (parent.children.empty() || word == "}") {
        refuse("a name is missing");
      } else if (depth == kDeepestFbx) {
        refuse(fmt::format("it is nested more than {} deep", kDeepestFbx));
      } else if (word == "{") {
        read_children(parent.children.back(), depth + 1);
      } else if (parent.children.back().name == "a") {
        parent.list.push_back(value_of(word).number);
      } else {
        parent.children.back().values.push_back(value_of(word));
      }
    }
    if (depth > 0) {
      refuse("it ends too soon");
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const { refuse_damaged_fbx({file_, line_at(text_, at_)}, cause); }

  std::string_view next() {
    while ((at_ = std::min(text_.find_first_not_of(" \t\r\n,", at_), text_.size())) < text_.size() &&
           text_[at_] == ';') {
      at_ = std::min(text_.find('\n', at_), text_.size());
    }
    const std::size_t start = at_;
    if (at_ < text_.size() && text_[at_] == '"') {
      at_ = std::min(text_.find('"', at_ + 1), text_.size() - 1) + 1;
    } else if (at_ < text_.size()) {
      at_ = std::min(text_.find_first_of(" \t\r\n,{}:", at_), text_.size());
      at_ += at_ == start || text_[at_] == ':' ? 1 : 0;
    }
    return std::string_view(text_).substr(start, at_ - start);
  }

  static FbxNode::Value value_of(std::string_view word) {
    FbxNode::Value value;
    if (word[0] == '"') {
      value.text = word.substr(1, word.size() - 2);
    } else {
      std::from_chars(word.data(), word.data() + word.size(), value.whole);
      std::from_chars(word.data(), word.data() + word.size(), value.number);
    }
    return value;
  }

  std::string text_, file_;
  std::size_t at_ = 0;
};

}  // namespace

const FbxNode& FbxNode::operator[](std::string_view child) const {
  static const FbxNode blank;
  const auto found = std::ranges::find(children, child, &FbxNode::name);
  return found != children.end() ? *found : blank;
}

const FbxNode::Value& FbxNode::value(std::size_t index) const {
  static const Value blank;
  return index < values.size() ? values[index] : blank;
}

const FbxNode& FbxNode::property(std::string_view key) const {
  const FbxNode& all = (*this)["Properties70"];
  const auto found = std::ranges::find_if(all.children, [&](const FbxNode& one) { return one.value().text == key; });
  return found != all.children.end() ? *found : all["none"];
}

void refuse_damaged_fbx(const Location& place, std::string_view cause) {
  throw Error(place, fmt::format("is a cut-off or damaged FBX ({}); copy or export it again", cause));
}

FbxNode parse_fbx(std::string_view bytes, const std::string& file) {
  constexpr std::size_t kVersionAt = 23, kFirstRecord = 27;
  FbxNode root;
  const FileKind kind = kind_of_file(bytes);
  if (kind == FileKind::fbx) {
    if (bytes.size() <= kFirstRecord) {
      refuse_damaged_fbx({file}, "it ends too soon");
    }
    const auto version = ByteReader(bytes.substr(kVersionAt)).get<std::uint32_t>();
    check_fbx_version(version, file);
    try {
      BinaryFbx(bytes, version >= kFirstWideFbx, file).read_children(root, kFirstRecord, bytes.size(), 0);
    } catch (const Error& error) {
      if (!error.diagnostics()[0].where.file.empty()) {
        throw;
      }
      refuse_damaged_fbx({file}, "a record does not fit");
    }
    return root;
  }
  std::string text = kind == FileKind::unknown ? decode_text(bytes) : "";
  if (text.find("FBXHeaderExtension") == std::string::npos) {
    throw Error({file}, wrong_kind_message(kind, "an FBX model", "export it as FBX or as GLB"));
  }
  TextFbx(std::move(text), file).read_children(root, 0);
  check_fbx_version(root["FBXHeaderExtension"]["FBXVersion"].value().whole, file);
  return root;
}

}  // namespace croft
