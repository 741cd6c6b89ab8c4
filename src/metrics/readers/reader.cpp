#include "metrics/readers/reader.h"

namespace sortie::metrics {

std::unique_ptr<Reader> makeReader(Format format, PointSink &sink, bool isCertain)
{
    switch (format) {
    case Format::Csv:
        return makeCsvReader(sink, isCertain);
    case Format::JsonLines:
        return makeJsonLinesReader(sink, isCertain);
    case Format::TrainerState:
        return makeTrainerStateReader(sink);
    case Format::Events:
        return makeEventReader(sink);
    case Format::None:
    case Format::Output:
        break;
    }
    return makeOutputReader(sink);
}

} // namespace sortie::metrics
