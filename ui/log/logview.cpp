#include "log/logview.h"

#include "log/logdocument.h"
#include "log/logtext.h"
#include "support/localised.h"
#include "theme/icons.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/emptystate.h"

#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QStackedWidget>
#include <QToolButton>

namespace sortie::ui {

LogView::LogView(QWidget *parent)
    : QWidget(parent), m_text(new LogText), m_search(new QLineEdit),
      m_previous(makeIconButton("chevron-up", tr("Previous match"), "logPrevious")),
      m_next(makeIconButton("chevron-down", tr("Next match"), "logNext")),
      m_matches(makeLabel({}, theme::Text::Muted)), m_status(makeLabel({}, theme::Text::Muted)),
      m_follow(makeIconButton("to-end", tr("Go to the end, and follow it"), "logFollow")),
      m_toolbar(makeToolbar()), m_banner(new Banner), m_empty(new EmptyState("console", {}, {})),
      m_stack(new QStackedWidget)
{
    setObjectName("logView");
    m_empty->setObjectName("logEmpty");
    m_stack->addWidget(m_empty);
    m_stack->addWidget(Card::around(m_text));
    setVBox(this, {m_toolbar, m_banner, {m_stack, 1}}, theme::space::small);

    const auto addShortcut = [this](const QList<QKeySequence> &keys, auto slot) {
        auto *action = new QAction(this);
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        connect(action, &QAction::triggered, this, slot);
        addAction(action);
    };
    addShortcut({QKeySequence::Find}, &LogView::focusSearch);
    addShortcut({QKeySequence::FindNext}, [this] { stepMatch(1); });
    addShortcut({QKeySequence::FindPrevious, Qt::SHIFT | Qt::Key_Return}, [this] { stepMatch(-1); });

    connect(m_text, &LogText::changed, this, [this] {
        if (m_text->currentMatch() < 0 || m_text->currentMatch() >= std::ssize(m_text->document().matches()))
            stepMatch(0);
        showState();
        emit updated();
    });
    connect(m_text, &LogText::scrolled, this, [this] { m_follow->setEnabled(!m_text->isFollowing()); });
    connect(m_text, &LogText::copiedInPart, this, [this] {
        m_banner->showMessage(
            Banner::Severity::Warning,
            tr("Only the first 32 million characters were copied. The whole log is in %1.").arg(m_path));
    });
    showState();
}

QWidget *LogView::makeToolbar()
{
    m_search->setObjectName("logSearch");
    m_search->setPlaceholderText(tr("Search the log"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->addAction(theme::icon("search", theme::Color::Muted), QLineEdit::LeadingPosition);
    m_search->setClearButtonEnabled(true);
    m_search->setMaximumWidth(220);
    m_matches->setObjectName("logMatches");
    m_status->setObjectName("logStatus");
    connect(m_search, &QLineEdit::textChanged, this, &LogView::startSearch);
    connect(m_search, &QLineEdit::returnPressed, this, [this] { stepMatch(1); });
    connect(m_previous, &QToolButton::clicked, this, [this] { stepMatch(-1); });
    connect(m_next, &QToolButton::clicked, this, [this] { stepMatch(1); });
    connect(m_follow, &QToolButton::clicked, m_text, &LogText::scrollToEnd);

    return makeWidget(
        makeHBox({{m_search, 2}, m_previous, m_next, m_matches, Stretch{1}, m_status, m_follow}));
}

void LogView::setFile(const QString &path)
{
    if (std::exchange(m_path, path) == path)
        return;
    m_text->setFile(path);
    m_banner->hide();
    startSearch();
}

void LogView::setEmptyText(const QString &title, const QString &explanation)
{
    m_emptyTitle = title;
    m_emptyExplanation = explanation;
    showState();
}

QString LogView::visibleText() const
{
    return m_text->visibleText();
}

qint64 LogView::lineCount() const
{
    return m_text->document().lineCount();
}

bool LogView::isLoading() const
{
    return m_text->document().shareRead() < 1;
}

void LogView::refresh()
{
    m_text->document().refresh();
}

void LogView::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void LogView::startSearch()
{
    m_text->showMatch(-1);
    m_text->document().search(m_search->text());
    showState();
}

void LogView::stepMatch(int direction)
{
    const qsizetype count = std::ssize(m_text->document().matches());
    const qsizetype current =
        std::clamp<qsizetype>(m_text->currentMatch(), 0, std::max<qsizetype>(count - 1, 0));
    m_text->showMatch(count == 0 ? -1 : (current + direction + count) % count);
    m_matches->setText(matchSummary());
}

QString LogView::matchSummary() const
{
    const LogDocument &document = m_text->document();
    const std::size_t count = document.matches().size();
    if (m_search->text().isEmpty())
        return {};
    if (count == 0)
        return document.isSearching() ? tr("Searching…") : tr("No matches");
    const bool hasMore = document.isSearching() || count >= LogDocument::maxMatches;
    return (hasMore ? tr("%L1 of %L2+") : tr("%L1 of %L2")).arg(m_text->currentMatch() + 1).arg(count);
}

void LogView::showState()
{
    const LogDocument &document = m_text->document();
    const qint64 lines = document.lineCount();
    m_toolbar->setVisible(lines > 0);
    m_stack->setCurrentIndex(lines > 0 ? 1 : 0);
    m_previous->setVisible(!m_search->text().isEmpty());
    m_next->setVisible(!m_search->text().isEmpty());
    m_matches->setText(matchSummary());
    m_status->setText(isLoading() ? tr("Reading… %1%").arg(int(100 * document.shareRead()))
                                  : tr("%Ln line(s)", nullptr, int(lines)));
    if (document.error())
        m_empty->setText(tr("The log cannot be read"), localised(*document.error()));
    else if (isLoading())
        m_empty->setText(tr("Loading the log…"), {});
    else if (!m_emptyTitle.isEmpty())
        m_empty->setText(m_emptyTitle, m_emptyExplanation);
    else
        m_empty->setText(tr("No output yet"), tr("What the job prints appears here as it is written."));
}

} // namespace sortie::ui
