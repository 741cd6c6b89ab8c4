#include "detection/mask.h"
#include "base/phrase.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace sortie::detection {
namespace {

// COCO writes a number as groups of five bits, lowest first, each as one character from '0' on.
constexpr int groupBits = 5;
constexpr int groupMask = 0x1f;
constexpr int signBit = 0x10;
constexpr int moreBit = 0x20;
constexpr int longestNumberBits = 35;

/// Collects inside stretches, given in order, into runs.
class MaskBuilder {
public:
    MaskBuilder(int width, int height) : m_mask{width, height, {}} {}

    void add(int x, int top, int bottom)
    {
        if (top >= bottom)
            return;
        const auto start = std::uint32_t(std::int64_t(x) * m_mask.height + top);
        const auto length = std::uint32_t(bottom - top);
        if (start == m_end && !m_mask.runs.empty())
            m_mask.runs.back() += length;
        else
            m_mask.runs.insert(m_mask.runs.end(), {start - m_end, length});
        m_end = start + length;
    }

    Mask finish()
    {
        const auto total = std::uint32_t(std::int64_t(m_mask.width) * m_mask.height);
        if (m_end < total || m_mask.runs.empty())
            m_mask.runs.push_back(total - m_end);
        return std::move(m_mask);
    }

private:
    Mask m_mask;
    std::uint32_t m_end = 0;
};

} // namespace

bool Mask::isSound() const
{
    if (isNull())
        return true;
    return width > 0 && height > 0 &&
           std::accumulate(runs.begin(), runs.end(), std::int64_t(0)) == std::int64_t(width) * height;
}

std::uint64_t Mask::area() const
{
    std::uint64_t sum = 0;
    for (std::size_t i = 1; i < runs.size(); i += 2)
        sum += runs[i];
    return sum;
}

Mask encodeMask(const MaskWindow &window, int width, int height)
{
    MaskBuilder builder(width, height);
    const int right = std::min(width, window.x + window.width);
    const int bottom = std::min(height, window.y + window.height);
    for (int x = std::max(0, window.x); x < right; ++x) {
        const auto isInside = [&](int y) {
            return window.bytes[std::size_t(y - window.y) * window.stride + std::size_t(x - window.x)] != 0;
        };
        for (int y = std::max(0, window.y); y < bottom; ++y) {
            const int top = y;
            while (y < bottom && isInside(y))
                ++y;
            builder.add(x, top, y);
        }
    }
    return builder.finish();
}

void forEachSpan(const Mask &mask, const std::function<void(int, int, int)> &visit)
{
    std::int64_t at = 0;
    for (std::size_t i = 0; i < mask.runs.size(); ++i) {
        const std::int64_t end = at + mask.runs[i];
        while (i % 2 == 1 && at < end) {
            const auto top = int(at % mask.height);
            const auto length = int(std::min<std::int64_t>(end - at, mask.height - top));
            visit(int(at / mask.height), top, top + length);
            at += length;
        }
        at = end;
    }
}

Mask cropMask(const Mask &mask, int left, int top, int right, int bottom)
{
    if (mask.isNull())
        return {};
    MaskBuilder builder(mask.width, mask.height);
    forEachSpan(mask, [&](int x, int from, int to) {
        if (x >= left && x < right)
            builder.add(x, std::max(from, top), std::min(to, bottom));
    });
    return builder.finish();
}

double iouOf(const Mask &a, const Mask &b)
{
    if (a.isNull() || b.isNull() || a.width != b.width || a.height != b.height)
        return 0;
    std::uint64_t both = 0;
    std::uint64_t at = 0;
    std::uint64_t endA = a.runs[0];
    std::uint64_t endB = b.runs[0];
    for (std::size_t i = 0, j = 0; i < a.runs.size() && j < b.runs.size();) {
        const std::uint64_t end = std::min(endA, endB);
        if (i % 2 == 1 && j % 2 == 1)
            both += end - at;
        at = end;
        if (endA == end && ++i < a.runs.size())
            endA += a.runs[i];
        if (endB == end && ++j < b.runs.size())
            endB += b.runs[j];
    }
    const std::uint64_t either = a.area() + b.area() - both;
    return either == 0 ? 0 : double(both) / double(either);
}

std::string toCocoCounts(const Mask &mask)
{
    std::string text;
    for (std::size_t i = 0; i < mask.runs.size(); ++i) {
        // From the fourth on, a run is stored as its difference from the last run of its kind.
        std::int64_t value = std::int64_t(mask.runs[i]) - (i > 2 ? mask.runs[i - 2] : 0);
        for (bool more = true; more;) {
            const auto group = int(value & groupMask);
            value >>= groupBits;
            more = value != ((group & signBit) != 0 ? -1 : 0);
            text += char('0' + (more ? group | moreBit : group));
        }
    }
    return text;
}

Result<Mask> fromCocoCounts(std::string_view counts, int width, int height)
{
    const Error damaged{ErrorCode::BadInput,
                        phrase("The mask's run lengths are damaged or do not fit its image.")};
    Mask mask{width, height, {}};
    std::int64_t value = 0;
    int bits = 0;
    for (const char character : counts) {
        const int group = character - '0';
        if (group < 0 || group > (moreBit | groupMask) || bits >= longestNumberBits)
            return damaged;
        value |= std::int64_t(group & groupMask) << bits;
        bits += groupBits;
        if ((group & moreBit) != 0)
            continue;
        if ((group & signBit) != 0)
            value -= std::int64_t(1) << bits;
        if (mask.runs.size() > 2)
            value += mask.runs[mask.runs.size() - 2];
        if (value < 0 || value > std::numeric_limits<std::uint32_t>::max())
            return damaged;
        mask.runs.push_back(std::uint32_t(value));
        value = 0;
        bits = 0;
    }
    if (bits != 0 || mask.isNull() || !mask.isSound())
        return damaged;
    return mask;
}

} // namespace sortie::detection
