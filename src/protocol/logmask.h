#pragma once

#include <string>
#include <string_view>

/// Keeps secrets out of this program's log. Thread-safe.
namespace sortie::protocol {

struct StartJob;

/// Call it wherever a secret enters the program. It is cheap: the work is left to the next line.
void hideFromLog(std::string_view secret);
/// The address, and its path alone, which is often a webhook's password.
void hideWebhookFromLog(std::string_view address);
/// The job's secrets, and the keys, logins and webhook that are used for it.
void hideFromLog(const StartJob &start);
/// The values of this program's variables that are named like a key, a token or a password.
void hideVariablesFromLog();

/// With "***" for each hidden value, and for the login and the query of any web address.
std::string maskedForLog(std::string_view text);

} // namespace sortie::protocol
