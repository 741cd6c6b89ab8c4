#include "project/specdocument.h"

#include "plan/paramcheck.h"
#include "project/drafts.h"
#include "project/rawtext.h"
#include "spec/paramuse.h"
#include "spec/yaml/parse.h"
#include "support/text.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QPlainTextDocumentLayout>
#include <QTextCursor>

namespace sortie::ui {

SpecDocument::SpecDocument(QObject *parent) : QObject(parent), m_text(new QTextDocument(this))
{
    m_text->setDocumentLayout(new QPlainTextDocumentLayout(m_text));
    const auto setUp = [this](QTimer &timer, int milliseconds, void (SpecDocument::*slot)()) {
        timer.setSingleShot(true);
        timer.setInterval(milliseconds);
        connect(&timer, &QTimer::timeout, this, slot);
    };
    setUp(m_loadTimer, 200, &SpecDocument::loadInBackground);
    setUp(m_draftTimer, 300, &SpecDocument::keepDraft);
    setUp(m_diskTimer, 150, &SpecDocument::checkDisk); // Other editors save in several steps.
    connect(m_text, &QTextDocument::contentsChange, this, &SpecDocument::textChanged);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_diskTimer, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_diskTimer.isActive())
            m_diskTimer.start();
    });
    connect(this, &SpecDocument::loadedChanged, this, [this] {
        if (const QStringList now = spec::unmentionedParams(m_loaded.spec);
            std::exchange(m_unmentioned, now) != now)
            findUnreadParams();
    });
    // The code that reads a parameter is edited in another program.
    connect(&m_diskTimer, &QTimer::timeout, this, &SpecDocument::findUnreadParams);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, &SpecDocument::findUnreadParams);
}

SpecDocument::~SpecDocument()
{
    m_text->disconnect(this);
    keepDraft();
}

Result<void> SpecDocument::open(const QString &path)
{
    SORTIE_LET(file, spec::readTextFile(path));
    close();
    m_text->setPlainText(file.text);
    m_path = path;
    m_file = file;
    m_base = file.text;
    m_watcher.addPaths({path, QFileInfo(path).path()});
    if (const auto draft = drafts::read(path); draft && draft->text != file.text) {
        m_base = draft->base;
        m_diskState = m_base == file.text ? DiskState::Same : DiskState::Conflict;
        logIfFailed(apply(draft->text));
    }
    catchUp();
    emit stateChanged();
    return {};
}

void SpecDocument::close()
{
    keepDraft();
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    m_path.clear();
    m_file = {};
    m_base.clear();
    m_readProblem.clear();
    m_diskState = DiskState::Same;
    m_text->setPlainText({});
    m_loader.cancel();
    m_loadTimer.stop();
    m_loaded = {};
    m_paramSearch.cancel();
    m_unmentioned.clear();
    m_unread.clear();
    m_loadedIsStale = true;
}

Result<void> SpecDocument::save()
{
    checkDisk();
    catchUp();
    if (m_diskState == DiskState::Conflict)
        return makeError(
            ErrorCode::Busy,
            Tr::tr(
                "%1 was changed by another program while you edited it. Choose a version on the Project page.")
                .arg(QFileInfo(m_path).fileName()));
    if (!isModified())
        return {};
    // What another program saved there, and Sortie cannot read, is not written over.
    if (!m_readProblem.isEmpty())
        return makeError(ErrorCode::BadInput, Message(m_readProblem));
    const spec::TextFile file{text(), m_file.format};
    SORTIE_TRY(spec::writeTextFile(m_path, file));
    m_file = file;
    m_base = file.text;
    m_lastAuthor = nullptr;
    setDiskState(DiskState::Same);
    return {};
}

void SpecDocument::revert()
{
    m_base = m_file.text;
    logIfFailed(apply(m_file.text));
    setDiskState(m_diskState == DiskState::Missing ? DiskState::Missing : DiskState::Same);
}

void SpecDocument::keepEdits()
{
    m_base = m_file.text;
    setDiskState(DiskState::Same);
}

bool SpecDocument::isModified() const
{
    return m_diskState == DiskState::Missing || text() != m_file.text;
}

void SpecDocument::catchUp()
{
    if (!m_loadedIsStale || m_path.isEmpty())
        return;
    m_loadTimer.stop();
    m_loader.cancel();
    m_loadedIsStale = false;
    m_loaded = spec::loadTextWithUnread(text(), m_path, m_unread);
    emit loadedChanged();
}

