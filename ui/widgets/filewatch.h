#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace sortie::ui {

/// Says when a file, which need not exist yet, may have changed. It costs nothing while the file is still.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(QString path, QObject *parent = nullptr);

signals:
    /// At most twenty times a second.
    void changed();

private:
    void arm();

    QString m_path;
    QFileSystemWatcher m_watcher;
    QTimer m_timer;
};

} // namespace sortie::ui
