#pragma once

#include "manual/manual.h"
#include "support/background.h"

#include <QDialog>

class QLineEdit;
class QTextBrowser;
class QToolButton;
class QTreeWidget;

namespace sortie::ui {

class Banner;

/// The manual, with its contents and a search. It is a window of its own, so that it can stand beside the
/// page that it explains.
class ManualWindow : public QDialog {
public:
    /// Each window has at most one. That of a modal dialog can be used while the dialog is open.
    static ManualWindow *showFor(QWidget *window, const QString &topic);

    /// Empty until the manual has been read.
    [[nodiscard]] QString topic() const { return m_place.topic; }

protected:
    void changeEvent(QEvent *event) override;

private:
    struct Place {
        QString topic;
        int scroll = -1; ///< -1 for the topic's heading.
    };

    explicit ManualWindow(QWidget *parent);

    QLayout *makeSideColumn();
    void open(const QString &topic);
    void follow(const QUrl &link);
    /// Takes a place from one list, and leaves the present one in the other.
    void travel(QList<Place> &from, QList<Place> &to);
    void showPlace(const Place &place);
    void showPage(const Manual::Page &page);
    void showContents();
    void showMatches();
    void markWords();
    [[nodiscard]] QStringList words() const;

    Manual m_manual;
    Place m_place;
    QString m_wanted; ///< While the manual is being read.
    QList<Place> m_earlier;
    QList<Place> m_later;
    QHash<QString, int> m_headings;
    QLineEdit *m_search;
    QToolButton *m_back;
    QToolButton *m_forward;
    QTreeWidget *m_contents;
    QTextBrowser *m_text;
    Banner *m_banner;
    Background m_loading;
};

} // namespace sortie::ui
