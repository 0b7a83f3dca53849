#pragma once

#include <map>
#include <mutex>

#include "croft/data/model.hpp"
#include "croft/server/frame.hpp"

namespace croft::server {

/// The textures that messages have named, for pages to fetch. Safe for many threads.
class Images {
 public:
  /// Its id, which is from its bytes.
  std::string add(const std::shared_ptr<const Texture>& texture);
  /// Null if there is none such.
  std::shared_ptr<const Texture> find(const std::string& id) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Texture>> by_id_;
};

Json texture_json(const TextureUse& use, Images& images);
/// A list with a `Shape` for each part.
Json shapes_json(const Model& model, Arrays& arrays, Images& images);

}  // namespace croft::server
