#include "terminal/terminalview.h"

#include "terminal/keys.h"
#include "terminal/terminalscreen.h"
#include "theme/painting.h"

#include <QClipboard>
#include <QDeadlineTimer>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace sortie::ui {

namespace {

constexpr int sliceMilliseconds = 8;
constexpr int frameMilliseconds = 33;
constexpr Qt::KeyboardModifiers chord = Qt::ControlModifier | Qt::ShiftModifier;

bool belongsToWindow(const QKeyEvent &event)
{
    const int key = event.key();
    const bool isLetter = key >= Qt::Key_A && key <= Qt::Key_Z;
    if (event.modifiers() == chord && isLetter)
        return key != Qt::Key_C && key != Qt::Key_V;
    return event.modifiers().testFlag(Qt::ControlModifier) && (key == Qt::Key_Tab || key == Qt::Key_Backtab);
}

} // namespace

TerminalView::TerminalView(QWidget *parent)
    : CellView(0, parent), m_screen(std::make_unique<TerminalScreen>())
{
    setObjectName("terminal");
    setAccessibleName(tr("Terminal"));
    setAccessibleDescription(tr("Ctrl+Tab leaves the terminal."));
    setAttribute(Qt::WA_InputMethodEnabled);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setMouseTracking(true);
    m_work.setSingleShot(true);
    m_frame.setSingleShot(true);
    connect(&m_work, &QTimer::timeout, this, &TerminalView::interpret);
    connect(&m_frame, &QTimer::timeout, this, [this] {
        if (m_hasUnshownOutput)
            showScreen();
    });
    showScreen();
}

TerminalView::~TerminalView() = default;

int TerminalView::columns() const
{
    return m_screen->columns();
}

int TerminalView::rows() const
{
    return m_screen->rows();
}

qsizetype TerminalView::backlog() const
{
    return qsizetype(m_screen->backlog());
}

void TerminalView::feed(const QByteArray &bytes)
{
    m_screen->enqueue({bytes.data(), std::size_t(bytes.size())});
    if (!m_work.isActive())
        m_work.start(0);
}

void TerminalView::interpret()
{
    m_screen->skipUnseenLines();
    for (const QDeadlineTimer slice(sliceMilliseconds); backlog() > 0 && !slice.hasExpired();)
        m_screen->interpretSome();
    if (backlog() > 0)
        m_work.start(0);
    // An echoed key shows at once; a flood, once a frame.
    m_hasUnshownOutput = true;
    if (!m_frame.isActive())
        showScreen();
    sendReply();
}

void TerminalView::showScreen()
{
    m_hasUnshownOutput = false;
    m_frame.start(frameMilliseconds);
    setLines(m_screen->firstLine(), m_screen->topOfScreen() + rows());
    viewport()->setCursor(m_screen->modes().reportsMouse ? Qt::ArrowCursor : Qt::IBeamCursor);
    if (const QString title = QString::fromStdString(m_screen->modes().title);
        std::exchange(m_title, title) != title)
        emit titleChanged(title);
}

void TerminalView::sendReply()
{
    if (const QByteArray reply = m_screen->takeReply(); !reply.isEmpty())
        emit input(reply);
}

void TerminalView::sendTyped(const QByteArray &bytes)
{
    const QByteArray all = m_screen->takeReply() + bytes;
    if (all.isEmpty())
        return;
    select({});
    scrollToEnd();
    emit input(all);
}

const CellLine &TerminalView::lineAt(qint64 number) const
{
    return m_screen->line(number);
}

void TerminalView::highlightLine(QPainter &painter, qint64 number)
{
    const CellPosition cursor = m_screen->cursor();
    if (number != cursor.line || !m_screen->modes().showsCursor)
        return;
    QRectF box = rectOf(cursor);
    QColor color = theme::color(theme::Color::Accent);
    if (!hasFocus())
        return theme::drawBox(&painter, box, Qt::transparent, color, 0);
    if (m_screen->modes().cursorShape == VTERM_PROP_CURSORSHAPE_BAR_LEFT)
        box.setWidth(2);
    else if (m_screen->modes().cursorShape == VTERM_PROP_CURSORSHAPE_UNDERLINE)
        box.setTop(box.bottom() - 2);
    else
        color.setAlphaF(0.55F);
    painter.fillRect(box, color);
}

QString TerminalView::selectedText() const
{
    const CellRange range = selection();
    QString text;
    for (qint64 number = std::max(range.begin.line, m_screen->firstLine()); number <= range.end.line;
         ++number) {
        text += range.textIn(number, lineAt(number));
        if (number < range.end.line && m_screen->wraps(number))
            text.chop(1);
    }
    return text;
}

void TerminalView::copy()
{
    if (!selection().isEmpty())
        QGuiApplication::clipboard()->setText(selectedText());
}

void TerminalView::selectionMade()
{
    if (QGuiApplication::clipboard()->supportsSelection())
        QGuiApplication::clipboard()->setText(selectedText(), QClipboard::Selection);
}

void TerminalView::paste(const QString &text)
{
    QString typed = QString(text).replace("\r\n", "\r").replace('\n', '\r');
    typed.removeIf([](QChar c) { return c.category() == QChar::Other_Control && c != '\r' && c != '\t'; });
    if (typed.isEmpty())
        return;
    vterm_keyboard_start_paste(m_screen->handle());
    const QByteArray opened = m_screen->takeReply() + typed.toUtf8();
    vterm_keyboard_end_paste(m_screen->handle());
    sendTyped(opened + m_screen->takeReply());
}

