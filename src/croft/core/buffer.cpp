#include "croft/core/buffer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace croft {
namespace {

constexpr std::size_t kSmallestBlock = 256;
constexpr std::size_t kLargestSpareBlock = std::size_t{8} << 20;
constexpr std::size_t kSpareBytesPerThread = std::size_t{24} << 20;
constexpr std::align_val_t kBlockAlignment{alignof(BufferBlock)};

// Four sizes to each doubling, so at most a fifth of a block is wasted.
struct SizeClass {
  std::size_t index;
  std::size_t capacity;
};

constexpr SizeClass size_class(std::size_t bytes) {
  const std::size_t last = std::max(bytes, kSmallestBlock) - 1;
  const auto shift = static_cast<std::size_t>(std::bit_width(last)) - 3;
  const std::size_t quarters = last >> shift;
  return {4 * shift + quarters - 4, (quarters + 1) << shift};
}

// Plain data, so that it is still usable while the thread's other objects are destroyed.
struct Spares {
  std::array<BufferBlock*, size_class(kLargestSpareBlock).index + 1> lists;
  std::size_t room;
};
thread_local Spares spares{};

// Opens the thread's spare lists, and empties and closes them when the thread ends.
struct SparesLifetime {
  SparesLifetime() { spares.room = kSpareBytesPerThread; }
  ~SparesLifetime() {
    spares.room = 0;
    for (BufferBlock*& list : spares.lists) {
      while (list != nullptr) {
        ::operator delete(std::exchange(list, list->next_spare), kBlockAlignment);
      }
    }
  }
};

// Faulting in a large raster by small pages takes longer than most nodes take to fill it.
void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr) {
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

BufferBlock* BufferBlock::take(std::size_t bytes) {
  if (bytes <= kLargestSpareBlock) {
    const SizeClass size = size_class(bytes);
    if (BufferBlock* block = spares.lists[size.index]) {
      spares.lists[size.index] = block->next_spare;
      spares.room += size.capacity;
      block->owners.store(1, std::memory_order_relaxed);
      return block;
    }
    bytes = size.capacity;
  }
  thread_local const SparesLifetime lifetime;
  void* memory = ::operator new(sizeof(BufferBlock) + bytes, kBlockAlignment);
  prefer_huge_pages(memory, bytes);
  return new (memory) BufferBlock{1, bytes, nullptr};
}

void BufferBlock::give_back(BufferBlock* block) noexcept {
  if (block->capacity > std::min(kLargestSpareBlock, spares.room)) {
    ::operator delete(block, kBlockAlignment);
    return;
  }
  spares.room -= block->capacity;
  block->next_spare = std::exchange(spares.lists[size_class(block->capacity).index], block);
}

}  // namespace croft
