#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QStackedWidget;
class QToolButton;

namespace sortie::ui {

class Banner;
class EmptyState;
class LogText;

/// A job's raw terminal output of any size, with a search bar. It follows the file by itself.
class LogView : public QWidget {
    Q_OBJECT

public:
    explicit LogView(QWidget *parent = nullptr);

    /// The file need not exist yet. Setting the same one again changes nothing.
    void setFile(const QString &path);
    /// Replaces what is said while there is no output, as for a job that has ended. Empty restores it.
    void setEmptyText(const QString &title, const QString &explanation);

    /// The lines in sight, as plain text.
    [[nodiscard]] QString visibleText() const;
    [[nodiscard]] qint64 lineCount() const;
    [[nodiscard]] bool isLoading() const;

public slots:
    /// Looks for new output now.
    void refresh();
    void focusSearch();

signals:
    void updated();

private:
    QWidget *makeToolbar();
    void startSearch();
    void stepMatch(int direction);
    void showState();
    [[nodiscard]] QString matchSummary() const;

    QString m_path;
    QString m_emptyTitle;
    QString m_emptyExplanation;
    LogText *m_text;
    QLineEdit *m_search;
    QToolButton *m_previous;
    QToolButton *m_next;
    QLabel *m_matches;
    QLabel *m_status;
    QToolButton *m_follow;
    QWidget *m_toolbar;
    Banner *m_banner;
    EmptyState *m_empty;
    QStackedWidget *m_stack;
};

} // namespace sortie::ui