void TerminalView::fillMenu(QMenu &menu)
{
    CellView::fillMenu(menu);
    menu.actions().first()->setShortcut(chord | Qt::Key_C);
    QAction *action =
        menu.addAction(tr("Paste"), this, [this] { paste(QGuiApplication::clipboard()->text()); });
    action->setShortcut(chord | Qt::Key_V);
    menu.insertAction(menu.actions().at(1), action);
}

bool TerminalView::event(QEvent *event)
{
    const QEvent::Type type = event->type();
    // Taken here, before Qt can make a shortcut of Ctrl+C or a change of focus of Tab.
    if (type == QEvent::ShortcutOverride || type == QEvent::KeyPress) {
        auto *key = static_cast<QKeyEvent *>(event);
        key->setAccepted(!belongsToWindow(*key));
        if (type == QEvent::KeyPress && key->isAccepted())
            keyPressEvent(key);
        else if (type == QEvent::KeyPress && (key->key() == Qt::Key_Tab || key->key() == Qt::Key_Backtab))
            key->setAccepted(focusNextPrevChild(key->key() == Qt::Key_Tab));
        return true;
    }
    if (type == QEvent::FocusIn || type == QEvent::FocusOut) {
        VTermState *state = vterm_obtain_state(m_screen->handle());
        type == QEvent::FocusIn ? vterm_state_focus_in(state) : vterm_state_focus_out(state);
        sendReply();
        viewport()->update();
    }
    return CellView::event(event);
}

void TerminalView::resizeEvent(QResizeEvent * /*event*/)
{
    const bool changes = visibleColumns() != columns() || visibleRows() != rows();
    if (changes)
        m_screen->resize(visibleColumns(), visibleRows());
    showScreen();
    if (changes)
        emit resized(columns(), rows());
}

bool TerminalView::runOwnKey(const QKeyEvent &event)
{
    const QKeyCombination keys = event.keyCombination();
    if (keys == (chord | Qt::Key_C) || keys == (Qt::ControlModifier | Qt::Key_Insert))
        copy();
    else if (keys == (chord | Qt::Key_V) || keys == (Qt::ShiftModifier | Qt::Key_Insert))
        paste(QGuiApplication::clipboard()->text());
    else if (keys == (Qt::ShiftModifier | Qt::Key_PageUp))
        scrollToLine(topLine() - rows() + 1);
    else if (keys == (Qt::ShiftModifier | Qt::Key_PageDown))
        scrollToLine(topLine() + rows() - 1);
    else
        return false;
    return true;
}

void TerminalView::keyPressEvent(QKeyEvent *event)
{
    if (!runOwnKey(*event))
        sendTyped(translateKey(*event, m_screen->handle()));
}

void TerminalView::inputMethodEvent(QInputMethodEvent *event)
{
    sendTyped(event->commitString().toUtf8());
}

QVariant TerminalView::inputMethodQuery(Qt::InputMethodQuery query) const
{
    return query == Qt::ImCursorRectangle ? rectOf(m_screen->cursor()) : CellView::inputMethodQuery(query);
}

/// Shift keeps the mouse for selecting, as in other terminals.
bool TerminalView::programWantsMouse(Qt::KeyboardModifiers modifiers) const
{
    return m_screen->modes().reportsMouse && !modifiers.testFlag(Qt::ShiftModifier);
}

bool TerminalView::reportMouse(const QSinglePointEvent &event)
{
    if (!programWantsMouse(event.modifiers()))
        return false;
    const CellPosition cell = cellAt(event.position());
    const VTermModifier modifiers = modifiersOf(event.modifiers());
    vterm_mouse_move(m_screen->handle(),
                     int(std::clamp<qint64>(cell.line - m_screen->topOfScreen(), 0, rows() - 1)),
                     std::min(cell.column, columns() - 1), modifiers);
    const int button =
        int(QList{Qt::LeftButton, Qt::MiddleButton, Qt::RightButton}.indexOf(event.button())) + 1;
    if (button > 0)
        vterm_mouse_button(m_screen->handle(), button, event.type() != QEvent::MouseButtonRelease, modifiers);
    sendReply();
    return true;
}

void TerminalView::wheelEvent(QWheelEvent *event)
{
    const bool isReported = reportMouse(*event);
    if (!isReported && !m_screen->modes().isAlternate)
        return CellView::wheelEvent(event);
    // A pager that has not asked for the mouse still scrolls with the arrow keys.
    const int steps = takeWheelSteps(*event, isReported ? 1 : 3);
    for (int i = 0; i < std::abs(steps); ++i) {
        if (isReported)
            vterm_mouse_button(m_screen->handle(), steps > 0 ? 4 : 5, true, modifiersOf(event->modifiers()));
        else
            vterm_keyboard_key(m_screen->handle(), steps > 0 ? VTERM_KEY_UP : VTERM_KEY_DOWN, VTERM_MOD_NONE);
    }
    sendReply();
}

void TerminalView::mousePressEvent(QMouseEvent *event)
{
    if (reportMouse(*event))
        return;
    if (event->button() == Qt::MiddleButton)
        paste(QGuiApplication::clipboard()->text(QClipboard::Selection));
    CellView::mousePressEvent(event);
}

void TerminalView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (!reportMouse(*event))
        CellView::mouseDoubleClickEvent(event);
}

void TerminalView::mouseMoveEvent(QMouseEvent *event)
{
    reportMouse(*event);
    CellView::mouseMoveEvent(event);
}

void TerminalView::mouseReleaseEvent(QMouseEvent *event)
{
    reportMouse(*event);
    CellView::mouseReleaseEvent(event);
}

void TerminalView::contextMenuEvent(QContextMenuEvent *event)
{
    if (!programWantsMouse(event->modifiers()))
        CellView::contextMenuEvent(event);
}

} // namespace sortie::ui
