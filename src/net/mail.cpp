#include "net/mail.h"

#include "base/hash.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "net/transfer.h"
#include "net/webclient.h"
#include "platform/system.h"

#include <algorithm>
#include <ctime>

namespace sortie::net {

namespace {

/// Encoded whatever it holds, so that no text can end the header or add another.
std::string encodedHeader(std::string text)
{
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
    std::string header;
    for (std::string_view rest = text; !rest.empty();) {
        std::size_t size = std::min<std::size_t>(rest.size(), 36);
        while (size < std::min<std::size_t>(rest.size(), 40) && (rest[size] & 0xc0) == 0x80)
            ++size; // A word holds whole characters.
        header += (header.empty() ? "=?UTF-8?B?" : "\r\n =?UTF-8?B?") + base64(rest.substr(0, size)) + "?=";
        rest.remove_prefix(size);
    }
    return header;
}

std::string compose(const std::string &from, const std::string &to, const Mail &mail)
{
    const std::string id =
        digestOf(std::to_string(unixTime()) + mail.subject).hex() + from.substr(from.find('@'));
    std::string message =
        "From: Sortie <" + from + ">\r\nTo: " + to + "\r\nSubject: " + encodedHeader(mail.subject) +
        "\r\nDate: " + formatUtc("%a, %d %b %Y %H:%M:%S +0000", std::time(nullptr)) + "\r\nMessage-ID: <" +
        id +
        ">\r\nAuto-Submitted: auto-generated\r\nMIME-Version: 1.0\r\n"
        "Content-Type: text/plain; charset=UTF-8\r\nContent-Transfer-Encoding: base64\r\n\r\n";
    for (std::size_t at = 0; at < mail.body.size(); at += 57)
        message += base64(std::string_view(mail.body).substr(at, 57)) + "\r\n";
    return message;
}

Error explain(const Transfer &transfer, const Error &error, const std::string &said, const Message &refusal)
{
    const auto denied = [&](const Message &sentence) {
        return Error{ErrorCode::Denied, sentence + (said.empty() ? "" : " " + phrase("It said: %1", said))};
    };
    const std::string &host = transfer.host();
    if (transfer.outcome() == CURLE_LOGIN_DENIED)
        return denied(phrase("%1 refused the user name or password. Correct them in Settings.", host));
    if (transfer.outcome() == CURLE_USE_SSL_FAILED)
        return denied(phrase("%1 will not encrypt. Check the port, and the kind of encryption.", host));
    if (!said.empty())
        return denied(transfer.wasSent() ? refusal
                                         : phrase("%1 does not take mail from this machine.", host));
    if (error.code != ErrorCode::Disconnected || transfer.outcome() == CURLE_SSL_CONNECT_ERROR)
        return error;
    return {error.code,
            phrase("%1 closed the connection or stopped answering. Check the port, and the kind of "
                   "encryption.",
                   host)};
}

} // namespace

Result<void> sendMail(const protocol::MailServer &server, const std::string &extraRoots,
                      const std::optional<Mail> &mail)
{
    const bool isEncrypted = server.security == "tls" || server.security == "starttls";
    if (!server.user.empty() && !isEncrypted)
        return Error{ErrorCode::BadInput,
                     phrase("Sortie sends no password in the clear. Choose STARTTLS or TLS in Settings.")};
    if (mail)
        SORTIE_TRY(protocol::checkMailAddresses(server.from + "," + mail->to));

    std::string said;
    std::string unsent;
    Transfer transfer(extraRoots, {});
    transfer.silence = std::chrono::seconds(15);
    transfer.onLine = [&said](std::string_view line) {
        if (line.starts_with('4') || line.starts_with('5'))
            said = lastLines(line, 1);
    };
    const std::string host =
        contains(server.host, ":") ? "[" + server.host + "]" : percentEncoded(server.host);
    // The path is the name to greet with, which would otherwise be this machine's.
    SORTIE_TRY(transfer.begin("MAIL", (server.security == "tls" ? "smtps://" : "smtp://") + host + ":" +
                                          std::to_string(server.port) + "/%5B127.0.0.1%5D"));
    transfer.set(CURLOPT_PROXY, "");
    transfer.set(CURLOPT_CONNECTTIMEOUT, 60L);          // It covers the greeting and signing in too.
    transfer.set(CURLOPT_SERVER_RESPONSE_TIMEOUT, 30L); // libcurl blocks for the answer to the message.
    transfer.set(CURLOPT_USE_SSL, long(isEncrypted ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    transfer.set(CURLOPT_CONNECT_ONLY, long(!mail));
    if (!server.user.empty()) {
        transfer.set(CURLOPT_USERNAME, server.user.c_str());
        transfer.set(CURLOPT_PASSWORD, server.password.c_str());
    }
    std::string to;
    if (mail) {
        std::vector<std::string> recipients;
        for (const std::string_view part : split(mail->to, ','))
            to += (to.empty() ? "" : ", ") + recipients.emplace_back(trimmed(part));
        unsent = compose(server.from, to, *mail);
        const auto read = [](char *buffer, std::size_t, std::size_t room, std::string *text) {
            const std::size_t count = text->copy(buffer, room);
            text->erase(0, count);
            return count;
        };
        transfer.set(CURLOPT_MAIL_FROM, server.from.c_str());
        transfer.setList(CURLOPT_MAIL_RCPT, recipients);
        transfer.set(CURLOPT_UPLOAD, 1L);
        transfer.set(CURLOPT_READFUNCTION, +read);
        transfer.set(CURLOPT_READDATA, &unsent);
    }
    if (const Result<void> sent = transfer.runUntil(); !sent)
        return explain(transfer, sent.error(), said,
                       phrase("The mail server refused the message from %1 to %2.", server.from, to));
    return {};
}

} // namespace sortie::net
