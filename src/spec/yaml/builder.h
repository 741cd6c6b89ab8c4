#pragma once

#include "spec/yaml/document.h"

namespace sortie::spec::yaml {

/// parse() without the allowances for how people indent.
Document buildDocument(const QString &text);

} // namespace sortie::spec::yaml
