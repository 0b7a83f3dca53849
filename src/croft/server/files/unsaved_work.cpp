#include "croft/server/files/unsaved_work.hpp"

#include "croft/core/error.hpp"
#include "croft/core/line_merge.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/byte_stream.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft::server {
namespace {

namespace fs = std::filesystem;

constexpr Seal kUnsavedSeal{"CROFTUNS"};

std::optional<std::string> bytes_in(const FileView& files, const fs::path& path) {
  return files.version(path) ? std::optional(files.read(path)) : std::nullopt;
}

bool is_toml(const std::string& bytes) {
  try {
    parse_toml(decode_text(bytes), "");
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

UnsavedWork::Bytes UnsavedWork::on_disk(const fs::path& path) const { return bytes_in(files_.reverted(path), path); }

void UnsavedWork::take(const FileView& edited) {
  UnsavedWork next = *this;
  for (const fs::path& path : changed_between(files_, edited)) {
    if (!bases_.contains(path)) {
      next.bases_[path] = on_disk(path);
    }
    Bytes bytes = bytes_in(edited, path);
    if (bytes == next.bases_[path]) {
      next.files_ = next.files_.reverted(path);
      next.bases_.erase(path);
      next.conflicts_.erase(path);
    } else {
      next.files_ = next.files_.with(path, std::move(bytes));
    }
  }
  *this = std::move(next);
}

void UnsavedWork::reconcile(const fs::path& path) {
  const Bytes theirs = on_disk(path);
  Bytes mine = bytes_in(files_, path);
  if (const Bytes& base = bases_[path]; theirs != base && theirs != mine) {
    const bool is_text = base && mine && theirs && path.extension() == ".toml";
    mine = is_text ? merged_lines(*base, *mine, *theirs) : std::nullopt;
    if (!mine || !is_toml(*mine)) {
      conflicts_.insert(path);
      return;
    }
  }
  if (mine == theirs) {
    files_ = files_.reverted(path);
    bases_.erase(path);
  } else {
    files_ = files_.with(path, std::move(mine));
    bases_[path] = theirs;
  }
}

void UnsavedWork::refresh() {
  files_ = files_.refreshed();
  conflicts_.clear();
  for (const auto& change : FileView::Changes(files_.unsaved())) {
    try {
      reconcile(change.first);
    } catch (const Error&) {
      conflicts_.insert(change.first);
    }
  }
}

void UnsavedWork::overrule_disk(const fs::path& path) {
  if (!conflicts_.contains(path)) {
    throw Error({utf8(path)}, "is in no conflict, so there is nothing to choose");
  }
  bases_[path] = on_disk(path);
  conflicts_.erase(path);
}

void UnsavedWork::save() {
  if (!conflicts_.empty()) {
    throw Error({utf8(*conflicts_.begin())},
                "has also been changed on disk, so nothing is saved; choose which of the two to keep");
  }
  files_ = files_.saved();
  bases_.clear();
}

std::string UnsavedWork::archive(const fs::path& folder) const {
  ByteWriter writer = start_sealed(kUnsavedSeal);
  writer.put_count(bases_.size());
  for (const auto& [path, base] : bases_) {
    writer.put_text(utf8(path.lexically_relative(folder)));
    for (const Bytes& bytes : {base, bytes_in(files_, path)}) {
      writer.put(bytes.has_value());
      writer.put_text(bytes.value_or(""));
    }
  }
  return sealed(std::move(writer));
}

void UnsavedWork::restore(const std::string& bytes, const fs::path& folder) {
  ByteReader reader = unsealed(bytes, kUnsavedSeal);
  const auto next_bytes = [&] {
    const bool exists = reader.get_flag();
    const std::string_view text = reader.get_text();
    return exists ? Bytes(text) : std::nullopt;
  };
  UnsavedWork restored = *this;
  for (std::size_t left = reader.get_count(); left > 0; --left) {
    const fs::path path = (folder / utf8_path(reader.get_text())).lexically_normal();
    restored.bases_[path] = next_bytes();
    restored.files_ = restored.files_.with(path, next_bytes());
  }
  restored.refresh();
  *this = std::move(restored);
}

}  // namespace croft::server
