#pragma once

#include "base/unicode.h"
#include "metrics/readers/reader.h"

namespace sortie::metrics {

/// Cuts text into lines, whatever their ends, and holds back one that is half written.
class LineReader : public Reader {
public:
    explicit LineReader(PointSink &sink) : m_sink(sink) {}

    void feed(std::string_view bytes) final;
    void finish() override;
    [[nodiscard]] bool gaveUp() const final { return m_gaveUp; }

protected:
    /// Never gets a blank line.
    virtual void readLine(std::string_view line) = 0;

    [[nodiscard]] PointSink &sink() const { return m_sink; }
    [[nodiscard]] std::size_t lineNumber() const { return m_lineNumber; }
    /// Warns "line 7 <problem>".
    void warnOfLine(const Message &problem) const;
    void giveUp() { m_gaveUp = true; }

private:
    void split(std::string_view text);
    void hold(std::string_view piece);
    void endLine(std::string_view lastPiece);

    PointSink &m_sink;
    TextDecoder m_decoder;
    std::string m_partial;
    std::size_t m_lineNumber = 0;
    bool m_afterReturn = false;
    bool m_tooLong = false;
    bool m_gaveUp = false;
};

} // namespace sortie::metrics
