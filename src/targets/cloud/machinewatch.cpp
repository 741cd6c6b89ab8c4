#include "targets/cloud/machinewatch.h"

#include "platform/files.h"
#include "support/text.h"
#include "targets/cloud/machinewording.h"
#include "targets/cloud/rentedmachines.h"

namespace sortie::app {

MachineWatch::MachineWatch(std::shared_ptr<jobs::Context> context, QObject *parent)
    : QObject(parent), m_context(std::move(context))
{
    m_folder.addPath(toQt(rental::machinesFolder()));
    m_tick.setInterval(1000);
    connect(&m_folder, &QFileSystemWatcher::directoryChanged, this, &MachineWatch::reload);
    connect(&m_tick, &QTimer::timeout, this, &MachineWatch::changed);
    reload();
}

void MachineWatch::reload()
{
    m_isStale = m_loading.isRunning();
    if (m_isStale)
        return;
    m_loading.run(
        [context = m_context](std::stop_token) {
            resumeSupervision(context->store());
            return recentMachines(rental::machines(context->store()).valueOr({}));
        },
        [this](const QList<rental::Machine> &machines) {
            m_machines = machines;
            std::ranges::any_of(machines, &rental::Machine::isBilled) ? m_tick.start() : m_tick.stop();
            emit changed();
            if (m_isStale)
                reload();
        });
}

} // namespace sortie::app
