#pragma once

#include <sys/types.h>

#include <optional>

#include "run/run.h"

namespace benchlint::lsp {

// Speaks the Language Server Protocol on two descriptors, until the editor ends it or goes. `request` says how to
// check; with no `today`, each run takes the date anew. `editor` is its process, or 0.
// False unless the editor asked it to shut down first.
bool serve_editor(int input, int output, const Request& request, std::optional<Date> today, pid_t editor);

}  // namespace benchlint::lsp
