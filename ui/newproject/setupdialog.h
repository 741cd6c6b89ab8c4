#pragma once

#include "starters/inventory.h"
#include "support/background.h"
#include "widgets/dialog.h"

class QComboBox;
class QTreeWidgetItem;

namespace sortie::ui {

class TonedTree;

/// Shows what was found in a folder of the user's own code, and writes its sortie.yml from what is ticked.
class SetUpDialog : public Dialog {
    Q_OBJECT

public:
    explicit SetUpDialog(const QString &folder, QWidget *parent = nullptr);

    void accept() override;

signals:
    /// Comes just before the dialog is accepted.
    void projectReady(const QString &folder);

private:
    void readScript(const QString &script);
    void browse();
    void showInventory(const starters::Inventory &inventory);
    void showFindings();
    QTreeWidgetItem *addFinding(const QStringList &cells, bool *isKept, bool isNeeded);
    void tickParams(bool isTicked);

    QString m_folder;
    starters::Inventory m_inventory;
    QComboBox *m_script;
    QComboBox *m_environment;
    TonedTree *m_findings;
    QHash<QTreeWidgetItem *, bool *> m_choices; ///< Into m_inventory.
    QList<QTreeWidgetItem *> m_paramRows;
    Background m_work;
};

} // namespace sortie::ui
