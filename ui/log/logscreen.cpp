#include "log/logscreen.h"

#include "platform/system.h"

#include <algorithm>

namespace sortie::ui {

using Mode = LogScreen::State::Mode;

namespace {

/// Longer lines go on in the next.
constexpr int maxColumns = 4096;
constexpr int maxJumpColumn = 512;
constexpr int maxStringLength = 4096;

bool isPrintableAscii(char32_t code)
{
    return code >= ' ' && code < 0x7f;
}

int widthOf(char32_t character)
{
    if (character < 0x300 || (character >= 0x2500 && character < 0x25a0))
        return character < 0xa0 ? -1 : 1;
    const int width = cellsOf(character);
    return width < 0 ? 1 : width;
}

} // namespace

void LogScreen::feed(std::string_view bytes, int block)
{
    m_block = block;
    const QString decoded = m_state.decoder.decode(bytes);
    const std::u16string_view text(QStringView(decoded).utf16(), decoded.size());
    for (auto at = text.begin(); at != text.end();) {
        if (m_state.mode == Mode::Text && isPrintableAscii(*at)) {
            const auto end =
                std::find_if_not(at, text.end(), [](char16_t code) { return isPrintableAscii(code); });
            putAscii({std::exchange(at, end), end});
            continue;
        }
        char32_t code = *at++;
        if (QChar::isHighSurrogate(code))
            code = QChar::surrogateToUcs4(char16_t(code), *at++);
        // A line end also ends a sequence that was cut off, so that it cannot swallow the log.
        if (m_state.mode == Mode::Text || code == '\n' || code == 0x1b)
            readText(code);
        else if (m_state.mode == Mode::Escape)
            readEscape(std::min<char32_t>(code, 0x7f));
        else if (m_state.mode == Mode::Control)
            readControl(std::min<char32_t>(code, 0x7f));
        else if (code == '\a' || ++m_state.stringLength > maxStringLength)
            m_state.mode = Mode::Text;
    }
}

CellLine &LogScreen::edit(qint64 number)
{
    Line &line = m_lines[number % liveLines];
    if (line.firstWrite < 0)
        line.firstWrite = m_block;
    line.lastWrite = m_block;
    return line.cells;
}

void LogScreen::putAscii(std::u16string_view text)
{
    while (!text.empty()) {
        if (m_state.cursor.column >= maxColumns)
            lineFeed();
        const auto column = std::size_t(m_state.cursor.column);
        const std::u16string_view part = text.substr(0, maxColumns - column);
        CellLine &line = edit(m_state.cursor.line);
        if (line.size() < column + part.size())
            line.resize(column + part.size());
        std::ranges::transform(part, line.data() + column,
                               [style = m_state.style](char16_t code) { return Cell{code, 0, style}; });
        m_state.cursor.column += int(part.size());
        text.remove_prefix(part.size());
    }
}

void LogScreen::put(char32_t character)
{
    const int width = widthOf(character);
    if (width < 0)
        return;
    if (m_state.cursor.column + width > maxColumns)
        lineFeed();
    const auto column = std::size_t(m_state.cursor.column);
    CellLine &line = edit(m_state.cursor.line);
    if (line.size() < column + width)
        line.resize(column + width);
    if (width > 0)
        line[column] = {character, 0, m_state.style};
    else if (column > 0)
        line[column - 1].mark = character;
    if (width == 2)
        line[column + 1] = {Cell::rightHalf, 0, m_state.style};
    m_state.cursor.column += width;
}

/// Output that went through a pipe has no carriage returns, so a line feed stands for both.
void LogScreen::lineFeed()
{
    m_state.cursor = {m_state.cursor.line + 1, 0};
    if (m_state.cursor.line <= m_state.lastLine)
        return;
    m_lines[m_state.lastLine % liveLines].block = m_block;
    Line &reused = m_lines[++m_state.lastLine % liveLines];
    if (m_state.lastLine >= liveLines)
        m_retire(m_state.lastLine - liveLines, reused);
    reused.cells.clear();
    reused.firstWrite = reused.lastWrite = -1;
}

void LogScreen::moveTo(qint64 line, int column)
{
    m_state.cursor = {std::clamp(line, firstLiveLine(), m_state.lastLine),
                      std::clamp(column, 0, std::max(maxJumpColumn, m_state.cursor.column))};
}

void LogScreen::readText(char32_t code)
{
    m_state.mode = Mode::Text;
    int &column = m_state.cursor.column;
    if (code == '\n') {
        lineFeed();
    } else if (code == '\r') {
        column = 0;
    } else if (code == '\b') {
        column = std::max(0, column - 1);
    } else if (code == '\t') {
        column = std::min(maxColumns, column / 8 * 8 + 8);
    } else if (code == 0x1b) {
        m_state.mode = Mode::Escape;
        m_state.isPrivate = false;
    } else {
        put(code);
    }
}

void LogScreen::readEscape(std::uint8_t byte)
{
    if (byte >= ' ' && byte < '0') {
        m_state.isPrivate = true;
        return;
    }
    m_state.mode = Mode::Text;
    if (m_state.isPrivate)
        return;
    if (byte == '[') {
        m_state.mode = Mode::Control;
        m_state.arguments = {};
        m_state.argumentCount = 1;
    } else if (byte == ']' || byte == 'P' || byte == '_' || byte == '^') {
        m_state.mode = Mode::String;
        m_state.stringLength = 0;
    } else if (byte == '7' || byte == '8') {
        runControl(byte == '7' ? 's' : 'u');
    } else if (byte == 'M') {
        moveTo(m_state.cursor.line - 1, m_state.cursor.column);
    }
}

void LogScreen::readControl(std::uint8_t byte)
{
    if (byte >= '0' && byte <= '9') {
        std::uint16_t &argument = m_state.arguments[m_state.argumentCount - 1];
        argument = std::uint16_t(std::min(argument * 10 + (byte - '0'), 9999));
    } else if ((byte == ';' || byte == ':') && m_state.argumentCount < m_state.arguments.size()) {
        ++m_state.argumentCount;
    } else if (byte >= ' ' && byte < '@') {
        m_state.isPrivate = true;
    } else {
        m_state.mode = Mode::Text;
        if (!m_state.isPrivate)
            runControl(char(byte));
    }
}

void LogScreen::runControl(char command)
{
    const auto [line, column] = m_state.cursor;
    const int count = std::max<int>(1, m_state.arguments[0]);
    switch (command) {
    case 'A':
    case 'F':
        return moveTo(line - count, command == 'A' ? column : 0);
    case 'B':
    case 'E':
        return moveTo(line + count, command == 'B' ? column : 0);
    case 'C':
    case 'D':
        return moveTo(line, command == 'C' ? column + count : column - count);
    case 'G':
        return moveTo(line, count - 1);
    case 'H': // There is no top of the screen to go to, so what follows gets a line of its own.
        return column > 0 ? lineFeed() : void();
    case 'J':
        for (qint64 below = line; m_state.arguments[0] == 0 && below <= m_state.lastLine; ++below)
            below == line ? eraseInLine(0) : edit(below).clear();
        return;
    case 'K':
        return eraseInLine(m_state.arguments[0]);
    case 'm':
        return setStyle();
    case 's':
        m_state.savedCursor = m_state.cursor;
        return;
    case 'u':
        return moveTo(m_state.savedCursor.line, m_state.savedCursor.column);
    default:
        return;
    }
}

void LogScreen::eraseInLine(int part)
{
    CellLine &line = edit(m_state.cursor.line);
    const auto column = std::size_t(m_state.cursor.column);
    if (part == 1)
        std::fill_n(line.begin(), std::min(line.size(), column + 1), Cell());
    else
        line.resize(part == 0 ? std::min(line.size(), column) : 0);
}

void LogScreen::setStyle()
{
    // What codes 1 to 9 switch on, and 21 to 29 off.
    static constexpr std::array<std::uint32_t, 10> flags{0,
                                                         CellStyle::Bold,
                                                         CellStyle::Faint,
                                                         CellStyle::Italic,
                                                         CellStyle::Underline,
                                                         0,
                                                         0,
                                                         CellStyle::Reverse,
                                                         0,
                                                         CellStyle::Strike};
    CellStyle &style = m_state.style;
    std::size_t at = 0;
    const auto next = [&] { return std::uint8_t(at < m_state.argumentCount ? m_state.arguments[at++] : 0); };
    while (at < m_state.argumentCount) {
        const int code = next();
        const int digit = code % 10;
        const bool isBright = code >= 90 && code < 108 && digit < 8;
        CellColor &color = code / 10 == 3 || code / 10 == 9 ? style.foreground : style.background;
        if (code == 0)
            style = {};
        else if (code < 10)
            style.flags |= flags[digit];
        else if (code > 20 && code < 30)
            style.flags &= ~(flags[digit] | (code == 22 ? flags[1] : 0));
        else if (code == 38 || code == 48)
            color = next() == 5 ? CellColor{CellColor::Indexed, next()}
                                : CellColor{CellColor::Direct, next(), next(), next()};
        else if (code == 39 || code == 49)
            color = {};
        else if (isBright || (code >= 30 && code < 48))
            color = {CellColor::Indexed, std::uint8_t(digit + (isBright ? 8 : 0))};
    }
}

} // namespace sortie::ui
