#pragma once

#include "croft/script/script.hpp"

namespace croft::script {

/// For each point, each pair or each sample. The engine spreads the tiles over its threads.
Evaluate prepare_tiled(const Script& script, Setup& setup);
/// For a number of iterations, or once. The results are made at once.
Evaluate prepare_whole(const Script& script, Setup& setup);

inline Evaluate prepare_script(const Script& script, Setup& setup) {
  return is_tiled(*script.declared.form) ? prepare_tiled(script, setup) : prepare_whole(script, setup);
}

}  // namespace croft::script
