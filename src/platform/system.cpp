#include "platform/system.h"

#include "platform/files.h"

#include <array>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <unistd.h>

namespace sortie {

int currentProcessId()
{
    return ::getpid();
}

std::string bootId()
{
    return readFile("/proc/sys/kernel/random/boot_id").valueOr({});
}

void setVariable(const char *name, const std::string &value)
{
    ::setenv(name, value.c_str(), 1);
}

std::string formatUtc(const char *format, std::int64_t seconds)
{
    const std::time_t time = seconds;
    std::tm parts{};
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, ::gmtime_r(&time, &parts))};
}

std::size_t findBytes(std::string_view text, std::string_view piece)
{
    const void *found = ::memmem(text.data(), text.size(), piece.data(), piece.size());
    return found ? std::size_t(static_cast<const char *>(found) - text.data()) : std::string_view::npos;
}

int cellsOf(char32_t character)
{
    // The user's own locale may know nothing but ASCII.
    static auto *const unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    auto *const own = ::uselocale(unicode);
    const int width = ::wcwidth(wchar_t(character));
    ::uselocale(own);
    return width;
}

} // namespace sortie
