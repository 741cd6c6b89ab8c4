#pragma once

#include "base/message.h"
#include "metrics/batch.h"
#include "metrics/names.h"

#include <memory>

namespace sortie::metrics {

/// Where a reader puts what it finds.
class PointSink {
public:
    virtual ~PointSink() = default;
    virtual void add(std::string_view name, Point point) = 0;
    virtual void warn(const Message &problem) = 0;
};

/// Reads one log from its start, in pieces that may be cut anywhere.
class Reader {
public:
    virtual ~Reader() = default;
    virtual void feed(std::string_view bytes) = 0;
    /// The log is complete, so what is left of it is its last record.
    virtual void finish() = 0;
    /// The file has proved to be something else, such as a dataset.
    [[nodiscard]] virtual bool gaveUp() const { return false; }
};

/// `isCertain` says that the file is meant as a log, so that it need not look like one.
std::unique_ptr<Reader> makeCsvReader(PointSink &sink, bool isCertain);
std::unique_ptr<Reader> makeJsonLinesReader(PointSink &sink, bool isCertain);
/// Hugging Face's trainer_state.json, or a JSON array of rows. Points come once the document is whole.
std::unique_ptr<Reader> makeTrainerStateReader(PointSink &sink);
std::unique_ptr<Reader> makeEventReader(PointSink &sink);
/// Finds `loss=0.12` and the like in terminal output.
std::unique_ptr<Reader> makeOutputReader(PointSink &sink);

std::unique_ptr<Reader> makeReader(Format format, PointSink &sink, bool isCertain);

} // namespace sortie::metrics
