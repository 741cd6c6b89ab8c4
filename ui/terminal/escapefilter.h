#pragma once

#include "cells/outputdecoder.h"

#include <string>
#include <string_view>

namespace sortie::ui {

/// Stands between a remote program and libvterm, which trusts its input: version 0.1 overruns an array on a
/// 17th argument, loops without end when asked to repeat nothing, and garbles a character that comes in two
/// pieces. What passes is whole characters and whole sequences of a sane size. Of the strings only a title
/// passes, so nothing can reach the clipboard.
class EscapeFilter {
public:
    /// Does nothing, but makes libvterm move a cursor that lies outside the screen back in, which it forgets
    /// after a resize and after restoring a saved one.
    static constexpr std::string_view confineCursor = "\x1b[1g";

    void filter(std::string_view bytes, std::string &passed);

private:
    enum class Mode { Text, Escape, Control, String };

    void read(char byte, std::string &passed);
    void readNonAscii(char32_t code, std::string &passed);
    void readEscape(char byte, std::string &passed);
    void endControl(std::string &passed);
    void endString(std::string &passed);

    OutputDecoder m_decoder;
    Mode m_mode = Mode::Text;
    std::string m_held;
    std::string m_lastCharacter;
};

} // namespace sortie::ui
