#pragma once

#include "jobs/context.h"
#include "support/background.h"
#include "workflows/storage/diskreport.h"

#include <QWidget>

class QLabel;

namespace sortie::ui {

class StorageBar;

/// The line of a machine's card that says what Sortie holds there, and opens the storage dialog. It starts
/// with the last figures that are known, since measuring takes a connection and a walk of the disk.
class StorageStrip : public QWidget {
    Q_OBJECT

public:
    StorageStrip(std::shared_ptr<jobs::Context> context, QString target);

    /// Measures anew, unless the figures are later than that time. It asks the user nothing, and keeps the
    /// old figures if it fails.
    void refreshIfBefore(double time);

signals:
    /// It has new figures from the machine.
    void reached();

private:
    void showReport(const std::optional<core::DiskReport> &report);

    std::shared_ptr<jobs::Context> m_context;
    QString m_target;
    double m_wantedAfter = 0;
    StorageBar *m_bar;
    QLabel *m_text;
    Background m_loading;
    Background m_measuring;
};

} // namespace sortie::ui
