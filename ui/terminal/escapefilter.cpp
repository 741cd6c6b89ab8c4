#include "terminal/escapefilter.h"

#include <QString>

#include <algorithm>

namespace sortie::ui {

namespace {

constexpr char escape = '\x1b';
constexpr std::size_t maxHeldBytes = 256;
constexpr std::size_t maxArguments = 16;
constexpr int maxRepeats = 500;

bool isPrintableAscii(char byte)
{
    return byte >= ' ' && byte < 0x7f;
}

bool hasLongNumber(std::string_view sequence)
{
    int digits = 0;
    return std::ranges::any_of(sequence,
                               [&](char c) { return (digits = c >= '0' && c <= '9' ? digits + 1 : 0) > 4; });
}

} // namespace

void EscapeFilter::filter(std::string_view bytes, std::string &passed)
{
    for (const char32_t code : m_decoder.decode(bytes).toUcs4()) {
        if (code < 0x80)
            read(char(code), passed);
        else
            readNonAscii(code, passed);
    }
}

void EscapeFilter::read(char byte, std::string &passed)
{
    const auto code = std::uint8_t(byte);
    if (byte == escape || code == 0x18 || code == 0x1a || (byte == '\a' && m_mode == Mode::String)) {
        if (m_mode == Mode::String)
            endString(passed);
        m_mode = byte == escape ? Mode::Escape : Mode::Text;
        m_held = escape;
    } else if (m_mode == Mode::String) {
        if (m_held.size() < maxHeldBytes && code >= ' ')
            m_held += byte;
    } else if (code < ' ') {
        passed += byte;
    } else if (m_mode != Mode::Text) {
        readEscape(byte, passed);
    } else if (isPrintableAscii(byte)) {
        passed += byte;
        m_lastCharacter = byte;
    }
}

void EscapeFilter::readNonAscii(char32_t code, std::string &passed)
{
    // C1 controls have a negative width, which libvterm would add to the cursor.
    const std::string character = code < 0xa0 ? std::string() : QString::fromUcs4(&code, 1).toStdString();
    if (m_mode == Mode::String)
        m_held += m_held.size() < maxHeldBytes ? character : std::string();
    else if (std::exchange(m_mode, Mode::Text) == Mode::Text && !character.empty())
        passed += m_lastCharacter = character;
}

void EscapeFilter::readEscape(char byte, std::string &passed)
{
    if (!isPrintableAscii(byte)) {
        m_mode = Mode::Text;
        return;
    }
    if (m_held.size() < maxHeldBytes)
        m_held += byte;
    if (m_mode == Mode::Control) {
        if (byte >= '@')
            endControl(passed);
    } else if (m_held.size() == 2 && byte == '[') {
        m_mode = Mode::Control;
    } else if (m_held.size() == 2 && std::string_view("]P_^X").find(byte) != std::string_view::npos) {
        m_mode = Mode::String;
    } else if (byte >= '0') {
        m_mode = Mode::Text;
        // Lines of double size (#) are not drawn, and "ESC SP G" would switch replies to 8-bit codes.
        if (m_held.size() <= 3 && m_held[1] != '#' && m_held[1] != ' ' && byte != '\\')
            passed += m_held;
        if (byte == '8')
            passed += confineCursor;
    }
}

void EscapeFilter::endControl(std::string &passed)
{
    m_mode = Mode::Text;
    const auto separators =
        std::size_t(std::ranges::count_if(m_held, [](char c) { return c == ';' || c == ':'; }));
    if (m_held.size() >= maxHeldBytes || separators >= maxArguments || hasLongNumber(m_held))
        return;
    const char command = m_held.back();
    if (command == 'b') {
        const int count = QByteArrayView(m_held).sliced(2).chopped(1).toInt();
        for (int i = 0; i < std::clamp(count, 1, maxRepeats); ++i)
            passed += m_lastCharacter;
    } else if (m_held[2] == '?' && (command == 'h' || command == 'l')) {
        // libvterm sets only the first of several modes, and ncurses asks for the mouse with two.
        for (const char c : m_held)
            passed += c == ';' ? command + std::string("\x1b[?") : std::string(1, c);
    } else {
        passed += m_held;
    }
}

void EscapeFilter::endString(std::string &passed)
{
    if (m_held.starts_with("\x1b]0;") || m_held.starts_with("\x1b]2;"))
        passed += m_held + '\a';
}

} // namespace sortie::ui
