#pragma once

#include "spec/problem.h"

#include <QPlainTextEdit>

namespace sortie::ui {

class SpecCompleter;
class SpecDocument;
class YamlHighlighter;

/// The spec's text, with line numbers, colours, completion and its problems marked in place.
class YamlEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit YamlEditor(SpecDocument *spec, QWidget *parent = nullptr);

    /// Puts the cursor there and scrolls to it, without taking the focus.
    void showPosition(int position);
    void showProblem(const spec::Problem &problem);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Mark {
        QTextCursor range; ///< It follows the text while the user types.
        spec::Problem problem;
    };

    [[nodiscard]] QTextCursor rangeOf(const spec::Problem &problem) const;
    [[nodiscard]] QString toolTipAt(const QPoint &point) const;
    void markProblems();
    void updateSelections();
    void layOutGutter();
    void paintGutter();
    void passFocusOn();
    void startNewLine();
    void shiftLines(bool right);

    SpecDocument *m_spec;
    QWidget *m_gutter;
    YamlHighlighter *m_highlighter;
    SpecCompleter *m_completer;
    QList<Mark> m_marks;
};

} // namespace sortie::ui
