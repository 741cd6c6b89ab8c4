#include "detection/messages.h"
#include "base/bytes.h"
#include "base/phrase.h"

namespace sortie::detection {
namespace {

/// Both ends run on one computer, so numbers travel in its own byte order.
constexpr std::uint16_t protocolVersion = 5;

template <typename T, typename Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// Each record's fields are listed once, for the writer and the reader alike.
void fields(auto &io, Is<Error> auto &e)
{
    io(e.code, e.message, e.detail);
}

void fields(auto &io, Is<Detection> auto &d)
{
    io(d.classId, d.score, d.box.x1, d.box.y1, d.box.x2, d.box.y2, d.mask.width, d.mask.height, d.mask.runs);
}

void fields(auto &io, Is<ModelInfo> auto &m)
{
    io(m.family, m.task, m.names, m.firstClass, m.namesAreGuessed, m.size, m.sizeIsShorterSide, m.sizeIsFixed,
       m.usesNms, m.defaultIou, m.validationConfidence, m.validationIou, m.maxDetections,
       m.maxDetectionsIsFixed, m.isSingleClass, m.parameters, m.device, m.precision, m.fastest, m.warnings);
}

void fields(auto &io, Is<LoadRequest> auto &r)
{
    io(r.path, r.size, r.names, r.precision, r.threads, r.allowPrograms, r.maxDetections);
}

void fields(auto &io, Is<PredictRequest> auto &r)
{
    io(r.path, r.bytes, r.output, r.confidence, r.iou, r.masks, r.pixelsSide, r.faintLimit);
}

void fields(auto &io, Is<PredictManyRequest> auto &r)
{
    io(r.images, r.batchesOnCpu);
}

void fields(auto &io, Is<Prediction> auto &p)
{
    io(p.width, p.height, p.detections, p.conversion, p.milliseconds, p.pixels.width, p.pixels.height,
       p.pixels.bgr, p.bestCut);
}

void fields(auto &io, Is<ExplainRequest> auto &r)
{
    io(r.path, r.bytes, r.targets, r.steps, r.grid);
}

void fields(auto &io, Is<WorkDone> auto &p)
{
    io(p.done, p.total);
}

void fields(auto &io, Is<Explanation> auto &e)
{
    io(e.area.x1, e.area.y1, e.area.x2, e.area.y2, e.columns, e.rows, e.values, e.score, e.baselineScore);
}

class Writer {
public:
    void operator()(const auto &...values) { (put(values), ...); }
    std::string take() { return std::move(m_bytes); }

private:
    template <typename T>
    void put(const T &value)
    {
        if constexpr (Scalar<T>) {
            appendFixed(m_bytes, value);
        } else if constexpr (std::same_as<T, std::string>) {
            appendText(m_bytes, value);
        } else if constexpr (std::same_as<T, Message>) {
            appendMessage(m_bytes, value);
        } else if constexpr (std::ranges::range<T>) {
            put(std::uint32_t(value.size()));
            for (const auto &element : value)
                put(element);
        } else {
            fields(*this, value);
        }
    }

    std::string m_bytes;
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : m_bytes(bytes) {}
    void operator()(auto &...values) { (get(values), ...); }
    [[nodiscard]] bool endedCleanly() const { return !m_bytes.failed() && m_bytes.atEnd(); }

private:
    template <typename T>
    void get(T &value)
    {
        if constexpr (std::same_as<T, bool>) {
            value = m_bytes.fixed<std::uint8_t>() != 0;
        } else if constexpr (Scalar<T>) {
            value = m_bytes.fixed<T>();
        } else if constexpr (std::same_as<T, std::string>) {
            value = m_bytes.text();
        } else if constexpr (std::same_as<T, Message>) {
            value = readMessage(m_bytes);
        } else if constexpr (std::ranges::range<T>) {
            for (auto left = m_bytes.fixed<std::uint32_t>(); left > 0 && !m_bytes.failed(); --left)
                get(value.emplace_back());
        } else {
            fields(*this, value);
        }
    }

    ByteReader m_bytes;
};

Error damaged()
{
    return {ErrorCode::Failed,
            phrase("A message between Sortie and its model worker was damaged. Try again.")};
}

template <typename Variant>
std::string encodeMessage(const Variant &message)
{
    Writer writer;
    writer(protocolVersion, std::uint8_t(message.index()));
    std::visit(writer, message);
    return writer.take();
}

template <typename... Kinds>
Result<void> decodeMessage(std::string_view bytes, std::variant<Kinds...> &message)
{
    Reader reader(bytes);
    std::uint16_t version = 0;
    std::uint8_t kind = 0;
    reader(version, kind);
    if (version != protocolVersion) {
        return Error{
            ErrorCode::Unsupported,
            phrase("sortie-infer is from another version of Sortie (protocol %1). Install Sortie again.",
                   version)};
    }
    std::size_t index = 0;
    const bool isKnown = ((index++ == kind && (reader(message.template emplace<Kinds>()), true)) || ...);
    if (!isKnown || !reader.endedCleanly())
        return damaged();
    return {};
}

/// Whoever draws a prediction indexes memory by these sizes.
bool isSound(const Prediction &prediction)
{
    const Pixels &pixels = prediction.pixels;
    return std::min({prediction.width, prediction.height, pixels.width, pixels.height}) >= 0 &&
           pixels.bgr.size() == std::uint64_t(pixels.width) * std::uint64_t(pixels.height) * 3 &&
           std::ranges::all_of(prediction.detections, &Mask::isSound, &Detection::mask);
}

bool isSound(const Explanation &map)
{
    return map.columns > 0 && map.rows > 0 &&
           map.values.size() == std::uint64_t(map.columns) * std::uint64_t(map.rows);
}

} // namespace

std::string encode(const Request &request)
{
    return encodeMessage(request);
}

std::string encode(const Reply &reply)
{
    return encodeMessage(reply);
}

Result<Request> decodeRequest(std::string_view bytes)
{
    Request request;
    SORTIE_TRY(decodeMessage(bytes, request));
    return request;
}

Result<Reply> decodeReply(std::string_view bytes)
{
    Reply reply;
    SORTIE_TRY(decodeMessage(bytes, reply));
    if (const auto *prediction = std::get_if<Prediction>(&reply); prediction && !isSound(*prediction))
        return damaged();
    if (const auto *map = std::get_if<Explanation>(&reply); map && !isSound(*map))
        return damaged();
    return reply;
}

} // namespace sortie::detection
