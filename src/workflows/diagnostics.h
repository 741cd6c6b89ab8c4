#pragma once

#include <QJsonObject>

/// The state of this installation, for "sortie doctor" and for a bug report. It holds no secret.
namespace sortie::core {

/// Returns within seconds, whatever hangs: checks that are late are left running, and reported as such. It
/// signs in nowhere and asks nothing. The main thread must be running its event loop, for the keychain.
QJsonObject diagnose();

/// What diagnose() found, for people.
QString describeDiagnosis(const QJsonObject &diagnosis);

/// The log's last lines.
QString recentLog();

} // namespace sortie::core
