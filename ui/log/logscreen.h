#pragma once

#include "cells/cell.h"
#include "cells/outputdecoder.h"

#include <array>
#include <functional>
#include <string_view>

namespace sortie::ui {

/// Turns terminal output into lines. Unlike a terminal it has no width, and never loses a line to a cleared
/// screen. The cursor can go back over the newest lines; older ones are final.
class LogScreen {
public:
    static constexpr qint64 liveLines = 64;

    /// All but the text: enough to go on from here, and to get the lines that begin later right.
    struct State {
        enum class Mode : std::uint8_t { Text, Escape, Control, String };

        qint64 lastLine = 0;
        CellPosition cursor;
        CellPosition savedCursor;
        CellStyle style;
        Mode mode = Mode::Text;
        std::uint8_t argumentCount = 0;
        bool isPrivate = false;
        int stringLength = 0;
        OutputDecoder decoder;
        std::array<std::uint16_t, 16> arguments{};
    };

    struct Line {
        CellLine cells;
        /// In which of the caller's blocks it was first and last written to, and a line was added below it.
        int firstWrite = -1;
        int lastWrite = -1;
        int block = 0;
    };
    using LineSink = std::function<void(qint64 number, const Line &line)>;

    /// `retire` gets each line as it becomes final.
    LogScreen(const State &state, LineSink retire) : m_state(state), m_retire(std::move(retire)) {}

    void feed(std::string_view bytes, int block = 0);

    [[nodiscard]] const State &state() const { return m_state; }
    [[nodiscard]] qint64 firstLiveLine() const
    {
        return std::max<qint64>(0, m_state.lastLine - liveLines + 1);
    }
    [[nodiscard]] const Line &liveLine(qint64 number) const { return m_lines[number % liveLines]; }

private:
    CellLine &edit(qint64 number);
    void putAscii(std::u16string_view text);
    void put(char32_t character);
    void lineFeed();
    void moveTo(qint64 line, int column);
    void readText(char32_t code);
    void readEscape(std::uint8_t byte);
    void readControl(std::uint8_t byte);
    void runControl(char command);
    void eraseInLine(int part);
    void setStyle();

    State m_state;
    LineSink m_retire;
    std::array<Line, liveLines> m_lines;
    int m_block = 0;
};

} // namespace sortie::ui
