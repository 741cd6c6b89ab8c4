#pragma once

#include "spec/yaml/document.h"

namespace sortie::spec::yaml {

/// Reads one YAML document with "\n" line ends, within maxDepth and maxNodes.
Document parse(const QString &text);

} // namespace sortie::spec::yaml
