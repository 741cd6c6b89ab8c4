#pragma once

#include "base/result.h"
#include "spec/problem.h"
#include "spec/value.h"

#include <QWidget>

class QScrollArea;
class QStackedWidget;
class QTabBar;

namespace sortie::ui {

class Banner;
class Field;
class SpecDocument;

/// Controls for every key of the spec, made from the keys' description.
class SpecForm : public QWidget {
    Q_OBJECT

public:
    explicit SpecForm(SpecDocument *document, QWidget *parent = nullptr);

    /// Shows the document's values again.
    void refresh();

    // For the fields. A failure is also signalled. `author` is as in SpecDocument::apply().
    bool setValue(const spec::Path &path, const QJsonValue &value, const void *author);
    bool rename(const spec::Path &path, const QString &name, const void *author);
    [[nodiscard]] bool has(const spec::Path &path) const;
    [[nodiscard]] QString projectFolder() const;
    [[nodiscard]] QStringList paramNames() const;
    /// Those that point into the value's text, errors first.
    [[nodiscard]] QList<spec::Problem> problemsIn(const spec::Value &value) const;
    /// Keeps the next edit apart from the last in the undo history.
    void endStep();
    void showInText(const spec::Path &path);
    /// Gives an input the document's undo history in place of its own, and keeps the wheel from changing it.
    void adopt(QWidget *input);

signals:
    void failed(const sortie::Error &error);
    void positionRequested(int position);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Tab {
        QStringList keys;
        QScrollArea *area = nullptr;
        QList<Field *> fields; ///< Made when the tab is first shown.
        QList<Banner *> notes; ///< What is wrong in each of `fields`.
        QString path;          ///< Of the spec that they show.
    };

    void addTab(const QString &title, const QStringList &keys);
    void fill(Tab &tab);
    void markTabs(const spec::Value *values);
    bool apply(const Result<QString> &edited, const void *author);

    SpecDocument *m_document;
    QTabBar *m_tabBar;
    Banner *m_paused;
    QStackedWidget *m_pages;
    QList<Tab> m_tabs;
};

} // namespace sortie::ui
