// Parses each file of a folder with gumbo and does nothing else: the yardstick of snapshots.py.
#include <gumbo.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "usage: gumbo_alone FOLDER\n";
    return 2;
  }
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  std::string page;
  for (const auto& entry : std::filesystem::directory_iterator(arguments[1])) {
    page.resize(entry.file_size());
    std::ifstream(entry.path(), std::ios::binary).read(page.data(), static_cast<std::streamsize>(page.size()));
    gumbo_destroy_output(&options, gumbo_parse_with_options(&options, page.data(), page.size()));
  }
  return 0;
}
