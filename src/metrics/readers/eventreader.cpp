#include "base/bytes.h"
#include "base/phrase.h"
#include "metrics/crc.h"
#include "metrics/readers/reader.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <protozero/pbf_reader.hpp>

namespace sortie::metrics {
namespace {

using protozero::pbf_reader;
using protozero::tag_and_type;
using Wire = protozero::pbf_wire_type;

std::string_view bytesOf(pbf_reader &field)
{
    const protozero::data_view view = field.get_view();
    return {view.data(), view.size()};
}

/// Empty where the message has no such field.
std::string_view fieldOf(std::string_view message, std::uint32_t id)
{
    pbf_reader field(message.data(), message.size());
    return field.next(id, Wire::length_delimited) ? bytesOf(field) : std::string_view();
}

// Field and type numbers of TensorFlow's event.proto, summary.proto, tensor.proto and types.proto.
enum EventField { WallTime = 1, Step = 2, Summary = 5 };
enum ValueField { Tag = 1, SimpleValue = 2, Tensor = 8, Metadata = 9 };
enum TensorField {
    Dtype = 1,
    Content = 4,
    FloatVal = 5,
    DoubleVal = 6,
    IntVal = 7,
    Int64Val = 10,
    HalfVal = 13
};
enum DataType { Float = 1, Double = 2, Int32 = 3, Int64 = 9, BFloat16 = 14, Half = 19 };

template <typename T>
std::optional<double> exactlyOne(std::string_view bytes)
{
    return bytes.size() == sizeof(T) ? std::optional(double(ByteReader(bytes).fixed<T>())) : std::nullopt;
}

double fromHalf(std::uint16_t bits)
{
    const int exponent = bits >> 10 & 0x1f;
    const int fraction = bits & 0x3ff;
    const double size = exponent == 0x1f ? (fraction ? NAN : INFINITY)
                        : exponent == 0  ? std::ldexp(fraction, -24)
                                         : std::ldexp(fraction + 0x400, exponent - 25);
    return bits & 0x8000 ? -size : size;
}

/// The value of a tensor that holds one number.
std::optional<double> scalarOf(pbf_reader field)
{
    std::uint64_t type = 0;
    std::string_view raw;
    std::optional<std::uint64_t> integer;
    int pieces = 0;
    std::optional<double> unpacked;
    while (field.next()) {
        switch (field.tag_and_type()) {
        case tag_and_type(Dtype, Wire::varint):
            type = field.get_uint64();
            continue;
        case tag_and_type(Content, Wire::length_delimited):
        case tag_and_type(FloatVal, Wire::length_delimited):
        case tag_and_type(DoubleVal, Wire::length_delimited):
            raw = bytesOf(field);
            break;
        case tag_and_type(IntVal, Wire::length_delimited):
        case tag_and_type(Int64Val, Wire::length_delimited):
        case tag_and_type(HalfVal, Wire::length_delimited):
            for (const std::uint64_t number : field.get_packed_uint64()) {
                integer = number;
                ++pieces;
            }
            continue;
        case tag_and_type(IntVal, Wire::varint):
        case tag_and_type(Int64Val, Wire::varint):
        case tag_and_type(HalfVal, Wire::varint):
            integer = field.get_uint64();
            break;
        case tag_and_type(FloatVal, Wire::fixed32):
            unpacked = field.get_float();
            break;
        case tag_and_type(DoubleVal, Wire::fixed64):
            unpacked = field.get_double();
            break;
        default:
            field.skip();
            continue;
        }
        ++pieces;
    }
    if (pieces != 1)
        return std::nullopt;
    if (unpacked)
        return unpacked;
    if (type == Float)
        return exactlyOne<float>(raw);
    if (type == Double)
        return exactlyOne<double>(raw);
    if ((type == Int32 || type == Int64) && integer)
        return double(std::int64_t(*integer));
    if (type == Int32 || type == Int64)
        return type == Int32 ? exactlyOne<std::int32_t>(raw) : exactlyOne<std::int64_t>(raw);
    if ((type != Half && type != BFloat16) || (!integer && raw.size() != 2))
        return std::nullopt;
    const auto bits = std::uint16_t(integer.value_or(ByteReader(raw).fixed<std::uint16_t>()));
    return type == Half ? fromHalf(bits) : std::bit_cast<float>(std::uint32_t(bits) << 16);
}

/// A record is a length, its checksum, an event and its checksum.
class EventReader : public Reader {
public:
    explicit EventReader(PointSink &sink) : m_sink(sink) {}