Result<void> SpecDocument::apply(const Result<QString> &edited, const void *author)
{
    SORTIE_TRY(edited);
    const QString old = text();
    if (old == *edited)
        return {};
    qsizetype head = std::ranges::mismatch(old, *edited).in1 - old.begin();
    if (head > 0 && old[head - 1].isHighSurrogate())
        --head;
    qsizetype tail =
        std::mismatch(old.rbegin(), old.rend() - head, edited->rbegin(), edited->rend() - head).first -
        old.rbegin();
    if (tail > 0 && old[old.size() - tail].isLowSurrogate())
        --tail;

    QTextCursor cursor(m_text);
    if (author && author == m_lastAuthor)
        cursor.joinPreviousEditBlock();
    else
        cursor.beginEditBlock();
    cursor.setPosition(int(head));
    cursor.setPosition(int(old.size() - tail), QTextCursor::KeepAnchor);
    cursor.insertText(edited->mid(head, edited->size() - tail - head));
    cursor.endEditBlock();
    m_lastAuthor = author;
    catchUp();
    emit editedAt(int(head + (edited->mid(head, 1) == u"\n" && edited->size() > old.size() ? 1 : 0)));
    return {};
}

void SpecDocument::applyFix(const spec::Problem &problem)
{
    catchUp();
    if (!m_loaded.problems.contains(problem)) // Typing has moved it since it was shown.
        return;
    QStringList lines = spec::yaml::parse(text()).text.split('\n');
    lines[problem.line - 1].replace(problem.column - 1, problem.length, problem.fix);
    logIfFailed(apply(lines.join('\n')));
}

void SpecDocument::undo()
{
    m_text->undo();
    catchUp();
}

void SpecDocument::redo()
{
    m_text->redo();
    catchUp();
}

void SpecDocument::textChanged()
{
    QString plain = rawText(*m_text);
    if (plain == m_plain) // Only its colours have changed.
        return;
    m_plain = std::move(plain);
    m_lastAuthor = nullptr;
    m_loadedIsStale = true;
    m_loader.cancel();
    if (m_path.isEmpty())
        return;
    m_loadTimer.start();
    if (!m_draftTimer.isActive())
        m_draftTimer.start();
    emit stateChanged();
}

void SpecDocument::loadInBackground()
{
    m_loader.run([text = text(), path = m_path, unread = m_unread](
                     std::stop_token) { return spec::loadTextWithUnread(text, path, unread); },
                 [this](spec::LoadedSpec loaded) {
                     m_loadedIsStale = false;
                     m_loaded = std::move(loaded);
                     emit loadedChanged();
                 });
}

void SpecDocument::findUnreadParams()
{
    if (m_unmentioned.isEmpty())
        return m_paramSearch.cancel();
    m_paramSearch.run(
        [loaded = m_loaded](std::stop_token stop) { return core::unreadParamsOf(loaded, stop); },
        [this](const QStringList &unread) {
            if (std::exchange(m_unread, unread) == unread)
                return;
            m_loadedIsStale = true;
            loadInBackground();
        });
}

void SpecDocument::checkDisk()
{
    if (m_path.isEmpty())
        return;
    const auto file = spec::readTextFile(m_path);
    const bool exists = QFileInfo::exists(m_path);
    if (exists && !m_watcher.files().contains(m_path)) // Replacing a file ends the watch on it.
        m_watcher.addPath(m_path);
    m_readProblem = exists && !file ? file.error().message : QString();
    if (!file)
        return setDiskState(DiskState::Missing);
    m_file.format = file->format;
    if (file->text == m_file.text && m_diskState != DiskState::Missing)
        return;
    const bool hasEdits = text() != m_base && text() != file->text;
    m_file = *file;
    m_diskState = DiskState::Same;
    if (hasEdits)
        setDiskState(file->text == m_base ? DiskState::Same : DiskState::Conflict);
    else
        revert();
}

void SpecDocument::setDiskState(DiskState state)
{
    m_diskState = state;
    keepDraft();
    emit stateChanged();
}

void SpecDocument::keepDraft()
{
    m_draftTimer.stop();
    if (m_path.isEmpty())
        return;
    if (text() == m_file.text)
        drafts::remove(m_path);
    else
        drafts::write(m_path, {text(), m_base});
}

} // namespace sortie::ui
