#include "net/mail.h"

#include "base/hash.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"

#include <algorithm>
#include <array>
#include <ctime>

namespace sortie::net {

namespace {

/// Sends a line, if there is one, and returns the whole answer, which must start with the `expected` digit.
Result<std::string> exchange(Connection &connection, const std::string &line, char expected,
                             const std::string &refusal)
{
    if (!line.empty())
        SORTIE_TRY(connection.write(line + "\r\n"));
    std::string answer;
    for (bool more = true; more && answer.size() < 64 * kibibyte;) {
        SORTIE_LET(part, connection.readLine());
        more = part.size() > 3 && part[3] == '-';
        answer += part + "\n";
    }
    if (answer.front() != expected)
        return Error{ErrorCode::Denied, refusal + " " + phrase("It said: %1", lastLines(answer, 1))};
    return answer;
}

Result<void> signIn(Connection &connection, const protocol::MailServer &server, const std::string &abilities)
{
    const std::string refusal =
        phrase("%1 refused the user name or password. Correct them in Settings.", server.host);
    if (contains(abilities, "PLAIN")) {
        SORTIE_TRY(exchange(connection, "AUTH PLAIN " + base64('\0' + server.user + '\0' + server.password),
                            '2', refusal));
        return {};
    }
    SORTIE_TRY(exchange(connection, "AUTH LOGIN", '3', refusal));
    SORTIE_TRY(exchange(connection, base64(server.user), '3', refusal));
    SORTIE_TRY(exchange(connection, server.password.empty() ? "=" : base64(server.password), '2', refusal));
    return {};
}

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

std::string currentDate()
{
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    std::array<char, 64> text{};
    std::strftime(text.data(), text.size(), "%a, %d %b %Y %H:%M:%S +0000", ::gmtime_r(&now, &parts));
    return text.data();
}

std::string compose(const std::string &from, const std::string &to, const Mail &mail)
{
    const std::string id =
        digestOf(std::to_string(unixTime()) + mail.subject).hex() + from.substr(from.find('@'));
    std::string message =
        "From: Sortie <" + from + ">\r\nTo: " + to + "\r\nSubject: " + encodedHeader(mail.subject) +
        "\r\nDate: " + currentDate() + "\r\nMessage-ID: <" + id +
        ">\r\nAuto-Submitted: auto-generated\r\nMIME-Version: 1.0\r\n"
        "Content-Type: text/plain; charset=UTF-8\r\nContent-Transfer-Encoding: base64\r\n\r\n";
    for (std::size_t at = 0; at < mail.body.size(); at += 57)
        message += base64(std::string_view(mail.body).substr(at, 57)) + "\r\n";
    return message;
}

} // namespace

Result<Connection> openMailServer(const protocol::MailServer &server, const std::string &extraRoots)
{
    const std::string hello = "EHLO [127.0.0.1]";
    const std::string unwilling = phrase("%1 does not take mail from this machine.", server.host);
    SORTIE_LET(connection, Connection::open(server.host, server.port));
    if (server.security == "tls")
        SORTIE_TRY(connection.startTls(server.host, extraRoots));
    SORTIE_TRY(exchange(connection, {}, '2', unwilling));
    if (server.security == "starttls") {
        SORTIE_TRY(exchange(connection, hello, '2', unwilling));
        SORTIE_TRY(exchange(
            connection, "STARTTLS", '2',
            phrase("%1 will not encrypt. Check the port, and the kind of encryption.", server.host)));
        SORTIE_TRY(connection.startTls(server.host, extraRoots));
    }
    SORTIE_LET(abilities, exchange(connection, hello, '2', unwilling));
    if (!server.user.empty() && server.security != "tls" && server.security != "starttls")
        return Error{ErrorCode::BadInput,
                     phrase("Sortie sends no password in the clear. Choose STARTTLS or TLS in Settings.")};
    if (!server.user.empty())
        SORTIE_TRY(signIn(connection, server, abilities));
    return std::move(connection);
}

Result<void> sendMail(Connection &connection, const std::string &from, const Mail &mail)
{
    SORTIE_TRY(protocol::checkMailAddresses(from + "," + mail.to));
    SORTIE_TRY(exchange(connection, "MAIL FROM:<" + from + ">", '2',
                        phrase("The mail server refused the sender %1.", from)));
    std::string recipients;
    for (const std::string_view part : split(mail.to, ',')) {
        const std::string address(trimmed(part));
        SORTIE_TRY(exchange(connection, "RCPT TO:<" + address + ">", '2',
                            phrase("The mail server refused the recipient %1.", address)));
        recipients += (recipients.empty() ? "" : ", ") + address;
    }
    SORTIE_TRY(exchange(connection, "DATA", '3', phrase("The mail server refused the message.")));
    SORTIE_TRY(exchange(connection, compose(from, recipients, mail) + ".", '2',
                        phrase("The mail server refused the message.")));
    logIfFailed(connection.write("QUIT\r\n"));
    return {};
}

} // namespace sortie::net
