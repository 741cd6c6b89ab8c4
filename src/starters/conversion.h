#pragma once

#include "spec/scalars.h"
#include "spec/yaml/node.h"

#include <QSet>

namespace sortie::starters {

using spec::yaml::Node;

/// A spec in the making, and an account of the file that it is made from: whatever no importer takes from
/// that file is reported, so nothing is dropped in silence.
class Conversion {
public:
    Conversion();

    /// The map's entry, whatever its case and punctuation, marked as carried over; a null node without one.
    const Node &take(const Node &map, const QString &key);
    const Node &take(const Node &node);
    /// The same, for an entry whose own entries must each be taken in turn.
    const Node &open(const Node &map, const QString &key);
    const Node &open(const Node &node);
    /// A scalar's text; empty for null and for a placeholder such as <project id>.
    QString takeText(const Node &map, const QString &key);
    /// 0 where it is missing, and with a note where it is no number.
    double takeNumber(const Node &map, const QString &key, spec::Unit unit = spec::Unit::None);
    bool takeFlag(const Node &map, const QString &key);
    [[nodiscard]] bool isTaken(const Node &node) const
    {
        return m_taken.contains(&node) || m_opened.contains(&node);
    }

    /// Sets a key of the spec, such as "resources.vcpus". "", 0 and false are left out.
    void set(const QString &path, const QJsonValue &value);
    void setNode(const QString &path, Node value);
    /// Sets kubernetes.pod, without the variables in it that look like credentials.
    void setPod(Node pod);
    /// Adds to a list of words, once.
    void addWord(const QString &path, const QString &word);
    void addCommand(const QString &step, const QString &command);
    /// Into `env`, or by name alone into `secrets` where it looks like a credential.
    void addVariable(const QString &name, const QString &value);
    [[nodiscard]] bool hasVariable(const QString &name) const { return m_listed.contains(name); }
    /// `destination` is made relative, since inputs land in the workspace.
    void addInput(const QString &source, const QString &destination, bool extract = false);
    void addOutput(const QString &pattern);
    [[nodiscard]] bool has(const QString &path) const;

    void note(const QString &sentence);
    /// Notes each entry below `root` that was not taken.
    void noteLeftovers(const Node &root, const QString &path = {});

    [[nodiscard]] QString yaml() const;
    [[nodiscard]] QStringList notes() const;

private:
    Node &at(const QString &path, Node::Kind kind);
    void removeCredentials(Node &node);

    Node m_spec;
    QSet<const Node *> m_taken;
    QSet<const Node *> m_opened;
    QSet<QString> m_listed; ///< Variables, and the words of lists.
    QStringList m_notes;
};

/// A map or a list that is laid out by indentation.
Node block(Node::Kind kind, const QString &name, std::vector<Node> children);
/// Like Conversion::take(), but only looks.
const Node &entry(const Node &map, const QString &key);
/// A list's items; any other value but null as the only one.
std::vector<const Node *> itemsOf(const Node &node);
/// Empty for null and for collections.
QString textOf(const Node &node);
/// The path without the "/", "~/" or "./" before it, and with no "..".
QString workspacePath(const QString &path);

} // namespace sortie::starters
