#pragma once

#include "base/result.h"

#include <QStringList>
#include <QTemporaryDir>

class QJsonDocument;

namespace sortie::test {

QString sourcePath(const QString &relative);
QString buildPath(const QString &relative);
/// Below the folder that packaging/setup.sh fills, such as "trainers/bin/python".
QString depsPath(const QString &relative);
/// Below SORTIE_TEST_DATA, or ../shared/data. Empty where the file is absent: the test then skips.
QString sharedData(const QString &relative);

/// A scratch folder. While it lives, SORTIE_HOME lies inside it and Sortie's programs are those of this
/// build.
class Scratch {
public:
    Scratch();

    [[nodiscard]] QString path(const QString &relative = {}) const;
    /// Makes the folders above the file, and returns its path.
    QString write(const QString &relative, const QByteArray &bytes) const;

private:
    QTemporaryDir m_folder;
};

/// Empty for a missing file.
QByteArray contentsOf(const QString &path);

struct Outcome {
    int status = -1; ///< -1 after a crash or a time-out.
    QByteArray out;
    QByteArray err;

    [[nodiscard]] QJsonDocument json() const;
};

Outcome runProgram(const QString &program, const QStringList &arguments, const QString &folder = {},
                   int timeoutSeconds = 120);
Outcome runSortie(const QStringList &arguments, const QString &folder = {}, int timeoutSeconds = 120);

template <typename T>
std::string failureOf(const Result<T> &result)
{
    return result ? "" : result.error().message.english() + "\n" + result.error().detail;
}

} // namespace sortie::test

/// QVERIFY2 for a long text. Qt cuts a failure's own message at 1,024 bytes, and the cause usually comes
/// last.
#define VERIFY_SHOWING(condition, text)                                                                      \
    do {                                                                                                     \
        const bool holds = (condition);                                                                      \
        if (!holds)                                                                                          \
            qInfo("%s", text);                                                                               \
        QVERIFY2(holds, #condition);                                                                         \
    } while (false)

/// QVERIFY for a Result, which prints its error.
#define VERIFY_OK(...)                                                                                       \
    do {                                                                                                     \
        const auto &verified = (__VA_ARGS__);                                                                \
        VERIFY_SHOWING(bool(verified), sortie::test::failureOf(verified).c_str());                           \
    } while (false)

/// QVERIFY that a QString or QByteArray holds a piece of text, which prints the whole.
#define VERIFY_CONTAINS(whole, piece)                                                                        \
    do {                                                                                                     \
        const QString searched = QString().append(whole);                                                    \
        VERIFY_SHOWING(searched.contains(piece), qPrintable(searched));                                      \
    } while (false)
