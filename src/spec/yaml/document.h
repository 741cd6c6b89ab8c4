#pragma once

#include "base/message.h"
#include "spec/yaml/node.h"

#include <optional>

namespace sortie::spec::yaml {

inline constexpr int maxDepth = 64;
inline constexpr qsizetype maxNodes = 100'000;

struct SyntaxError {
    qsizetype position = 0;
    Message message;
};

struct Document {
    /// What the spans refer to: the given text, with spaces for tabs if it was indented with those.
    QString text;
    Node root;
    std::optional<SyntaxError> error; ///< With one, `root` is null.
};

} // namespace sortie::spec::yaml
