#pragma once

#include <functional>
#include <memory>

#include "croft/engine/evaluator.hpp"

namespace croft {

/// Does a step's work over a whole area, unless a cache holds its result.
///
/// Such work reads its inputs wherever it likes, so what it depends on is known only afterwards. Under `recipe`, which
/// covers all but tiled inputs, the caches note where it read. Its result is kept under the keys of those reads.
std::shared_ptr<const WholeResult> cached_whole(Evaluator& evaluator, const Step& step, const Signature& recipe,
                                                const std::function<std::vector<Data>(Reader&)>& work);

}  // namespace croft
