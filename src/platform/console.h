#pragma once

#include <functional>

/// This program's standard streams, its terminal and its signals.
namespace sortie {

inline constexpr int standardInput = 0;
inline constexpr int standardOutput = 1;
inline constexpr int standardError = 2;

bool isTerminal(int stream);
/// As after "| head".
bool hasLostReader(int stream);
/// What is written to `stream` goes to `target` from now on.
void redirect(int stream, int target);

struct TerminalSize {
    int columns = 80;
    int rows = 24;

    bool operator==(const TerminalSize &) const = default;
};
TerminalSize terminalSize();

enum class TerminalMode {
    Hidden, ///< What is typed is not shown.
    Raw,    ///< Nor does any key have a meaning: each is passed on at once.
};
/// Calls `work` in that mode, where standard input is a terminal.
void inTerminalMode(TerminalMode mode, const std::function<void()> &work);

/// A write to a closed pipe, or beyond "ulimit -f", then fails instead of ending the program.
void ignoreWriteSignals();

/// Calls `onReady` once Ctrl+C and a request to terminate no longer end the program, and waits for either.
void waitForInterrupt(const std::function<void()> &onReady);

} // namespace sortie
