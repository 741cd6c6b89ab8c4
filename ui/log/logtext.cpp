#include "log/logtext.h"

#include "log/logdocument.h"
#include "theme/painting.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QScrollBar>

namespace sortie::ui {

LogText::LogText(QWidget *parent) : CellView(3, parent)
{
    setObjectName("logText");
    setAccessibleName(tr("Log"));
    connect(this, &CellView::scrolled, this, &LogText::requestLines);
    setFile({});
}

LogText::~LogText() = default;

void LogText::setFile(const QString &path)
{
    m_document = std::make_unique<LogDocument>(path);
    connect(m_document.get(), &LogDocument::changed, this, [this] {
        setLines(0, m_document->lineCount());
        emit changed();
    });
    connect(m_document.get(), &LogDocument::textFetched, this, [this](const QString &text, bool isWhole) {
        QGuiApplication::clipboard()->setText(text);
        if (!isWhole)
            emit copiedInPart();
    });
    m_currentMatch = -1;
    m_widestSeen = 0;
    select({});
    setLines(0, 0);
}

void LogText::requestLines()
{
    m_document->show(topLine(), visibleRows(), isFollowing());
    // The range only grows, or the bar would come and go with each long line that passes.
    for (qint64 number = topLine(); number < topLine() + visibleRows(); ++number)
        m_widestSeen = std::max(m_widestSeen, int(lineAt(number).size()));
    horizontalScrollBar()->setRange(0, std::max(0, m_widestSeen - visibleColumns()));
    horizontalScrollBar()->setPageStep(visibleColumns());
    horizontalScrollBar()->setSingleStep(4);
}

void LogText::copy()
{
    if (!selection().isEmpty())
        m_document->fetchText(selection());
}

void LogText::showMatch(qsizetype index)
{
    m_currentMatch = index;
    viewport()->update();
    if (index < 0)
        return;
    const auto [begin, end] = m_document->matches().at(index);
    m_widestSeen = std::max(m_widestSeen, end.column + 8);
    const bool isInSight = begin.line >= topLine() && begin.line < topLine() + visibleRows();
    scrollToLine(isInSight ? topLine() : begin.line - visibleRows() / 2);
    horizontalScrollBar()->setValue(end.column <= visibleColumns() ? 0 : begin.column - visibleColumns() / 2);
}

const CellLine &LogText::lineAt(qint64 number) const
{
    return m_document->line(number);
}

void LogText::highlightLine(QPainter &painter, qint64 number)
{
    const std::vector<CellRange> &matches = m_document->matches();
    const auto lineOf = [](const CellRange &match) { return match.begin.line; };
    for (const CellRange &match : std::ranges::equal_range(matches, number, {}, lineOf)) {
        const bool isCurrent = &match - matches.data() == m_currentMatch;
        theme::drawBox(&painter,
                       rectOf(match.begin, match.end.column - match.begin.column).adjusted(-1, 0, 1, 0),
                       theme::tint(theme::Color::Warning, isCurrent ? 0.36 : 0.2),
                       isCurrent ? theme::color(theme::Color::Warning) : Qt::transparent, 3);
    }
}

void LogText::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy))
        copy();
    else if (event->matches(QKeySequence::SelectAll))
        selectAll();
    else if (event->key() == Qt::Key_Home)
        scrollToLine(0);
    else if (event->key() == Qt::Key_End)
        scrollToEnd();
    else
        CellView::keyPressEvent(event);
}

} // namespace sortie::ui
