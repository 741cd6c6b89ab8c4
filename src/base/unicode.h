#pragma once

#include <string>
#include <string_view>

/// Text for code without Qt, which has nobody to refuse a file to. The client uses support/usertext.h.
namespace sortie {

/// Turns a file that comes in pieces, cut anywhere, into UTF-8. Only a byte order mark makes it UTF-16, and
/// other bytes pass unchecked.
class TextDecoder {
public:
    /// The result lasts as long as `bytes`, and until the next call.
    std::string_view decode(std::string_view bytes);

private:
    enum class Encoding { Unknown, Utf8, Utf16Little, Utf16Big };

    Encoding m_encoding = Encoding::Unknown;
    std::string m_undecoded;
    std::string m_text;
};

/// With U+FFFD for whatever is not UTF-8.
std::string validUtf8(std::string_view bytes);

/// A whole file, through both of the above.
std::string decodedText(std::string_view bytes);

} // namespace sortie
