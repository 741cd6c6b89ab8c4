#pragma once

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace sortie::test {

/// Adds to a file as a running job would, making it and its folders first if need be.
inline void append(const QString &path, QByteArrayView bytes)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QFile file(path);
    if (!file.open(QIODevice::Append) || file.write(bytes.data(), bytes.size()) != bytes.size())
        qFatal("Cannot append to %s", qPrintable(path));
}

} // namespace sortie::test
