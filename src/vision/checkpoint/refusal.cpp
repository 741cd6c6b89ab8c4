#include "vision/checkpoint/refusal.h"
#include "base/phrase.h"

#include <algorithm>

namespace sortie::vision {

void refuseDamaged(const Message &finding)
{
    throw Refusal(ErrorCode::BadInput,
                  phrase("The checkpoint is damaged: %L1. Copy or download it again.", finding));
}

void refuseCutOff()
{
    throw Refusal(ErrorCode::BadInput,
                  phrase("The checkpoint is truncated: its end is missing, as after an incomplete download. "
                         "Download it again, or wait until the trainer has written it."));
}

void refuseUnsupported(Message message)
{
    throw Refusal(ErrorCode::Unsupported, std::move(message));
}

std::string printable(std::string_view name)
{
    std::string text(name.substr(0, 80));
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    return text;
}

Message listOf(const std::set<std::string> &names)
{
    constexpr std::size_t mostNamed = 12;
    std::string list;
    std::size_t named = 0;
    for (const std::string &name : names) {
        if (named++ < mostNamed)
            list += (list.empty() ? "" : ", ") + name;
    }
    return named > mostNamed ? phrase("%1 and %2 more", list, named - mostNamed) : list;
}

} // namespace sortie::vision
