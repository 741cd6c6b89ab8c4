#include "project/yamleditor.h"

#include "project/speccompleter.h"
#include "project/specdocument.h"
#include "project/yamlhighlighter.h"
#include "spec/completion.h"
#include "widgets/controls.h"

#include <QPainter>
#include <QTextBlock>
#include <QToolTip>

namespace sortie::ui {
namespace {

theme::Color colorOf(const spec::Problem &problem)
{
    return problem.isError() ? theme::Color::Error : theme::Color::Warning;
}

} // namespace

YamlEditor::YamlEditor(SpecDocument *spec, QWidget *parent)
    : QPlainTextEdit(parent), m_spec(spec), m_gutter(new QWidget(this)),
      m_highlighter(new YamlHighlighter(spec->textDocument())), m_completer(new SpecCompleter(this, spec))
{
    setObjectName("specText");
    setAccessibleName(tr("Spec as YAML"));
    setAccessibleDescription(tr("Tab indents. Press Escape to move on to the next control."));
    setDocument(spec->textDocument());
    setFont(theme::font(theme::Text::Code));
    document()->setDefaultFont(font());
    setFrameShape(QFrame::NoFrame);
    setBackgroundRole(QPalette::Base); // For the scroll bar's track.
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    setAcceptDrops(false); // Files dropped here are for the window.
    viewport()->setAcceptDrops(false);
    m_gutter->installEventFilter(this);

    connect(this, &QPlainTextEdit::blockCountChanged, this, &YamlEditor::layOutGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &YamlEditor::updateSelections);
    connect(spec, &SpecDocument::loadedChanged, this, &YamlEditor::markProblems);
    connect(spec, &SpecDocument::editedAt, this, [this](int position) {
        if (!hasFocus())
            showPosition(position);
    });
    layOutGutter();
}

void YamlEditor::showPosition(int position)
{
    QTextCursor cursor(document());
    cursor.setPosition(std::min(position, document()->characterCount() - 1));
    setTextCursor(cursor);
}

void YamlEditor::showProblem(const spec::Problem &problem)
{
    setTextCursor(rangeOf(problem));
    centerCursor();
    setFocus();
}

QTextCursor YamlEditor::rangeOf(const spec::Problem &problem) const
{
    const QTextBlock block = document()->findBlockByNumber(std::min(problem.line, blockCount()) - 1);
    const int end = std::min(problem.column - 1 + std::max(problem.length, 1), block.length() - 1);
    QTextCursor range(block);
    range.setPosition(block.position() + std::max(0, std::min(problem.column - 1, end - 1)));
    range.setPosition(block.position() + end, QTextCursor::KeepAnchor);
    return range;
}

void YamlEditor::markProblems()
{
    m_marks.clear();
    for (const spec::Problem &problem : m_spec->loaded().problems)
        m_marks.append({rangeOf(problem), problem});
    updateSelections();
    m_gutter->update();
}

void YamlEditor::updateSelections()
{
    QTextEdit::ExtraSelection line{textCursor()};
    line.cursor.clearSelection();
    line.format.setBackground(theme::tint(theme::Color::Accent, 0.07));
    line.format.setProperty(QTextFormat::FullWidthSelection, true);
    QList<QTextEdit::ExtraSelection> selections = {line};
    for (const Mark &mark : std::as_const(m_marks)) {
        QTextCharFormat format;
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(theme::color(colorOf(mark.problem)));
        format.setBackground(theme::tint(colorOf(mark.problem)));
        selections.append({mark.range, format});
    }
    setExtraSelections(selections);
}

void YamlEditor::keyPressEvent(QKeyEvent *event)
{
    if (m_completer->takesKey(event))
        return;
    if (event->key() == Qt::Key_Tab && event->modifiers().testFlag(Qt::ControlModifier))
        passFocusOn();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        startNewLine();
    else if (event->key() == Qt::Key_Backtab || (event->key() == Qt::Key_Tab && textCursor().hasSelection()))
        shiftLines(event->key() == Qt::Key_Tab);
    else if (event->key() == Qt::Key_Tab)
        insertPlainText("  ");
    else
        QPlainTextEdit::keyPressEvent(event);
    m_completer->followKey(event);
}

void YamlEditor::passFocusOn()
{
    setTabChangesFocus(true); // Without this, the editor refuses to.
    focusNextChild();
    setTabChangesFocus(false);
}

void YamlEditor::startNewLine()
{
    static const QRegularExpression form(R"(^( *)(- +)?([\w.-]+:(?= |$))?)");
    QTextCursor cursor = textCursor();
    const QString before = cursor.block().text().left(cursor.positionInBlock());
    const auto line = form.match(before);
    const bool hasKey = line.capturedLength(3) > 0;
    QString indent(hasKey ? line.capturedStart(3) : line.capturedLength(1), ' ');
    if (before.trimmed().endsWith(':') || before.endsWith(" |") || before.endsWith(" |-"))
        indent += "  ";
    cursor.insertText('\n' + indent);
    setTextCursor(cursor);
}

void YamlEditor::shiftLines(bool right)
{
    QTextCursor cursor = textCursor();
    const int last = std::max(cursor.selectionStart(), cursor.selectionEnd() - 1);
    const int lastLine = document()->findBlock(last).blockNumber();
    cursor.beginEditBlock();
    for (QTextBlock block = document()->findBlock(cursor.selectionStart());
         block.isValid() && block.blockNumber() <= lastLine; block = block.next()) {
        QTextCursor start(block);
        if (right)
            start.insertText("  ");
        for (int i = 0; !right && i < 2 && block.text().startsWith(' '); ++i)
            start.deleteChar();
    }
    cursor.endEditBlock();
}

void YamlEditor::resizeEvent(QResizeEvent *event)
{
    QPlainTextEdit::resizeEvent(event);
    layOutGutter();
}

void YamlEditor::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        m_highlighter->rehighlight();
        updateSelections();
    }
}

