#pragma once

#include "base/result.h"
#include "base/units.h"

#include <chrono>
#include <curl/curl.h>
#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

namespace sortie::net {

/// The one place that drives libcurl, for one thread: a transfer at a time, on connections that are kept.
/// No error and no line of the log holds more of an address than its host and port.
class Transfer {
public:
    /// libcurl reads up to eleven times in a turn, and all of that should stay in the processor's cache.
    static constexpr std::size_t readSize = 32 * kibibyte;
    static constexpr std::size_t mostPerTurn = 11 * readSize;

    /// Certificates are checked against this machine's roots and `extraRoots`, which are PEM.
    Transfer(std::string extraRoots, std::stop_token stop);
    ~Transfer();

    /// Gives up the transfer before, and forgets its options. `verb` is for the log.
    Result<void> begin(const std::string &verb, const std::string &url);
    template <typename Value>
    void set(CURLoption option, Value value)
    {
        curl_easy_setopt(m_easy.get(), option, value);
    }
    /// A transfer has one list.
    void setList(CURLoption option, const std::vector<std::string> &lines);
    template <typename Value>
    [[nodiscard]] Value info(CURLINFO what) const
    {
        Value value{};
        curl_easy_getinfo(m_easy.get(), what, &value);
        return value;
    }

    /// Goes on until `isEnough`, or to the end. Fails only where the transfer did before there was enough.
    Result<void> runUntil(const std::function<bool()> &isEnough = [] { return false; });

    [[nodiscard]] CURLcode outcome() const { return m_outcome.value_or(CURLE_OK); }
    /// Whether the request may have reached the server.
    [[nodiscard]] bool wasSent() const { return m_wasSent; }
    [[nodiscard]] const std::string &host() const { return m_host; }

    /// How long the server may stay silent.
    std::chrono::milliseconds silence{60'000};
    /// Each line of a response's head, or of a mail server's answers, without its end.
    std::function<void(std::string_view line)> onLine;
    /// Returning false ends the transfer.
    std::function<bool(std::string_view bytes)> onBytes;

private:
    using Clock = std::chrono::steady_clock;

    void setCallbacks();
    void end(CURLcode outcome);
    [[nodiscard]] Error explain() const;

    std::string m_roots;
    std::stop_token m_stop;
    std::unique_ptr<CURLU, void (*)(CURLU *)> m_url{nullptr, curl_url_cleanup};
    std::unique_ptr<curl_slist, void (*)(curl_slist *)> m_list{nullptr, curl_slist_free_all};
    std::unique_ptr<CURL, void (*)(CURL *)> m_easy{nullptr, curl_easy_cleanup};
    std::unique_ptr<CURLM, CURLMcode (*)(CURLM *)> m_multi{nullptr, curl_multi_cleanup};
    std::string m_verb;
    std::string m_scheme;
    std::string m_host;
    std::string m_port;
    Clock::time_point m_start;
    std::optional<CURLcode> m_outcome = CURLE_OK; ///< None while a transfer is under way.
    bool m_wasSent = false;
};

} // namespace sortie::net
