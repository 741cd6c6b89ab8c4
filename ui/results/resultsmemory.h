#pragma once

#include "detection/messages.h"

#include <QStringList>

namespace sortie::ui {

/// What the Results page has open, as the settings keep it for the next start.
struct ResultsMemory {
    QList<detection::LoadRequest> models;
    QList<QStringList> images; ///< See ImageSources::Groups.
    QString split;

    [[nodiscard]] bool isEmpty() const { return models.isEmpty() && images.isEmpty(); }
    /// Without the models whose files are gone.
    static ResultsMemory load();
    [[nodiscard]] Result<void> save() const;
};

} // namespace sortie::ui
