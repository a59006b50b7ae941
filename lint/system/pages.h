#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace benchlint {

// Zeroed memory that costs nothing until it is touched. Large blocks ask for huge pages, since page faults are
// otherwise a third of a large run.
void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes);

// An array whose elements start as zero bytes, so that threads can fill their parts of it with no pass to clear it.
template <class T>
class PageArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  PageArray() = default;
  explicit PageArray(std::size_t size)
      : data_(static_cast<T*>(allocate_pages(size * sizeof(T)))), size_(size), capacity_(size) {}
  PageArray(PageArray&& other) noexcept { swap(other); }
  PageArray& operator=(PageArray&& other) noexcept {
    swap(other);
    return *this;
  }
  PageArray(const PageArray&) = delete;
  PageArray& operator=(const PageArray&) = delete;
  ~PageArray() { free_pages(data_, capacity_ * sizeof(T)); }

  void resize(std::size_t size) {
    if (size > capacity_) {
      PageArray larger(std::max(size, capacity_ * 2));
      std::copy_n(data_, size_, larger.data_);
      swap(larger);
    } else if (size < size_) {
      std::fill(data_ + size, data_ + size_, T{});
    }
    size_ = size;
  }
  void push_back(const T& value) {
    resize(size_ + 1);
    data_[size_ - 1] = value;
  }

  T& operator[](std::size_t index) { return data_[index]; }
  const T& operator[](std::size_t index) const { return data_[index]; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::span<const T> view() const { return {data_, size_}; }

 private:
  void swap(PageArray& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace benchlint
