#include "cli/output.h"

#include "platform/console.h"
#include "platform/fd.h"
#include "support/logging.h"
#include "support/text.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <iostream>

namespace sortie::cli {

void printBytes(std::string_view bytes)
{
    // SIGPIPE is ignored for the sake of the network, so `sortie job logs | head` has to be ended here.
    if (const auto written = writeAll(standardOutput, bytes, "to standard output"); !written) {
        if (written.error().code != ErrorCode::Disconnected)
            printError(written.error());
        std::_Exit(1);
    }
}

void printLine(const QString &text)
{
    printBytes(text.toStdString() + '\n');
}

void printJson(const QJsonValue &value)
{
    const QJsonDocument document =
        value.isArray() ? QJsonDocument(value.toArray()) : QJsonDocument(value.toObject());
    printBytes(document.toJson(QJsonDocument::Compact).toStdString() + '\n');
}

/// In a terminal's columns, of which East Asian characters and their punctuation take two.
static qsizetype widthOf(const QString &text)
{
    return text.size() + std::ranges::count_if(text, [](QChar c) {
               const char16_t code = c.unicode();
               return (code >= 0x2e80 && code <= 0xd7a3) || (code >= 0xff01 && code <= 0xff60);
           });
}

void printTable(const QStringList &header, const QList<QStringList> &rows)
{
    const QList<QStringList> lines = header.isEmpty() ? rows : QList<QStringList>{header} + rows;
    QList<qsizetype> widths;
    for (const QStringList &cells : lines) {
        widths.resize(std::max(widths.size(), cells.size()));
        for (qsizetype column = 0; column < cells.size(); ++column)
            widths[column] = std::max(widths[column], widthOf(cells[column]));
    }
    QString text;
    for (const QStringList &cells : lines) {
        QString line;
        for (qsizetype column = 0; column < cells.size(); ++column)
            line += printable(cells[column]) + QString(widths[column] + 2 - widthOf(cells[column]), ' ');
        while (line.endsWith(' '))
            line.chop(1);
        text += line + '\n';
    }
    printBytes(text.toStdString());
}

QString clockTime(double seconds)
{
    return QDateTime::fromSecsSinceEpoch(qint64(seconds)).toString("yyyy-MM-dd HH:mm");
}

QString printable(QString text)
{
    std::ranges::replace_if(text, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return text;
}

void printNote(const QString &text)
{
    std::cerr << text.toStdString() + '\n';
}

void printWarning(const Message &message)
{
    qCInfo(appLog, "Warned the user: %s", message.english().c_str()); // Most are advice, and no fault.
    printNote(Tr::tr("warning: %1").arg(message));
}

void printWarning(const QString &text)
{
    printWarning(Message(text));
}

void printWarning(const Error &error)
{
    printWarning(error.message);
}

void printError(const Error &error)
{
    if (!error.message.empty())
        printNote(Tr::tr("error: %1").arg(error.message));
    for (const QString &line : toQt(error.detail).split('\n', Qt::SkipEmptyParts))
        printNote("  | " + line);
}

bool canPrompt()
{
    return isTerminal(standardInput) && isTerminal(standardError);
}

Result<void> confirm(const QString &question, bool alreadyAgreed)
{
    if (alreadyAgreed)
        return {};
    if (!canPrompt())
        return makeError(ErrorCode::NeedsConsent, Tr::tr("%1 Add --yes to agree.").arg(question));
    std::cerr << question.toStdString() << " [y/N] ";
    std::string answer;
    std::getline(std::cin, answer);
    if (toQt(answer).trimmed().startsWith('y', Qt::CaseInsensitive))
        return {};
    return makeError(ErrorCode::Cancelled, Tr::tr("Nothing was done."));
}

} // namespace sortie::cli
