#pragma once

#include "spec/problem.h"
#include "spec/yaml/node.h"

#include <QList>

namespace sortie::spec {

/// Collects the problems of one text, and turns positions into lines and columns.
class Report {
public:
    explicit Report(const QString &text);

    void error(yaml::Span where, const Message &message, const QString &fix = {});
    void warning(yaml::Span where, const Message &message, const QString &fix = {});

    [[nodiscard]] const QString &text() const { return m_text; }
    [[nodiscard]] int lineOf(qsizetype position) const;
    [[nodiscard]] bool hasErrors() const { return m_errors > 0; }
    /// Whether the report has all the warnings it will take, so that work on more can be saved.
    [[nodiscard]] bool isFull() const;
    /// In the text's order, with what an alias repeats said once.
    [[nodiscard]] QList<Problem> problems() const;

private:
    void add(Problem::Severity severity, yaml::Span where, const Message &message, const QString &fix);

    QString m_text;
    QList<qsizetype> m_lineStarts;
    QList<Problem> m_problems;
    int m_errors = 0;
    int m_warnings = 0;
};

} // namespace sortie::spec
