#include "workflows/diagnostics.h"

#include "base/units.h"
#include "cloud/keycheck.h"
#include "cloud/providers.h"
#include "platform/tcp.h"
#include "protocol/frame.h"
#include "protocol/logfile.h"
#include "secrets/keychain.h"
#include "store/store.h"
#include "store/tables.h"
#include "support/localised.h"
#include "support/logging.h"
#include "support/paths.h"
#include "support/processors.h"
#include "support/text.h"
#include "targets/ssh/hosts.h"

#include <QFileInfo>
#include <QJsonArray>

#include <filesystem>
#include <future>

namespace sortie::core {

namespace {

constexpr std::chrono::seconds timeout(8);

/// Runs on a thread that nobody has to wait for, since a name lookup or a keychain cannot be interrupted.
template <typename T>
class Check {
public:
    explicit Check(std::function<Result<T>()> work)
    {
        std::packaged_task<Result<T>()> task(std::move(work));
        m_answer = task.get_future();
        std::thread(std::move(task)).detach();
    }

    Result<T> answer()
    {
        if (m_answer.wait_until(m_deadline) == std::future_status::ready)
            return m_answer.get();
        return makeError(ErrorCode::Unreachable,
                         Tr::tr("It gave no answer within %1 seconds.").arg(timeout.count()));
    }

private:
    std::future<Result<T>> m_answer;
    std::chrono::steady_clock::time_point m_deadline = std::chrono::steady_clock::now() + timeout;
};

template <typename T>
QString problemOf(const Result<T> &result)
{
    return result ? QString() : maskedForLog(localised(result.error()));
}

QJsonObject versions()
{
    return {{"sortie", QCoreApplication::applicationVersion()},
            {"protocol", protocol::protocolVersion},
            {"qt", qVersion()},
            {"system", QSysInfo::prettyProductName()},
            {"kernel", QSysInfo::kernelVersion()},
            {"cpu", QSysInfo::currentCpuArchitecture()}};
}

QJsonArray programs()
{
    QJsonArray all;
    QStringList files{paths::program("sortie"), paths::program("sortie-desktop"),
                      paths::program("sortie-infer")};
    for (const QString &processor : processors::all())
        files.append(processors::agentPath(processor));
    for (const QString &path : files) {
        const QString problem =
            QFileInfo(path).isExecutable() ? QString() : Tr::tr("It is missing. Install Sortie again.");
        all.append(QJsonObject{{"name", QFileInfo(path).fileName()}, {"path", path}, {"problem", problem}});
    }
    return all;
}

QString writeProblem(const QString &path)
{
    return QFileInfo(path).isWritable() ? QString()
                                        : Tr::tr("It cannot be written. Check its owner and permissions.");
}

QJsonObject folder(const char *name, const QString &path)
{
    std::error_code failure;
    const std::uintmax_t available = std::filesystem::space(path.toStdString(), failure).available;
    const QString problem = !QFileInfo(path).isDir()    ? Tr::tr("The folder cannot be made.")
                            : available < 16 * mebibyte ? Tr::tr("Its disk is full. Free some space.")
                                                        : writeProblem(path);
    return {{"name", name},
            {"path", path},
            {"free_bytes", failure ? 0 : double(available)},
            {"problem", problem}};
}

QJsonObject logState()
{
    const QFileInfo file(logFile());
    const QString problem = file.isDir() ? Tr::tr("A folder has its name. Remove that.")
                            : !QFileInfo(file.path()).isDir()
                                ? Tr::tr("The folder cannot be made.")
                                : writeProblem(file.exists() ? file.filePath() : file.path());
    return {{"path", file.filePath()}, {"bytes", file.size()}, {"problem", problem}};
}

Result<QList<store::Host>> readHosts()
{
    SORTIE_LET(store, store::Store::open());
    return store.hosts();
}

/// Damage may lie in pages that opening it does not read.
Result<void> checkStore()
{
    SORTIE_LET(database, store::openDatabase());
    SORTIE_LET(rows, database->query("PRAGMA quick_check(1)"));
    if (rows.value(0).value(0) == "ok")
        return {};
    return makeError(ErrorCode::Failed,
                     Tr::tr("The store is damaged.") + ' ' +
                         Tr::tr("Restore it from a backup, or move it away to start with an empty list of "
                                "jobs and hosts."));
}

/// Only knocks, since signing in may need a password or a touch. False where that takes another machine.
Result<bool> reach(const store::Host &host)
{
    if (!host.identityFile.isEmpty() && !QFileInfo(host.identityFile).isFile())
        return makeError(ErrorCode::NotFound,
                         Tr::tr("There is no key file %1. Check its path.").arg(host.identityFile));
    SORTIE_LET(endpoint, jobs::endpointOf(host));
    if (!endpoint.jumps.isEmpty() || !endpoint.proxyCommand.isEmpty())
        return false;
    SORTIE_TRY(connectTcp(endpoint.host.toStdString(), endpoint.port));
    return true;
}

QJsonArray hostStates(const QList<store::Host> &hosts)
{
    std::vector<Check<bool>> checks;
    checks.reserve(hosts.size());
    for (const store::Host &host : hosts)
        checks.emplace_back([host] { return reach(host); });
    QJsonArray all;
    for (const store::Host &host : hosts) {
        const Result<bool> reached = checks[all.size()].answer();
        all.append(QJsonObject{{"name", host.name},
                               {"address", host.address},
                               {"state", !reached   ? "unreachable"
                                         : *reached ? "reachable"
                                                    : "unchecked"},
                               {"problem", problemOf(reached)}});
    }
    return all;
}

struct Keys {
    Result<void> keychain;
    QHash<QString, QString> sources;
};

Result<Keys> findKeys()
{
    Keys keys{secrets::checkKeychain()};
    if (keys.keychain || keys.keychain.error().code == ErrorCode::NotFound) { // A locked one would prompt.
        for (const cloud::Traits &traits : cloud::allTraits())
            keys.sources[traits.name] = cloud::keyStatus(traits).source;
    }
    return keys;
}

QJsonObject keychainState(const Result<Keys> &keys)
{
    const Result<void> state = keys ? keys->keychain : keys.error();
    const char *name = state                                       ? "unlocked"
                       : !keys                                     ? "unknown"
                       : state.error().code == ErrorCode::NotFound ? "missing"
                                                                   : "locked";
    return {{"state", name}, {"problem", problemOf(state)}};
}

QJsonArray keyStates(const QHash<QString, QString> &sources)
{
    QJsonArray all;
    for (const cloud::Traits &traits : cloud::allTraits()) {
        const bool isInVariable = !qEnvironmentVariableIsEmpty(qPrintable(traits.keyVariable));
        const QString source = sources.value(traits.name, isInVariable ? traits.keyVariable : QString());
        const char *state = !source.isEmpty() ? "set" : sources.contains(traits.name) ? "none" : "unknown";
        all.append(QJsonObject{{"provider", traits.name}, {"state", state}, {"source", source}});
    }
    return all;
}

/// A line of the report, with the entry's problem below it.
QString row(const QString &name, const QString &text, const QJsonValue &entry = {})
{
    const QString problem = entry["problem"].toString();
    return "  " + (name + ' ').leftJustified(22) + text + '\n' +
           (problem.isEmpty() ? QString() : "    ! " + problem + '\n');
}

QString pathOf(const QJsonValue &entry)
{
    return paths::abbreviated(entry["path"].toString());
}

} // namespace

QJsonObject diagnose()
{
    Check<Keys> keyCheck(findKeys);
    Check<void> storeCheck(checkStore);
    const Result<QList<store::Host>> hosts = Check<QList<store::Host>>(readHosts).answer();
    const QJsonArray states = hosts ? hostStates(*hosts) : QJsonArray();
    const QString storeProblem = hosts ? problemOf(storeCheck.answer()) : problemOf(hosts);
    const Result<Keys> keys = keyCheck.answer();
    const QJsonArray folders{folder("config", paths::config()), folder("data", paths::data()),
                             folder("cache", paths::cache()), folder("state", makeLogFolder())};
    return {{"versions", versions()},
            {"programs", programs()},
            {"folders", folders},
            {"log", logState()},
            {"store", QJsonObject{{"path", store::databasePath()}, {"problem", storeProblem}}},
            {"keychain", keychainState(keys)},
            {"keys", keyStates(keys.valueOr({}).sources)},
            {"hosts", states}};
}

QString describeDiagnosis(const QJsonObject &diagnosis)
{
    const QJsonValue version = diagnosis["versions"];
    QString text =
        QString("Sortie %1, Qt %2\n%3, %4 %5\n")
            .arg(version["sortie"].toString(), version["qt"].toString(), version["system"].toString(),
                 version["kernel"].toString(), version["cpu"].toString());
    text += '\n' + Tr::tr("Programs") + '\n';
    for (const QJsonValue entry : diagnosis["programs"].toArray())
        text += row(entry["name"].toString(), pathOf(entry), entry);
    text += '\n' + Tr::tr("Folders and files") + '\n';
    for (const QJsonValue entry : diagnosis["folders"].toArray()) {
        const QString room = localBytes(std::uint64_t(entry["free_bytes"].toDouble()));
        text += row(entry["name"].toString(), Tr::tr("%1 (%2 free)").arg(pathOf(entry), room), entry);
    }
    for (const char *name : {"store", "log"})
        text += row(name, pathOf(diagnosis[name]), diagnosis[name]);
    text += '\n' + Tr::tr("Keys") + '\n';
    text += row("keychain", diagnosis["keychain"]["state"].toString(), diagnosis["keychain"]);
    for (const QJsonValue entry : diagnosis["keys"].toArray())
        text +=
            row(entry["provider"].toString(), entry[entry["state"] == "set" ? "source" : "state"].toString());
    const QJsonArray hosts = diagnosis["hosts"].toArray();
    text += hosts.isEmpty() ? QString() : '\n' + Tr::tr("Hosts") + '\n';
    for (const QJsonValue entry : hosts)
        text += row(entry["name"].toString(), entry["address"].toString() + ", " + entry["state"].toString(),
                    entry);
    return text;
}

QString recentLog()
{
    // Again, since this program may know of a secret that the writer did not.
    return maskedForLog(toQt(protocol::endOfLog(logFile().toStdString(), 24 * kibibyte)));
}

} // namespace sortie::core
