#pragma once

#include <QSyntaxHighlighter>

namespace sortie::ui {

/// Colours YAML line by line, so that half-typed text keeps its colours.
class YamlHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &text) override;

private:
    /// Returns whether the value opens a block of text.
    bool highlightValue(const QString &text, qsizetype from);
};

} // namespace sortie::ui
