#pragma once

#include "cells/cellview.h"

#include <QTimer>

#include <memory>

class QSinglePointEvent;

namespace sortie::ui {

class TerminalScreen;

/// A terminal that knows nothing of where its bytes come from. Programs should be told TERM=xterm-256color.
/// Every key goes to the program, but for Ctrl+Shift chords (C copies, V pastes, the rest are the window's),
/// Ctrl+Tab, which moves the focus on, and Shift+PageUp and PageDown, which scroll.
class TerminalView : public CellView {
    Q_OBJECT

public:
    explicit TerminalView(QWidget *parent = nullptr);
    ~TerminalView() override;

    [[nodiscard]] int columns() const;
    [[nodiscard]] int rows() const;
    /// Bytes that have been fed and are not yet shown. Past 8 MB the oldest are dropped.
    [[nodiscard]] qsizetype backlog() const;
    [[nodiscard]] QString selectedText() const;

    void copy() override;
    /// Control characters are left out, so that pasted text cannot end its own brackets.
    void paste(const QString &text);

    [[nodiscard]] QSize sizeHint() const override { return {720, 420}; }
    [[nodiscard]] QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

public slots:
    /// The program's output. It returns at once; the window takes turns with a flood.
    void feed(const QByteArray &bytes);

signals:
    /// Bytes for the program.
    void input(const QByteArray &bytes);
    void resized(int columns, int rows);
    /// Remote text: show it as plain text.
    void titleChanged(const QString &title);

protected:
    [[nodiscard]] const CellLine &lineAt(qint64 number) const override;
    void highlightLine(QPainter &painter, qint64 number) override;
    void fillMenu(QMenu &menu) override;
    void selectionMade() override;

    bool event(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void interpret();
    void showScreen();
    void sendReply();
    void sendTyped(const QByteArray &bytes);
    bool runOwnKey(const QKeyEvent &event);
    [[nodiscard]] bool programWantsMouse(Qt::KeyboardModifiers modifiers) const;
    /// Returns whether the program took it.
    bool reportMouse(const QSinglePointEvent &event);

    std::unique_ptr<TerminalScreen> m_screen;
    QString m_title;
    QTimer m_work;
    QTimer m_frame;
    bool m_hasUnshownOutput = false;
};

} // namespace sortie::ui
