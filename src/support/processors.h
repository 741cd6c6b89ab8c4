#pragma once

#include <QStringList>

/// The kinds of processor that Sortie has programs for, by the names that "uname -m" prints.
namespace sortie::processors {

inline constexpr auto x86 = "x86_64";
inline constexpr auto arm = "aarch64";

/// This computer's comes first.
const QStringList &all();
const QString &own();

/// Where the agent, or "uv" or "micromamba", for that processor lies if it is installed. One for another
/// processor than this computer's has that processor's name after its own.
QString agentPath(const QString &processor);
QString toolPath(const QString &name, const QString &processor);

/// That of a cloud's type of machine.
QString ofInstanceType(const QString &provider, const QString &instanceType);

} // namespace sortie::processors
