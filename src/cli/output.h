#pragma once

#include "base/result.h"

#include <QStringList>

class QJsonValue;

/// Results go to standard output; progress, warnings and errors to standard error.
namespace sortie::cli {

void printLine(const QString &text);
void printBytes(std::string_view bytes);
/// An object or an array.
void printJson(const QJsonValue &value);
/// Aligned columns. Control characters in a cell are replaced, since cells hold other people's text.
void printTable(const QStringList &header, const QList<QStringList> &rows);
/// For a cell: "2026-12-25 14:05".
QString clockTime(double seconds);
/// With a space for each control character.
QString printable(QString text);

void printNote(const QString &text);
void printWarning(const Message &message);
void printWarning(const QString &text);
/// Without its detail.
void printWarning(const Error &error);
void printWarnings(const auto &warnings)
{
    for (const auto &warning : warnings)
        printWarning(warning);
}

void printError(const Error &error);

/// Whether there is a person at a terminal to ask.
bool canPrompt();
/// Asks a yes-or-no question, unless --yes has answered it. Without a terminal it fails with NeedsConsent.
Result<void> confirm(const QString &question, bool alreadyAgreed);

} // namespace sortie::cli
