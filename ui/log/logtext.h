#pragma once

#include "cells/cellview.h"

#include <memory>

namespace sortie::ui {

class LogDocument;

/// The lines of a LogView, with its matches marked.
class LogText : public CellView {
    Q_OBJECT

public:
    explicit LogText(QWidget *parent = nullptr);
    ~LogText() override;

    void setFile(const QString &path);
    [[nodiscard]] LogDocument &document() const { return *m_document; }

    void copy() override;
    /// Marks one of the document's matches as the current one, and scrolls to it. -1 is none.
    void showMatch(qsizetype index);
    [[nodiscard]] qsizetype currentMatch() const { return m_currentMatch; }

signals:
    void changed();
    void copiedInPart();

protected:
    [[nodiscard]] const CellLine &lineAt(qint64 number) const override;
    void highlightLine(QPainter &painter, qint64 number) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void requestLines();

    std::unique_ptr<LogDocument> m_document;
    qsizetype m_currentMatch = -1;
    int m_widestSeen = 0;
};

} // namespace sortie::ui