    void feed(std::string_view bytes) override
    {
        const std::size_t skipped = std::min<std::uint64_t>(m_toSkip, bytes.size());
        m_toSkip -= skipped;
        m_offset += skipped;
        m_pending += bytes.substr(skipped);
        std::string_view rest = m_pending;
        while (const std::size_t used = readRecord(rest)) {
            rest.remove_prefix(used);
            m_offset += used;
        }
        // A new string gives back the room that a large image took.
        if (rest.size() < m_pending.size())
            std::string(rest).swap(m_pending);
    }

    void finish() override
    {
        if (!m_pending.empty() && !m_inDamage)
            warnOfRecord(phrase("is cut off"));
    }

private:
    static constexpr std::size_t headerBytes = 12;
    static constexpr std::size_t footerBytes = 4;

    /// Returns how many bytes it used: none when it needs more.
    std::size_t readRecord(std::string_view bytes)
    {
        if (bytes.size() < headerBytes)
            return 0;
        ByteReader reader(bytes);
        const auto size = reader.fixed<std::uint64_t>();
        if (size >> 40 || reader.fixed<std::uint32_t>() != maskedCrc(bytes.substr(0, 8)))
            return stepOverDamage();
        if (size > maxRecordBytes) {
            warnOfRecord(phrase("is larger than the limit of 16 MB"));
            const std::size_t here = std::min<std::uint64_t>(headerBytes + size + footerBytes, bytes.size());
            m_toSkip = headerBytes + size + footerBytes - here;
            return here;
        }
        const std::string_view event = reader.take(size);
        const auto crc = reader.fixed<std::uint32_t>();
        if (reader.failed())
            return 0;
        // A record that was cut short has the next one inside it, so the search goes on from its header.
        if (crc != maskedCrc(event)) {
            stepOverDamage();
            return headerBytes;
        }
        m_inDamage = false;
        try {
            readEvent({event.data(), event.size()});
        } catch (const protozero::exception &) {
            warnOfRecord(phrase("is not an event"));
        }
        return headerBytes + size + footerBytes;
    }

    std::size_t stepOverDamage()
    {
        if (!std::exchange(m_inDamage, true))
            warnOfRecord(phrase("is damaged"));
        return 1;
    }

    void readEvent(pbf_reader field)
    {
        Point point;
        pbf_reader summary;
        while (field.next()) {
            if (field.tag_and_type() == tag_and_type(WallTime, Wire::fixed64))
                point.time = field.get_double();
            else if (field.tag_and_type() == tag_and_type(Step, Wire::varint))
                point.step = double(field.get_int64());
            else if (field.tag_and_type() == tag_and_type(Summary, Wire::length_delimited))
                summary = field.get_message();
            else
                field.skip();
        }
        while (summary.next(1, Wire::length_delimited))
            readValue(summary.get_message(), point);
    }

    void readValue(pbf_reader field, Point point)
    {
        std::string_view tag;
        std::string_view plugin;
        std::optional<double> number;
        while (field.next()) {
            if (field.tag_and_type() == tag_and_type(Tag, Wire::length_delimited))
                tag = bytesOf(field);
            else if (field.tag_and_type() == tag_and_type(SimpleValue, Wire::fixed32))
                number = field.get_float();
            else if (field.tag_and_type() == tag_and_type(Tensor, Wire::length_delimited))
                number = scalarOf(field.get_message());
            else if (field.tag_and_type() == tag_and_type(Metadata, Wire::length_delimited))
                plugin = fieldOf(fieldOf(bytesOf(field), 1), 1);
            else
                field.skip();
        }
        if (!number)
            return;
        // Only the first value of a tag has to name its plugin.
        if (!plugin.empty() && plugin != "scalars" && m_otherTags.size() < maxSeries)
            m_otherTags.emplace(tag.substr(0, maxNameBytes));
        point.value = *number;
        if (!m_otherTags.contains(tag))
            m_sink.add(tag, point);
    }

    void warnOfRecord(const Message &problem)
    {
        m_sink.warn(phrase("the record at byte %1 %L2 and was skipped", m_offset, problem));
    }

    PointSink &m_sink;
    std::string m_pending;
    std::uint64_t m_offset = 0;
    std::uint64_t m_toSkip = 0;
    std::set<std::string, std::less<>> m_otherTags;
    bool m_inDamage = false;
};

} // namespace

std::unique_ptr<Reader> makeEventReader(PointSink &sink)
{
    return std::make_unique<EventReader>(sink);
}

} // namespace sortie::metrics
