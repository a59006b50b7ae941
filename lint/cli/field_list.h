#pragma once

#include <string>

namespace benchlint {

// docs/fields.md: each built-in schema, with the fields that it adds to the one that it extends.
std::string built_in_fields_as_markdown();

}  // namespace benchlint
