#include "targets/ssh/hosttrial.h"

#include "support/text.h"
#include "targets/ssh/hosts.h"

namespace sortie::jobs {

Result<void> HostTrial::save(const store::Host &host)
{
    const std::scoped_lock lock(m_mutex);
    if (m_isUndone)
        return cancelledError();
    SORTIE_LET(hosts, m_context->store().hosts());
    if (host.name != m_original.name && host.name != m_savedAs &&
        std::ranges::count(hosts, host.name, &store::Host::name) > 0)
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("There is a host named %1 already. Give this one another name.").arg(host.name));
    SORTIE_TRY(saveHost(*m_context, host));
    const QString earlier = std::exchange(m_savedAs, host.name);
    return earlier.isEmpty() || earlier == host.name ? Result<void>()
                                                     : m_context->store().removeHost(earlier);
}

Result<void> HostTrial::undo()
{
    const std::scoped_lock lock(m_mutex);
    m_isUndone = true;
    if (m_savedAs.isEmpty())
        return {};
    return m_original.name.isEmpty() ? m_context->store().removeHost(m_savedAs)
                                     : saveHost(*m_context, m_original);
}

} // namespace sortie::jobs
