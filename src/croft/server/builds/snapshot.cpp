#include "croft/server/builds/snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/file_lock.hpp"
#include "croft/core/files.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/server/json.hpp"

namespace croft::server {
namespace {

namespace fs = std::filesystem;

bool is_bookkeeping(const std::string& name) {
  return name.starts_with(".croft") || name == ".git" || name == ".svn" || name == ".hg";
}

// Files and links, but not what a link leads to.
void each_source(const Sources& sources, const std::function<void(const fs::directory_entry&)>& see) {
  for (const fs::path& folder : sources.folders) {
    std::error_code problem, gone;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, problem);
         !problem && entry != end(entry); entry.increment(problem)) {
      if (is_bookkeeping(utf8(entry->path().filename())) || std::ranges::count(sources.left_out, entry->path()) > 0) {
        entry.disable_recursion_pending();
      } else if (entry->is_symlink(gone) || entry->is_regular_file(gone)) {
        see(*entry);
      }
    }
  }
}

void link_source(const fs::directory_entry& source, const fs::path& to) {
  create_folder(to.parent_path());
  std::error_code problem;
  if (source.is_symlink(problem)) {
    fs::create_symlink(real_path(source), to, problem);
  } else if (fs::create_hard_link(source, to, problem); problem && problem != std::errc::file_exists) {
    fs::copy_file(source, to, problem);
  }
  // One folder may lie in another, and a file may have gone since it was listed.
  if (problem && problem != std::errc::file_exists && problem != std::errc::no_such_file_or_directory) {
    throw Error(
        {utf8(source.path())},
        fmt::format("cannot be set aside for a build ({}); check its rights, and the free space", problem.message()));
  }
}

}  // namespace

std::uint64_t Sources::stamp() const {
  std::uint64_t sum = 0;
  each_source(*this, [&](const fs::directory_entry& file) {
    std::error_code gone;
    sum += combine(combine(hash_text(utf8(file.path())), file.file_size(gone)),
                   file.last_write_time(gone).time_since_epoch().count());
  });
  return sum;
}

Snapshot::Snapshot(const Sources& sources, fs::path root) : root_(std::move(root)) {
  // Saving takes the same turn, so no edit is half in it.
  const FolderLock turn(sources.folders[0]);
  stamp_ = sources.stamp();
  each_source(sources, [&](const fs::directory_entry& source) { link_source(source, path_of(source)); });
  for (const fs::path& alias : sources.aliases) {
    std::error_code is_there;
    const fs::path link = path_of((fs::absolute(alias, is_there) / "").lexically_normal().parent_path());
    fs::create_directories(link.parent_path(), is_there);
    if (link != path_of(real_path(alias))) {
      fs::create_directory_symlink(path_of(real_path(alias)), link, is_there);
    }
  }
  std::vector<fs::path> allowed = sources.folders;
  allowed.push_back(root_);
  files_ = FileView::confined_to(allowed);
}

Snapshot::~Snapshot() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::vector<Diagnostic> Snapshot::as_in_sources(std::vector<Diagnostic> problems) const {
  const std::string root = utf8(root_);
  for (Diagnostic& problem : problems) {
    problem.where.file = without_part(problem.where.file, root);
    problem.message = without_part(problem.message, root);
  }
  return problems;
}

}  // namespace croft::server