QString YamlEditor::toolTipAt(const QPoint &point) const
{
    const int position = cursorForPosition(point).position();
    for (const Mark &mark : m_marks) {
        if (position >= mark.range.selectionStart() && position <= mark.range.selectionEnd())
            return mark.problem.message;
    }
    const spec::Key *key = spec::keyAt(m_spec->text(), position);
    return key ? key->help : QString();
}

bool YamlEditor::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const QString tip = toolTipAt(help->pos());
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainToolTip(tip), this);
    return true;
}

bool YamlEditor::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == m_gutter && event->type() == QEvent::Paint)
        paintGutter();
    return QPlainTextEdit::eventFilter(watched, event);
}

void YamlEditor::layOutGutter()
{
    const QString widest(std::max<qsizetype>(2, QString::number(blockCount()).size()), '9');
    const int width = fontMetrics().horizontalAdvance(widest) + theme::space::page;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, viewport()->y(), width, viewport()->height());
}

void YamlEditor::paintGutter()
{
    QHash<int, theme::Color> marked;
    for (const Mark &mark : std::as_const(m_marks)) {
        if (mark.problem.isError() || !marked.contains(mark.range.blockNumber()))
            marked.insert(mark.range.blockNumber(), colorOf(mark.problem));
    }
    QPainter painter(m_gutter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > m_gutter->height())
            break;
        const QRectF row(0, top, m_gutter->width() - theme::space::small, fontMetrics().height());
        const QColor color = theme::color(marked.value(block.blockNumber(), theme::Color::Muted));
        painter.setPen(color);
        painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, QString::number(block.blockNumber() + 1));
        if (marked.contains(block.blockNumber())) {
            painter.setBrush(color);
            painter.drawEllipse(QPointF(theme::space::small, row.center().y()), 2.5, 2.5);
        }
    }
}

} // namespace sortie::ui
