#include "metrics/readers/linereader.h"

#include "base/phrase.h"
#include "metrics/text.h"

#include <utility>

namespace sortie::metrics {

void LineReader::feed(std::string_view bytes)
{
    split(m_decoder.decode(bytes));
}

void LineReader::finish()
{
    if (!m_gaveUp)
        endLine({});
}

void LineReader::warnOfLine(const Message &problem) const
{
    m_sink.warn(phrase("line %1 %L2", m_lineNumber, problem));
}

void LineReader::split(std::string_view text)
{
    while (!text.empty() && !m_gaveUp) {
        if (std::exchange(m_afterReturn, false) && text[0] == '\n') {
            text.remove_prefix(1);
            continue;
        }
        const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
        if (end == text.end()) {
            hold(text);
            return;
        }
        m_afterReturn = *end == '\r';
        endLine({text.begin(), end});
        text = {end + 1, text.end()};
    }
}

void LineReader::hold(std::string_view piece)
{
    m_tooLong = m_tooLong || m_partial.size() + piece.size() > maxRecordBytes;
    if (m_tooLong)
        std::string().swap(m_partial);
    else
        m_partial += piece;
}

void LineReader::endLine(std::string_view lastPiece)
{
    ++m_lineNumber;
    hold(lastPiece);
    // Logs that were joined, as after a resumed run, each bring their byte order mark.
    if (m_partial.starts_with("\xef\xbb\xbf"))
        m_partial.erase(0, 3);
    if (std::exchange(m_tooLong, false))
        warnOfLine(phrase("is longer than the limit of 16 MB and was skipped"));
    else if (!trimmed(m_partial).empty())
        readLine(m_partial);
    m_partial.clear();
}

} // namespace sortie::metrics
