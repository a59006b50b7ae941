#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <vector>

namespace benchlint {

// 0 means one thread for each core.
void set_thread_count(unsigned count);

// Runs task(0) to task(count - 1), in any order, and rethrows the exception of the first task that threw.
// Inside another parallel_for it runs on the calling thread.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

// A stretch of rows. Their size never depends on the thread count, so neither does any result.
struct Batch {
  static constexpr std::size_t size = 4096;
  static std::size_t count(std::size_t rows) { return (rows + size - 1) / size; }

  std::size_t index;
  std::size_t begin;
  std::size_t end;
};

template <class Task>
void for_each_batch(std::size_t rows, const Task& task) {
  parallel_for(Batch::count(rows), [&](std::size_t index) {
    task(Batch{index, index * Batch::size, std::min(rows, (index + 1) * Batch::size)});
  });
}

// Calls task(index, found) for each index below count, and returns what the calls appended, in the order of index.
template <class T, class Task>
std::vector<T> collect_in_parallel(std::size_t count, const Task& task) {
  std::vector<std::vector<T>> parts(Batch::count(count));
  for_each_batch(count, [&](Batch batch) {
    for (std::size_t index = batch.begin; index < batch.end; ++index) task(index, parts[batch.index]);
  });
  std::size_t total = 0;
  for (const std::vector<T>& part : parts) total += part.size();
  std::vector<T> all;
  all.reserve(total);
  for (std::vector<T>& part : parts) {
    std::move(part.begin(), part.end(), std::back_inserter(all));
    part = std::vector<T>();
  }
  return all;
}

}  // namespace benchlint
