#include "versions/runlogs.h"

#include "metrics/merit.h"
#include "metrics/names.h"
#include "platform/files.h"
#include "support/text.h"

#include <QRegularExpression>
#include <QSet>

namespace sortie::versions {

namespace {

QString folderOf(const QString &path)
{
    return path.left(path.lastIndexOf('/') + 1);
}

} // namespace

RunLogs::RunLogs(QStringList paths, std::function<QString()> folder, QString journal)
    : m_paths(std::move(paths)), m_findFolder(std::move(folder)), m_journal(std::move(journal))
{
}

RunLogs::RunLogs(QStringList paths, const QString &folder, QString journal)
    : m_paths(std::move(paths)), m_folder(folder), m_journal(std::move(journal))
{
}

const QString &RunLogs::folder()
{
    if (!m_folder)
        m_folder = m_findFolder();
    return *m_folder;
}

RunLogs::Curves RunLogs::curvesOf(const QString &weights)
{
    if (const auto known = m_curves.constFind(folderOf(weights)); known != m_curves.cend())
        return *known;
    if (!m_store) {
        Result<metrics::Store> read = !m_journal.isEmpty() ? metrics::loadJournal(m_journal.toStdString())
                                      : folder().isEmpty() ? Result<metrics::Store>(metrics::Store())
                                                           : metrics::load(folder().toStdString());
        m_store = read ? std::move(*read) : metrics::Store();
    }
    static const QRegularExpression labelled(R"(^(.+) \((.+)\)$)");
    const QStringList ownFolders = folderOf(weights).split('/');
    QHash<QString, bool> namesFolder;
    Curves curves;
    Curves own;
    for (const metrics::Series &series : m_store->series()) {
        const QString name = toQt(series.name());
        const QRegularExpressionMatch match = labelled.match(name);
        const QString label = match.captured(2);
        if (match.hasMatch() && !namesFolder.contains(label))
            namesFolder[label] = std::ranges::any_of(m_paths, [&](const QString &path) {
                return path.startsWith(label + '/') || path.contains('/' + label + '/');
            });
        if (!namesFolder.value(label))
            curves.insert(name, &series);
        else if (ownFolders.contains(label))
            own.insert(match.captured(1), &series);
    }
    curves.insert(own);
    return m_curves[folderOf(weights)] = curves;
}

std::optional<double> RunLogs::bestStepOf(const QString &weights)
{
    static const QRegularExpression inCheckpoint(R"((?<![^/])checkpoint-\d+/.*$)");
    static const QRegularExpression state(R"(^(?:checkpoint-(\d+)/)?trainer_state\.json$)");
    // The file may hold NaN, which is no JSON.
    static const QRegularExpression best(R"re("best_model_checkpoint"\s*:\s*"[^"]*checkpoint-(\d+)/?")re");
    const QString output = folderOf(weights).remove(inCheckpoint);
    if (const auto known = m_bestSteps.constFind(output); known != m_bestSteps.cend())
        return *known;
    std::pair<double, QString> newest{-1, {}};
    for (const QString &path : std::as_const(m_paths)) {
        if (!path.endsWith("trainer_state.json") || !path.startsWith(output))
            continue;
        if (const QRegularExpressionMatch match = state.match(path.mid(output.size())); match.hasMatch())
            newest =
                std::max(newest, {match.captured(1).isEmpty() ? qInf() : match.captured(1).toDouble(), path});
    }
    std::optional<double> &step = m_bestSteps[output];
    if (newest.second.isEmpty() || folder().isEmpty())
        return step;
    const QRegularExpressionMatch match = best.match(toQt(
        readFile((folder() + '/' + newest.second).toStdString(), 16 * metrics::maxRecordBytes).valueOr({})));
    return step = match.hasMatch() ? std::optional(match.captured(1).toDouble()) : std::nullopt;
}

QString headlineOf(const QStringList &names)
{
    std::pair<int, QString> best{0, {}};
    for (const QString &name : names) {
        const std::string bytes = name.toStdString();
        if (const int merit = metrics::meritOf(bytes);
            merit > best.first && metrics::goalOf(bytes) != metrics::Goal::None)
            best = {merit, name};
    }
    return best.second;
}

} // namespace sortie::versions
