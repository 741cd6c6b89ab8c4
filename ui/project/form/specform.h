#pragma once

#include "project/form/fieldhost.h"

class QScrollArea;
class QStackedWidget;
class QTabBar;

namespace sortie::ui {

class Banner;
class Field;

/// Controls for every key of the spec, made from the keys' description.
class SpecForm : public FieldHost {
    Q_OBJECT

public:
    explicit SpecForm(SpecDocument *document, QWidget *parent = nullptr);

    void refresh() override;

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

    QTabBar *m_tabBar;
    Banner *m_paused;
    QStackedWidget *m_pages;
    QList<Tab> m_tabs;
};

} // namespace sortie::ui
