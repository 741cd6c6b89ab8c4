#pragma once

#include "jobs/context.h"
#include "support/background.h"
#include "targets/cloud/machine.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace sortie::app {

/// The rented machines as the store has them, for a window, whichever process changes them. No call blocks.
class MachineWatch : public QObject {
    Q_OBJECT

public:
    explicit MachineWatch(std::shared_ptr<jobs::Context> context, QObject *parent = nullptr);

    /// Those worth listing, with the billed ones first.
    [[nodiscard]] const QList<rental::Machine> &machines() const { return m_machines; }

signals:
    /// Also each second while a machine is billed, since its time and spend grow.
    void changed();

private:
    void reload();

    std::shared_ptr<jobs::Context> m_context;
    QList<rental::Machine> m_machines;
    QFileSystemWatcher m_folder;
    QTimer m_tick;
    Background m_loading;
    bool m_isStale = false;
};

} // namespace sortie::app
