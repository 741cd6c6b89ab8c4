#include "agent/machine/gpureporter.h"

#include "base/units.h"

#include <array>

namespace sortie::agent {

GpuReporter::GpuReporter(std::vector<std::string> query, const Variables &variables)
{
    query.push_back("--loop=" + std::to_string(intervalSeconds));
    Result<PipeEnds> pipe = makePipe();
    if (!pipe || !spawn({std::move(query), variables, {}, {-1, pipe->write.get(), -1}}))
        return;
    m_reports = std::move(pipe->read);
    setNonBlocking(m_reports.get());
}

std::string GpuReporter::newLines()
{
    std::array<char, 64 * kibibyte> buffer{};
    if (m_reports)
        m_unread.append(buffer.data(), readAvailable(m_reports.get(), buffer.data(), buffer.size()));
    std::string lines = m_unread.substr(0, m_unread.rfind('\n') + 1);
    m_unread.erase(0, m_unread.size() > lines.size() + buffer.size() ? m_unread.size() : lines.size());
    return lines;
}

} // namespace sortie::agent
