#pragma once

#include <QMap>
#include <QRandomGenerator>
#include <QStringList>

namespace sortie::test {

using Files = QMap<QString, QString>;

/// One job's folder as it would be on a machine with no caches: made anew from what was launched.
class JobModel {
public:
    /// `data` are the files of inputs. The prepare step is that of `prepareScript`.
    JobModel(const Files &project, const Files &data, const QString &value);

    static const QByteArray prepareScript;

    /// Does one thing that scripts do to their files, and returns the line of shell that does the same.
    QString act(QRandomGenerator &random, const QString &text);

    /// As `grep -r . | sort` prints them.
    [[nodiscard]] QStringList listing() const;
    [[nodiscard]] Files outputs() const;

private:
    struct File {
        QString text;
        QString givenAt; ///< Empty once the job has written to it.
        bool isData = false;
        bool wasMoved = false;
    };

    QMap<QString, File> m_files;
};

} // namespace sortie::test
