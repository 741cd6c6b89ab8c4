#pragma once

#include "cells/cellpainter.h"

#include <QAbstractScrollArea>
#include <QBasicTimer>

class QMenu;

namespace sortie::ui {

/// Scrolls, paints and selects numbered lines of cells. It stays at the end while the user leaves it there.
class CellView : public QAbstractScrollArea {
    Q_OBJECT

public:
    [[nodiscard]] qint64 topLine() const { return m_top; }
    [[nodiscard]] int visibleRows() const;
    [[nodiscard]] int visibleColumns() const;
    [[nodiscard]] bool isFollowing() const { return m_isFollowing; }
    /// The lines in sight, in full.
    [[nodiscard]] QString visibleText() const;

    [[nodiscard]] CellRange selection() const;
    void select(const CellRange &range);
    /// In the viewport.
    [[nodiscard]] QRectF rectOf(CellPosition position, int columns = 1) const;

    void scrollToLine(qint64 top);
    void scrollToEnd();
    virtual void copy() = 0;
    void selectAll();

signals:
    void scrolled();

protected:
    CellView(int leading, QWidget *parent);

    /// Empty for a line that is not at hand.
    [[nodiscard]] virtual const CellLine &lineAt(qint64 number) const = 0;
    /// Paints between a line's backgrounds and its text.
    virtual void highlightLine(QPainter &painter, qint64 number) = 0;
    virtual void fillMenu(QMenu &menu);
    /// The user has let go of a selection.
    virtual void selectionMade() {}

    /// Says which lines there are: [first, end).
    void setLines(qint64 first, qint64 end);
    [[nodiscard]] CellPosition cellAt(QPointF pixel) const;

    void changeEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void timerEvent(QTimerEvent *event) override;

    /// Whole notches of the wheel, upwards, keeping the fractions that a touchpad sends.
    int takeWheelSteps(const QWheelEvent &event, int stepsPerNotch);

private:
    void blendScrollBars();
    [[nodiscard]] qint64 lastTop() const;
    [[nodiscard]] qint64 linesPerNotch() const;
    [[nodiscard]] CellPosition boundaryAt(QPointF pixel) const;

    CellPainter m_painter;
    qint64 m_first = 0;
    qint64 m_end = 0;
    qint64 m_top = 0;
    bool m_isFollowing = true;
    bool m_isSettingBar = false;
    int m_wheelRest = 0;
    CellPosition m_anchor;
    CellPosition m_head;
    QPointF m_pointer;
    QBasicTimer m_dragTimer; ///< Runs during a selection, to scroll while the pointer is outside.
    quint64 m_doubleClickTime = 0;
};

} // namespace sortie::ui
