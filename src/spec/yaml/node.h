#pragma once

#include <QJsonValue>
#include <QString>

#include <vector>

namespace sortie::spec::yaml {

/// A stretch of a document's text.
struct Span {
    qsizetype begin = 0;
    qsizetype end = 0;

    [[nodiscard]] qsizetype size() const { return end - begin; }
};

/// A piece of YAML and where it stands, with aliases and merge keys resolved.
struct Node {
    enum class Kind { Scalar, List, Map };
    enum class Style {
        Plain,
        SingleQuoted,
        DoubleQuoted,
        Block, ///< A scalar after | or >, or a collection laid out by indentation.
        Flow,  ///< A collection in brackets.
    };

    Kind kind = Kind::Scalar;
    Style style = Style::Plain;
    /// A scalar's value. For a collection on one line, its source: people write commands and placeholders
    /// that YAML takes for collections.
    QString text;
    std::vector<Node> children;
    Span span;                ///< Without an anchor or tag.
    qsizetype outerBegin = 0; ///< With them.
    bool anchored = false;
    bool alias = false; ///< `span` is that of the *name; the children's spans are at the anchor.

    QString name; ///< Its key, where it is in a map.
    Span nameSpan;
    bool merged = false; ///< It came through "<<", and all its spans are elsewhere.

    [[nodiscard]] bool isScalar() const { return kind == Kind::Scalar; }
    [[nodiscard]] bool isList() const { return kind == Kind::List; }
    [[nodiscard]] bool isMap() const { return kind == Kind::Map; }
    [[nodiscard]] bool isNull() const;
    /// Null, "", [] or {}.
    [[nodiscard]] bool isEmpty() const;
    [[nodiscard]] const Node *find(QStringView key) const;

    /// Unquoted scalars become numbers, truth values and null where they look like them.
    [[nodiscard]] QJsonValue toJson() const;
    static Node fromJson(const QJsonValue &json);
};

} // namespace sortie::spec::yaml
