#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

namespace croft {

/// The head of a buffer's memory. The values follow it, aligned for any vector instruction.
struct alignas(64) BufferBlock {
  std::atomic<std::uint32_t> owners;
  std::size_t capacity;
  BufferBlock* next_spare;

  /// One of the calling thread's spare blocks if any fits, since a fresh page costs ten times a warm one.
  static BufferBlock* take(std::size_t bytes);
  static void give_back(BufferBlock* block) noexcept;
};

/// An uninitialised array in reused memory. Copies share the values, so fill it before handing it on.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : block_(BufferBlock::take(size * sizeof(T))), size_(size) {}
  Buffer(std::size_t size, T value) : Buffer(size) {
    for (T& element : *this) {
      element = value;
    }
  }
  Buffer(const Buffer& other) noexcept : block_(other.block_), size_(other.size_) {
    if (block_ != nullptr) {
      block_->owners.fetch_add(1, std::memory_order_relaxed);
    }
  }
  Buffer(Buffer&& other) noexcept
      : block_(std::exchange(other.block_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer other) noexcept {
    std::swap(block_, other.block_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Buffer() {
    if (block_ != nullptr && block_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
      BufferBlock::give_back(block_);
    }
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  /// Forgets the values past `size`.
  void shorten(std::size_t size) { size_ = size; }

  /// Null only for a buffer that was never given a size.
  T* data() { return block_ != nullptr ? values() : nullptr; }
  const T* data() const { return block_ != nullptr ? values() : nullptr; }
  T& operator[](std::size_t index) { return values()[index]; }
  const T& operator[](std::size_t index) const { return values()[index]; }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }

 private:
  T* values() const { return reinterpret_cast<T*>(block_ + 1); }

  BufferBlock* block_ = nullptr;
  std::size_t size_ = 0;
};

template <class T>
Buffer<T> buffer_of(std::span<const T> values) {
  Buffer<T> copy(values.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    copy[index] = values[index];
  }
  return copy;
}

}  // namespace croft
