#include "agent/files/blobindex.h"

namespace sortie::agent {

std::size_t BlobIndex::slotOf(const Digest &digest) const
{
    const std::size_t mask = m_slots.size() - 1;
    std::size_t slot = digest.low & mask;
    while (m_slots[slot] != 0 && m_blobs[m_slots[slot] - 1].digest != digest)
        slot = (slot + 1) & mask;
    return slot;
}

bool BlobIndex::add(const Digest &digest, std::uint64_t offset, std::uint64_t size)
{
    if (3 * m_blobs.size() > m_slots.size()) {
        m_slots.assign(4 * m_slots.size(), 0);
        for (std::uint32_t index = 0; index < m_blobs.size(); ++index)
            m_slots[slotOf(m_blobs[index].digest)] = index + 1;
    }
    std::uint32_t &slot = m_slots[slotOf(digest)];
    if (slot != 0)
        return false;
    m_blobs.push_back({digest, offset, size, std::uint32_t(m_files.size() - 1)});
    slot = std::uint32_t(m_blobs.size());
    return true;
}

std::optional<BlobPlace> BlobIndex::find(const Digest &digest) const
{
    const std::uint32_t slot = m_slots[slotOf(digest)];
    if (slot == 0)
        return std::nullopt;
    const Blob &blob = m_blobs[slot - 1];
    return BlobPlace{m_files[blob.file], blob.offset, blob.size, blob.offset != 0};
}

} // namespace sortie::agent
