#pragma once

#include "base/result.h"
#include "spec/yaml/document.h"

/// Changes to a document that rewrite only the text of the node concerned, and return the new text. Each
/// reads its result back, and fails unless it means exactly the intended change.
namespace sortie::spec::yaml {

/// The nodes from the root down to `node`, which must be part of the document.
std::vector<const Node *> ancestry(const Document &document, const Node &node);

Result<QString> replaceNode(const Document &document, const Node &old, const Node &fresh);
/// `collection` must have children. In a map, `child.name` is the key.
Result<QString> insertChild(const Document &document, const Node &collection, std::size_t index,
                            const Node &child);
/// Moves a map's value, a list laid out by indentation, under a new key, with the comments in it.
Result<QString> nestList(const Document &document, const Node &list, const QString &name);
Result<QString> eraseNode(const Document &document, const Node &old);
Result<QString> renameNode(const Document &document, const Node &node, const QString &name);

} // namespace sortie::spec::yaml
