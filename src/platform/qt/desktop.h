#pragma once

#include <QString>

#include <functional>

/// What Qt cannot ask of the desktop.
namespace sortie {

/// Whether the keychain is there and locked, which QtKeychain does not tell.
bool isKeychainLocked();

/// Both are plain text.
void notifyDesktop(const QString &summary, const QString &body);

/// Calls back later, from the event loop, if the desktop prefers a dark theme. Qt 6.4 does not read this
/// itself.
void ifDesktopPrefersDark(const std::function<void()> &then);

} // namespace sortie
