#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace croft {

class FileBytes;

/// The files as one version of a world sees them: those on disk, under changes that are not yet saved. Each answer
/// stands once it has been given, so a build never mixes two versions of a file. Copies are cheap, and safe for many
/// threads. Failures throw an Error located at the file.
class FileView {
 public:
  /// For each path, its new bytes, or null if it is deleted.
  using Changes = std::map<std::filesystem::path, std::shared_ptr<const std::string>>;

  FileView();
  /// A view that refuses to read, list or change anything outside those folders, also by way of a link.
  static FileView confined_to(std::span<const std::filesystem::path> folders);
  /// Throws the Error that such a view would.
  void check_allowed(const std::filesystem::path& path) const;

  /// A hash of the file's bytes, or nothing if there is no such file.
  std::optional<std::uint64_t> version(const std::filesystem::path& path) const;
  std::string read(const std::filesystem::path& path) const;
  /// For a file that is too large to hold.
  FileBytes open(const std::filesystem::path& path) const;
  /// As `files_in`, but a folder that is not there is empty.
  std::vector<std::filesystem::path> list(const std::filesystem::path& folder, std::string_view ending) const;

  /// What `decode` makes of the file's bytes. Later views reuse it while the bytes and `purpose` are the same, and
  /// while memory allows. T has a member `bytes()`.
  template <class T>
  std::shared_ptr<const T> decoded(const std::filesystem::path& path, std::string_view purpose,
                                   const std::function<T(const std::string&)>& decode) const {
    return std::static_pointer_cast<const T>(remembered(path, purpose, [&](const std::string& bytes) {
      auto value = std::make_shared<const T>(decode(bytes));
      return Decoded{value, value->bytes()};
    }));
  }

  /// What `make` gives, which may read any files through the view that it is handed. Later views reuse it while `key`
  /// and those files are the same, and while memory allows. T has a member `bytes()`.
  template <class T>
  std::shared_ptr<const T> derived(std::uint64_t key, const std::function<T(const FileView&)>& make) const {
    return std::static_pointer_cast<const T>(remembered(key, [&](const FileView& files) {
      auto value = std::make_shared<const T>(make(files));
      return Decoded{value, value->bytes()};
    }));
  }

  /// The same view, with a file replaced, or with no bytes deleted.
  FileView with(const std::filesystem::path& path, std::optional<std::string> bytes) const;
  /// The same view, with that file as it is on disk.
  FileView reverted(const std::filesystem::path& path) const;
  const Changes& unsaved() const { return *changes_; }
  /// Writes the changes, each file in one step. Returns a view with none. If one of those files is no longer on disk
  /// as it was read, nothing is written.
  FileView saved() const;

  /// The files on disk that have been asked about, whether or not they are there.
  std::vector<std::filesystem::path> asked_about() const;
  /// Those that have been found in listing a folder, whether or not they were then asked about.
  std::vector<std::filesystem::path> listed() const;
  /// Whether a file or a folder that was asked about is no longer so on disk.
  bool is_outdated() const;
  /// A view with the same changes, over what is on disk now.
  FileView refreshed() const;

 private:
  struct Decoded {
    std::shared_ptr<const void> value;
    std::size_t bytes = 0;
  };
  /// A file that is too large to be read whole is refused before it is hashed for that.
  enum class Reading { whole, in_parts };
  struct Disk;
  class Memo;
  struct Derivation;

  std::shared_ptr<const void> remembered(const std::filesystem::path& path, std::string_view purpose,
                                         const std::function<Decoded(const std::string&)>& decode) const;
  std::shared_ptr<const void> remembered(std::uint64_t key, const std::function<Decoded(const FileView&)>& make) const;
  std::optional<std::uint64_t> version(const std::filesystem::path& path, Reading reading) const;
  std::optional<std::uint64_t> find_version(const std::filesystem::path& path, Reading reading) const;

  std::shared_ptr<const Changes> changes_;
  std::shared_ptr<Disk> disk_;
  std::shared_ptr<Memo> memo_;
  /// Null if it is not confined.
  std::shared_ptr<const std::vector<std::filesystem::path>> folders_;
  /// While something is being derived: where what it reads is noted.
  std::shared_ptr<Derivation> deriving_;
};

/// Of the files that either has changed, those that differ between the two.
std::vector<std::filesystem::path> changed_between(const FileView& before, const FileView& after);

}  // namespace croft
