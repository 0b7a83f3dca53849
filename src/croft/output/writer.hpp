#pragma once

#include "croft/core/parallel.hpp"
#include "croft/engine/chunk.hpp"

namespace croft {

/// Turns a build's chunks into files. Nothing on disk changes before `publish`.
class Writer {
 public:
  virtual ~Writer() = default;

  /// Called on many threads at once. What it returns is called for one chunk at a time, in the same order whatever the
  /// threads, and must not refer to the chunk.
  virtual InOrder encode(const Chunk& chunk) = 0;
  /// Does all the writing that is left, and so all that a full disk could stop.
  virtual void finish() = 0;
  /// Puts the files in place of the previous ones.
  virtual void publish() = 0;
};

}  // namespace croft
