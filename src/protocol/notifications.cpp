#include "protocol/notifications.h"

#include "base/phrase.h"
#include "base/textutil.h"

#include <algorithm>

namespace sortie::protocol {

static constexpr auto none = std::string_view::npos;

static bool isVisibleAscii(std::string_view text)
{
    return std::ranges::all_of(text, [](char byte) { return byte > ' ' && byte < 127; });
}

Result<void> checkMailAddresses(std::string_view list)
{
    for (const std::string_view part : split(list.empty() ? " " : list, ',')) {
        const std::string_view address = trimmed(part);
        if (!isVisibleAscii(address) || std::ranges::count(address, '@') != 1 || address.starts_with('@') ||
            address.ends_with('@') || address.find_first_of("<>()\\\";") != none)
            return Error{ErrorCode::BadInput,
                         phrase("\"%1\" is not an e-mail address. Write it as name@example.com.",
                                lastLines(address, 1))};
    }
    return {};
}

Result<WebAddress> WebAddress::parse(std::string_view url)
{
    const Error invalid{
        ErrorCode::BadInput,
        phrase("The webhook is not a web address. Write it as https://HOST/PATH, with no spaces.")};
    WebAddress address{.encrypted = url.starts_with("https://")};
    if (!isVisibleAscii(url) || (!address.encrypted && !url.starts_with("http://")))
        return invalid;
    url = url.substr(0, url.find('#')).substr(url.find("//") + 2);
    std::string_view authority = url.substr(0, url.find_first_of("/?"));
    url.remove_prefix(authority.size());
    address.path = (url.starts_with('/') ? "" : "/") + std::string(url);
    if (const std::size_t at = authority.rfind('@'); at != none) {
        address.account = authority.substr(0, at);
        authority.remove_prefix(at + 1);
    }
    address.authority = authority;

    const std::size_t colon = authority.ends_with(']') ? none : authority.rfind(':');
    const double port = colon == none ? (address.encrypted ? 443 : 80)
                                      : leadingNumber(authority.substr(colon + 1)).value_or(0);
    address.host = authority.substr(0, colon);
    std::erase_if(address.host, [](char c) { return c == '[' || c == ']'; });
    if (address.host.empty() || !(port >= 1 && port <= 65535))
        return invalid;
    address.port = int(port);
    return address;
}

} // namespace sortie::protocol
