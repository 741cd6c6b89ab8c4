#include "vision/checkpoint/refusal.h"

#include <algorithm>

namespace sortie::vision {

void refuseDamaged(const std::string &finding)
{
    throw Refusal(ErrorCode::BadInput,
                  "The checkpoint is damaged: " + finding + ". Copy or download it again.");
}

void refuseCutOff()
{
    throw Refusal(ErrorCode::BadInput,
                  "The checkpoint is truncated: its end is missing, as after an incomplete download. "
                  "Download it again, or wait until the trainer has written it.");
}

void refuseUnsupported(std::string message)
{
    throw Refusal(ErrorCode::Unsupported, std::move(message));
}

std::string printable(std::string_view name)
{
    std::string text(name.substr(0, 80));
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    return text;
}

std::string listOf(const std::set<std::string> &names)
{
    constexpr std::size_t mostNamed = 12;
    std::string list;
    std::size_t named = 0;
    for (const std::string &name : names) {
        if (named++ < mostNamed)
            list += (list.empty() ? "" : ", ") + name;
    }
    return named > mostNamed ? list + " and " + std::to_string(named - mostNamed) + " more" : list;
}

} // namespace sortie::vision
