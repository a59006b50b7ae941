// Stands in for libFuzzer, with any compiler: gives the target each file that the command line names.
#include <fstream>
#include <iterator>
#include <span>
#include <vector>

#include "target.h"

int main(int argc, char** argv) {
  benchlint::fuzz::require(argc > 1, "there are inputs to replay");
  for (const char* path : std::span(argv + 1, argv + argc)) {
    std::fprintf(stderr, "%s\n", path);
    std::ifstream file(path, std::ios::binary);
    benchlint::fuzz::require(file.is_open(), "the input can be read");
    const std::vector<std::uint8_t> input(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(input.data(), input.size());
  }
}
