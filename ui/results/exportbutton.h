#pragma once

#include "models/exports.h"

#include <QPushButton>

namespace sortie::ui {

/// Asks what to export, and where to.
class ExportButton : public QPushButton {
    Q_OBJECT

public:
    ExportButton();

signals:
    void chosen(const sortie::models::ExportTargets &targets);

private:
    /// A new folder of that name inside the one that the user picks; empty if they cancel.
    QString askForFolder(const QString &name);
};

} // namespace sortie::ui
