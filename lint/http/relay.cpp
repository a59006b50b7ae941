#include "relay.h"

#include <iostream>
#include <utility>

namespace benchlint::http {

Answer Relay::ask(std::string_view method, std::string_view route, std::string_view body) {
  const std::lock_guard turn(turn_);
  std::cout << method << ' ' << body.size() << " /" << route << '\n' << body << std::flush;
  std::unique_lock lock(mutex_);
  answered_.wait(lock, [&] { return answer_.has_value(); });
  return std::exchange(answer_, std::nullopt).value_or(Answer{});
}

void Relay::listen() {
  Answer answer;
  for (std::size_t size = 0; std::cin >> answer.status >> answer.type >> size;) {
    answer.body.resize(size);
    if (!std::cin.ignore().read(answer.body.data(), static_cast<std::streamsize>(size))) return;
    const std::lock_guard lock(mutex_);
    answer_ = std::exchange(answer, {});
    answered_.notify_one();
  }
}

}  // namespace benchlint::http
