#include "agent/machine/gpureporter.h"

#include "base/units.h"

#include <array>
#include <fcntl.h>
#include <unistd.h>

namespace sortie::agent {

GpuReporter::GpuReporter(std::vector<std::string> query, const Variables &variables)
{
    query.push_back("--loop=" + std::to_string(intervalSeconds));
    Result<PipeEnds> pipe = makePipe();
    if (!pipe || !spawn({std::move(query), variables, {}, {-1, pipe->write.get(), -1}}))
        return;
    m_reports = std::move(pipe->read);
    ::fcntl(m_reports.get(), F_SETFL, O_NONBLOCK);
}

std::string GpuReporter::newLines()
{
    std::array<char, 64 * kibibyte> buffer{};
    if (const ssize_t count = m_reports ? ::read(m_reports.get(), buffer.data(), buffer.size()) : 0;
        count > 0)
        m_unread.append(buffer.data(), count);
    std::string lines = m_unread.substr(0, m_unread.rfind('\n') + 1);
    m_unread.erase(0, m_unread.size() > lines.size() + buffer.size() ? m_unread.size() : lines.size());
    return lines;
}

} // namespace sortie::agent
