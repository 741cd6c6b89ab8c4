#include "terminal/terminalscreen.h"

#include "base/units.h"

#include <algorithm>

namespace sortie::ui {

namespace {

constexpr std::size_t pieceBytes = 2 * kibibyte;
constexpr std::size_t maxBacklog = 8 * mebibyte;
constexpr std::string_view clearScrollback = "\x1b[3J";

CellColor fromVTerm(const VTermColor &color)
{
    if (color.type & VTERM_COLOR_DEFAULT_MASK)
        return {};
    if (VTERM_COLOR_IS_INDEXED(&color))
        return {CellColor::Indexed, color.indexed.idx};
    return {CellColor::Direct, color.rgb.red, color.rgb.green, color.rgb.blue};
}

VTermColor toVTerm(CellColor color, VTermColorType asDefault)
{
    VTermColor result{};
    if (color.kind == CellColor::Indexed)
        vterm_color_indexed(&result, color.red);
    else
        vterm_color_rgb(&result, color.red, color.green, color.blue);
    if (color.kind == CellColor::Default)
        result.type |= asDefault;
    return result;
}

Cell fromVTerm(const VTermScreenCell &cell)
{
    const VTermScreenCellAttrs &has = cell.attrs;
    const std::uint32_t flags = (has.bold ? CellStyle::Bold : 0) | (has.italic ? CellStyle::Italic : 0) |
                                (has.underline ? CellStyle::Underline : 0) |
                                (has.reverse ? CellStyle::Reverse : 0) | (has.strike ? CellStyle::Strike : 0);
    const char32_t character = cell.chars[0];
    const bool isText = character != 0 && character != Cell::rightHalf;
    return {character == 0 ? U' ' : character,
            isText ? cell.chars[1] : 0,
            {fromVTerm(cell.fg), fromVTerm(cell.bg), flags}};
}

VTermScreenCell toVTerm(const Cell &cell)
{
    VTermScreenCell result{};
    result.chars[0] = cell.character == ' ' ? 0 : cell.character;
    result.chars[1] = cell.mark;
    result.width = 1;
    result.attrs.bold = bool(cell.style.flags & CellStyle::Bold);
    result.attrs.italic = bool(cell.style.flags & CellStyle::Italic);
    result.attrs.underline = bool(cell.style.flags & CellStyle::Underline);
    result.attrs.reverse = bool(cell.style.flags & CellStyle::Reverse);
    result.attrs.strike = bool(cell.style.flags & CellStyle::Strike);
    result.fg = toVTerm(cell.style.foreground, VTERM_COLOR_DEFAULT_FG);
    result.bg = toVTerm(cell.style.background, VTERM_COLOR_DEFAULT_BG);
    return result;
}

/// libvterm leaves the right half of a wide character in whatever style the cell had before.
void appendCell(CellLine &line, const VTermScreenCell &source)
{
    Cell cell = fromVTerm(source);
    if (cell.character == Cell::rightHalf && !line.empty())
        cell.style = line.back().style;
    line.push_back(cell);
}

} // namespace

TerminalScreen::TerminalScreen()
    : m_terminal(vterm_new(24, 80), vterm_free), m_screen(vterm_obtain_screen(m_terminal.get()))
{
    vterm_set_utf8(handle(), 1);
    vterm_output_set_callback(
        handle(),
        [](const char *bytes, std::size_t size, void *user) {
            self(user).m_reply.append(bytes, qsizetype(size));
        },
        this);
    m_callbacks.settermprop = [](VTermProp property, VTermValue *value, void *user) {
        self(user).setProperty(property, *value);
        return 1;
    };
    m_callbacks.sb_pushline = [](int columns, const VTermScreenCell *cells, void *user) {
        self(user).pushLine(columns, cells);
        return 1;
    };
    m_callbacks.sb_popline = [](int columns, VTermScreenCell *cells, void *user) {
        return int(self(user).popLine(columns, cells));
    };
    vterm_screen_set_callbacks(m_screen, &m_callbacks, this);
    vterm_screen_enable_altscreen(m_screen, 1);
    vterm_screen_reset(m_screen, 1);
}

void TerminalScreen::enqueue(std::string_view bytes)
{
    m_queue.erase(0, std::exchange(m_queueStart, 0));
    m_filter.filter(bytes, m_queue);
    if (m_queue.size() > maxBacklog)
        skipUnseenLines();
    if (m_queue.size() > maxBacklog) {
        const std::size_t cut = m_queue.size() - maxBacklog / 4;
        m_queue.erase(0, std::min(m_queue.find_first_of("\n\x1b", cut), m_queue.size()));
    }
}

void TerminalScreen::skipUnseenLines()
{
    const std::string_view waiting = std::string_view(m_queue).substr(m_queueStart);
    std::string_view plain = waiting.substr(0, waiting.find('\x1b'));
    for (std::size_t kept = 0; kept <= scrollbackLines + m_rows; ++kept) {
        const std::size_t lineEnd = plain.rfind('\n');
        if (lineEnd == std::string_view::npos)
            return;
        plain = plain.substr(0, lineEnd);
    }
    m_queue.erase(0, std::exchange(m_queueStart, 0) + plain.size());
}

void TerminalScreen::write(std::string_view bytes) const
{
    vterm_input_write(handle(), bytes.data(), bytes.size());
}

void TerminalScreen::interpretSome()
{
    const std::string_view waiting = std::string_view(m_queue).substr(m_queueStart);
    // A piece ends between two characters and between two sequences, so that the queue can be cut there.
    std::size_t size = std::min(waiting.size(), pieceBytes);
    const std::size_t lastEscape = waiting.substr(0, size).rfind('\x1b');
    if (size < waiting.size() && lastEscape != std::string_view::npos && lastEscape > pieceBytes / 2)
        size = lastEscape;
    while (size < waiting.size() && (waiting[size] & 0xc0) == 0x80)
        ++size;
    // libvterm 0.1 does not pass on this request, which `clear` makes.
    if (const std::size_t clear = waiting.substr(0, size).find(clearScrollback); clear == 0)
        m_scrollback.clear();
    else
        size = std::min(size, clear);
    write(waiting.substr(0, size));
    m_queueStart += size;
    if (backlog() == 0) {
        std::string().swap(m_queue);
        m_queueStart = 0;
    }
}

void TerminalScreen::resize(int columns, int rows)
{
    // libvterm 0.1 would keep a scrolling region that no longer fits, and cut off a cursor on an empty line.
    const auto [line, column] = cursor();
    const qint64 row = line - m_topOfScreen;
    const qint64 excess = m_modes.isAlternate ? 0 : std::max<qint64>(0, row + 1 - rows);
    write("\x1b[?69l\x1b[r");
    if (excess > 0)
        write("\x1b[" + std::to_string(excess) + 'S');
    write("\x1b[" + std::to_string(row - excess + 1) + ';' + std::to_string(column + 1) + 'H');
    m_columns = columns;
    m_rows = rows;
    vterm_set_size(handle(), rows, columns);
    write(EscapeFilter::confineCursor);
}

qint64 TerminalScreen::firstLine() const
{
    return m_topOfScreen - (m_modes.isAlternate ? 0 : std::ssize(m_scrollback));
}

const CellLine &TerminalScreen::line(qint64 number) const
{
    const qint64 row = number - m_topOfScreen;
    if (row < 0 && -row <= std::ssize(m_scrollback))
        return m_scrollback.end()[row];
    m_row.clear();
    for (int column = 0; row >= 0 && row < m_rows && column < m_columns; ++column) {
        VTermScreenCell cell{};
        vterm_screen_get_cell(m_screen, {int(row), column}, &cell);
        appendCell(m_row, cell);
    }
    return m_row;
}

bool TerminalScreen::wraps(qint64 number) const
{
    const CellLine &cells = line(number);
    return !m_modes.isAlternate && std::ssize(cells) == m_columns && cells.back().character != ' ';
}

CellPosition TerminalScreen::cursor() const
{
    VTermPos position;
    vterm_state_get_cursorpos(vterm_obtain_state(handle()), &position);
    return {m_topOfScreen + position.row, position.col};
}

void TerminalScreen::setProperty(VTermProp property, const VTermValue &value)
{
    if (property == VTERM_PROP_CURSORVISIBLE) {
        m_modes.showsCursor = value.boolean;
    } else if (property == VTERM_PROP_CURSORSHAPE) {
        m_modes.cursorShape = value.number;
    } else if (property == VTERM_PROP_ALTSCREEN) {
        m_modes.isAlternate = value.boolean;
    } else if (property == VTERM_PROP_MOUSE) {
        m_modes.reportsMouse = value.number != VTERM_PROP_MOUSE_NONE;
    } else if (property == VTERM_PROP_TITLE) {
#if VTERM_VERSION_MAJOR == 0 && VTERM_VERSION_MINOR < 2
        m_modes.title = value.string;
#else
        m_modes.title.resize(value.string.initial ? 0 : m_modes.title.size());
        m_modes.title.append(value.string.str, value.string.len);
#endif
    }
}

void TerminalScreen::pushLine(int columns, const VTermScreenCell *cells)
{
    while (columns > 0 && cells[columns - 1].chars[0] == 0 &&
           VTERM_COLOR_IS_DEFAULT_BG(&cells[columns - 1].bg))
        --columns;
    CellLine &line = m_scrollback.emplace_back();
    line.reserve(columns);
    for (int column = 0; column < columns; ++column)
        appendCell(line, cells[column]);
    if (m_scrollback.size() > scrollbackLines)
        m_scrollback.pop_front();
    ++m_topOfScreen;
}

bool TerminalScreen::popLine(int columns, VTermScreenCell *cells)
{
    if (m_scrollback.empty() || m_modes.isAlternate)
        return false;
    CellLine &line = m_scrollback.back();
    line.resize(columns);
    std::ranges::transform(line, cells, [](const Cell &cell) { return toVTerm(cell); });
    m_scrollback.pop_back();
    --m_topOfScreen;
    return true;
}

} // namespace sortie::ui
