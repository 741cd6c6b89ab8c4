#pragma once

#include "spec/load.h"
#include "spec/textfile.h"
#include "support/background.h"

#include <QFileSystemWatcher>
#include <QTimer>

class QTextDocument;

namespace sortie::ui {

/// One open spec file. Its text is the only state: the form edits that too, so both share one undo history.
class SpecDocument : public QObject {
    Q_OBJECT

public:
    enum class DiskState {
        Same,     ///< The file is as it was last read or saved.
        Conflict, ///< It changed while there were unsaved edits here.
        Missing,  ///< It was removed, or cannot be read.
    };

    explicit SpecDocument(QObject *parent = nullptr);
    ~SpecDocument() override;

    /// Brings back the file's unsaved edits, if any were left, as a step that can be undone.
    Result<void> open(const QString &path);
    /// Unsaved edits are kept for the next open().
    void close();
    /// Refuses to write over a Conflict, or a file that cannot be read.
    Result<void> save();
    /// Takes the file's text, as a step that can be undone.
    void revert();
    /// Settles a Conflict in favour of the text here.
    void keepEdits();

    [[nodiscard]] QString path() const { return m_path; }
    [[nodiscard]] QString text() const { return m_plain; }
    [[nodiscard]] QTextDocument *textDocument() const { return m_text; }
    [[nodiscard]] bool isModified() const;
    [[nodiscard]] DiskState diskState() const { return m_diskState; }
    /// Why a file that is there cannot be read; otherwise empty.
    [[nodiscard]] QString readProblem() const { return m_readProblem; }
    /// What the text says. It lags a moment behind typing, until catchUp().
    [[nodiscard]] const spec::LoadedSpec &loaded() const { return m_loaded; }
    void catchUp();

    /// Changes the text to `edited` as one step. Steps in a row from one `author` are undone together.
    Result<void> apply(const Result<QString> &edited, const void *author = nullptr);
    /// Keeps the next step apart from the last, whoever its author is.
    void endStep() { m_lastAuthor = nullptr; }
    void applyFix(const spec::Problem &problem);
    void undo();
    void redo();

signals:
    void loadedChanged();
    /// isModified() or diskState() may have changed.
    void stateChanged();
    /// apply() changed the text at this position.
    void editedAt(int position);

private:
    void textChanged();
    void loadInBackground();
    void findUnreadParams();
    void checkDisk();
    void setDiskState(DiskState state);
    void keepDraft();

    QTextDocument *m_text;
    QString m_plain; ///< m_text's contents.
    QString m_path;
    spec::TextFile m_file; ///< As last seen on disk.
    QString m_base;        ///< What the edits here started from.
    QString m_readProblem;
    DiskState m_diskState = DiskState::Same;
    spec::LoadedSpec m_loaded;
    bool m_loadedIsStale = false;
    const void *m_lastAuthor = nullptr;
    QStringList m_unmentioned; ///< The parameters that the text does not read.
    QStringList m_unread;      ///< Those that the project's files did not read either, when last searched.
    Background m_loader;
    Background m_paramSearch;
    QTimer m_loadTimer;
    QTimer m_draftTimer;
    QTimer m_diskTimer;
    QFileSystemWatcher m_watcher;
};

} // namespace sortie::ui
