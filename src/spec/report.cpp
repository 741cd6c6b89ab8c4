#include "spec/report.h"

#include "spec/yaml/lines.h"

#include <algorithm>

namespace sortie::spec {
namespace {
constexpr int mostOfEachSeverity = 200;
}

Report::Report(const QString &text) : m_text(text), m_lineStarts{0}
{
    for (qsizetype end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1))
        m_lineStarts.append(end + 1);
}

void Report::error(yaml::Span where, const Message &message, const QString &fix)
{
    if (++m_errors <= mostOfEachSeverity)
        add(Problem::Severity::Error, where, message, fix);
}

void Report::warning(yaml::Span where, const Message &message, const QString &fix)
{
    if (++m_warnings <= mostOfEachSeverity)
        add(Problem::Severity::Warning, where, message, fix);
}

bool Report::isFull() const
{
    return std::max(m_errors, m_warnings) >= mostOfEachSeverity;
}

int Report::lineOf(qsizetype position) const
{
    return int(std::ranges::upper_bound(m_lineStarts, position) - m_lineStarts.begin());
}

void Report::add(Problem::Severity severity, yaml::Span where, const Message &message, const QString &fix)
{
    const int line = lineOf(where.begin);
    const qsizetype end = std::clamp(where.end, where.begin, yaml::lineEnd(m_text, where.begin));
    m_problems.append({severity, line, int(where.begin - m_lineStarts[line - 1]) + 1, message,
                       int(end - where.begin), fix});
}

QList<Problem> Report::problems() const
{
    const auto identity = [](const Problem &p) { return std::tuple(p.line, p.column, p.message.english()); };
    QList<Problem> sorted = m_problems;
    std::ranges::sort(sorted, {}, identity);
    const auto repeats = std::ranges::unique(sorted, {}, identity);
    sorted.erase(repeats.begin(), repeats.end());
    return sorted;
}

} // namespace sortie::spec
