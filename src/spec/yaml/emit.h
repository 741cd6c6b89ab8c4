#pragma once

#include "spec/yaml/node.h"

namespace sortie::spec::yaml {

/// A value in two parts, so that a comment on its first line can stay between them.
struct Emitted {
    QString head; ///< Goes after "key: " or "- ".
    QString body; ///< Further lines, each after a "\n".
};

struct Layout {
    qsizetype column = 0; ///< Of the key or dash that owns the value.
    qsizetype step = 2;   ///< The file's indentation.
    bool afterDash = false;
    bool oneLine = false;
};

/// A node's style is followed where it can hold the text.
Emitted emitValue(const Node &node, const Layout &layout);
/// The same with its "key:" or "-" before it.
QString emitEntry(const Node &node, const Layout &layout);
/// As it stands inside [ ] or { }.
QString emitFlow(const Node &node);
QString emitKey(const QString &name);

} // namespace sortie::spec::yaml
