#pragma once

#include <map>
#include <string>

namespace benchlint {

class Neighbours;

// What is known of a file apart from its tables.
struct FileFacts {
  bool is_named = false;                      // by the user, who then expects results in it
  std::map<std::string, std::string> fields;  // that the config gives its records
  bool is_declared = false;                   // it belongs to a [[dataset]] of the config
  const Neighbours* neighbours = nullptr;     // null for a text that lies in no folder
};

}  // namespace benchlint
