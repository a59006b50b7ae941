#pragma once

#include <string>
#include <string_view>

namespace benchlint {

// Throws Failure, naming the destination, when not all of it could be written.
void write_all(int descriptor, std::string_view content, std::string_view destination);

// Replaces a file in one step: a crash or a full disk leaves the old content. An existing file keeps its mode and,
// as far as the user may set them, its owner and group. A symbolic link keeps pointing at it. Throws Failure.
void replace_file(const std::string& path, std::string_view content);

// Turns a closed pipe into a write error, and a mapped file that shrank into exit code 2.
void install_signal_handlers();

}  // namespace benchlint
