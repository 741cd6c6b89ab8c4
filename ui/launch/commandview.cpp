#include "launch/commandview.h"

#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"

#include <QAbstractTextDocumentLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

namespace sortie::ui {

CommandView::CommandView()
    : m_title(makeLabel({}, theme::Text::Strong)), m_text(makeCodeEditor("launchCommand", tr("Command")))
{
    m_text->setReadOnly(true);
    // Its cursor is what shows that it has the focus.
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setTabChangesFocus(true);
    setVBox(this, {m_title, Card::around(m_text)});
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(m_text->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &CommandView::fitHeight);
    // A line that comes to wrap shows only there.
    connect(m_text->verticalScrollBar(), &QScrollBar::rangeChanged, this, &CommandView::fitHeight,
            Qt::QueuedConnection);
    fitHeight();
}

void CommandView::showCommands(const QString &commands, bool isFirstTrial)
{
    m_title->setText(isFirstTrial ? tr("Command of the first trial") : tr("Command"));
    if (commands == m_text->toPlainText())
        return;
    // At first it shows the run step, which a long setup would push out of sight.
    const bool isFirst = m_text->document()->isEmpty();
    const int scrolled = m_text->verticalScrollBar()->value();
    m_text->setPlainText(commands);
    fitHeight();
    const qsizetype run = std::max<qsizetype>(0, commands.indexOf("\n# run") + 1);
    m_text->verticalScrollBar()->setValue(isFirst ? m_text->document()->findBlock(int(run)).firstLineNumber()
                                                  : scrolled);
}

void CommandView::fitHeight()
{
    constexpr int mostLines = 5;
    int lines = 0;
    for (QTextBlock block = m_text->document()->begin(); block.isValid() && lines < mostLines;
         block = block.next())
        lines += std::max(1, block.layout()->lineCount());
    lines = std::min(lines, mostLines);
    m_text->setFixedHeight(lines * (m_text->fontMetrics().lineSpacing() + 1) +
                           2 * int(m_text->document()->documentMargin()) + 2);
}

} // namespace sortie::ui
