#pragma once

#include "cells/cell.h"
#include "terminal/escapefilter.h"

#include <vterm.h>

#include <deque>
#include <memory>

namespace sortie::ui {

/// A libvterm screen with scrollback. It knows nothing of painting, or of where its bytes come from. Lines
/// keep their numbers as they scroll off the top.
class TerminalScreen {
public:
    static constexpr std::size_t scrollbackLines = 10'000;

    TerminalScreen();
    Q_DISABLE_COPY_MOVE(TerminalScreen)
    ~TerminalScreen() = default;

    /// Queues a program's output. What is waiting stays bounded, however fast it comes.
    void enqueue(std::string_view bytes);
    /// Drops plain lines that the queue itself would push out of the scrollback.
    void skipUnseenLines();
    /// Interprets a few kilobytes of the queue.
    void interpretSome();
    [[nodiscard]] std::size_t backlog() const { return m_queue.size() - m_queueStart; }
    /// What is to be sent to the program: keys, mouse reports and answers to its questions.
    QByteArray takeReply() { return std::exchange(m_reply, {}); }

    void resize(int columns, int rows);
    [[nodiscard]] int columns() const { return m_columns; }
    [[nodiscard]] int rows() const { return m_rows; }

    [[nodiscard]] qint64 firstLine() const;
    [[nodiscard]] qint64 topOfScreen() const { return m_topOfScreen; }
    /// Valid until the next call.
    [[nodiscard]] const CellLine &line(qint64 number) const;
    /// Whether the line's text seems to go on in the next.
    [[nodiscard]] bool wraps(qint64 number) const;
    [[nodiscard]] CellPosition cursor() const;

    struct Modes {
        bool showsCursor = true;
        int cursorShape = VTERM_PROP_CURSORSHAPE_BLOCK;
        bool isAlternate = false; ///< A full-screen program is running, which has no scrollback.
        bool reportsMouse = false;
        std::string title;
    };
    [[nodiscard]] const Modes &modes() const { return m_modes; }

    /// For vterm_keyboard_* and vterm_mouse_*.
    [[nodiscard]] VTerm *handle() const { return m_terminal.get(); }

private:
    static TerminalScreen &self(void *user) { return *static_cast<TerminalScreen *>(user); }
    void write(std::string_view bytes) const;
    void setProperty(VTermProp property, const VTermValue &value);
    void pushLine(int columns, const VTermScreenCell *cells);
    bool popLine(int columns, VTermScreenCell *cells);

    std::unique_ptr<VTerm, void (*)(VTerm *)> m_terminal;
    VTermScreen *m_screen;
    VTermScreenCallbacks m_callbacks{};
    EscapeFilter m_filter;
    std::string m_queue;
    std::size_t m_queueStart = 0;
    QByteArray m_reply;
    int m_columns = 80;
    int m_rows = 24;
    std::deque<CellLine> m_scrollback;
    qint64 m_topOfScreen = 0;
    Modes m_modes;
    mutable CellLine m_row;
};

} // namespace sortie::ui
