#pragma once

#include "plan/changes.h"
#include "support/background.h"

#include <QWidget>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace sortie::ui {

/// What a launch will upload, what has changed, what travels as a dataset, and what is left out.
class UploadPreview : public QWidget {
    Q_OBJECT

public:
    explicit UploadPreview(QWidget *parent = nullptr);

    /// Clears the list, for while there is no plan.
    void showNote(const QString &note);
    void showPlan(std::shared_ptr<const core::Plan> plan);

signals:
    /// The user wants this left-out path, which is relative to the project, sent as an input.
    void inputRequested(const QString &path);

private:
    void addChildren(QTreeWidgetItem *parent, const std::string &folder);
    QTreeWidgetItem *addGroup(const QString &title, const QString &size = {});
    void addChanges(const QList<core::FileChange> &changes);
    void addCredentials();
    void addInputs();
    void addLeftOut();

    std::shared_ptr<const core::Plan> m_plan;
    QLabel *m_summary;
    QTreeWidget *m_tree;
    Background m_comparing;
};

} // namespace sortie::ui
