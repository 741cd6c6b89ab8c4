#include "targets/kubernetes/kubectl.h"

#include "platform/childprocess.h"
#include "support/text.h"
#include "targets/kubernetes/errors.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QJsonDocument>

namespace sortie::kubernetes {

namespace {

constexpr std::string_view arrival = "SORTIE-IN-POD\n";

Result<std::string> findKubectl()
{
    // A window that was opened from a desktop menu lacks the folders that a shell's start-up files add.
    Variables variables = currentVariables();
    if (!variables.contains("TERM") && QCoreApplication::instance()->inherits("QGuiApplication"))
        variables["PATH"] += ":/usr/local/bin:/snap/bin:" + QDir::home().filePath(".local/bin").toStdString();
    if (std::string path = findProgram("kubectl", variables); !path.empty())
        return path;
    return makeError(
        ErrorCode::Unsupported,
        Tr::tr(
            "Sortie reaches Kubernetes through kubectl, which is not on the PATH. Install kubectl, and check "
            "that \"kubectl get pods\" works."));
}

Result<QByteArray> readOutput(int source, const QDeadlineTimer &deadline, const std::stop_token &stop)
{
    QByteArray output;
    std::array<char, 65536> buffer{};
    for (;;) {
        if (stop.stop_requested())
            return cancelledError();
        if (deadline.hasExpired())
            return Error{ErrorCode::Unreachable};
        if (!waitUntilReadable(source, std::chrono::milliseconds(50)))
            continue;
        const std::size_t count = readAvailable(source, buffer.data(), buffer.size());
        if (count == 0)
            return output;
        output.append(buffer.data(), qsizetype(count));
    }
}

QByteArray streamOf(const Objects &objects)
{
    QByteArray stream;
    for (const QJsonObject &object : objects)
        stream += QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
    return stream;
}

} // namespace

Result<std::vector<std::string>> Kubectl::command(const QStringList &arguments) const
{
    SORTIE_LET(program, findKubectl());
    std::vector<std::string> words{program};
    if (!m_target.context.isEmpty())
        words.push_back("--context=" + m_target.context.toStdString());
    if (!m_target.space.isEmpty())
        words.push_back("--namespace=" + m_target.space.toStdString());
    for (const QString &argument : arguments)
        words.push_back(argument.toStdString());
    return words;
}

Result<QByteArray> Kubectl::run(const QStringList &arguments, const QByteArray &input) const
{
    SORTIE_LET(words, command(arguments));
    const Fd given = makeMemoryFile();
    SORTIE_TRY(writeAll(given.get(), input.toStdString(), "to kubectl"));
    seekTo(given.get(), 0);
    SORTIE_LET(pipe, makePipe());
    ChildProcess process;
    SORTIE_TRY(process.start({words}, given.get(), pipe.write.get()));
    pipe.write.close();

    Result<QByteArray> output = readOutput(pipe.read.get(), QDeadlineTimer(m_timeoutSeconds * 1000L), m_stop);
    const int exitCode = (output ? process.wait() : process.kill()).exitCode;
    if (output ? exitCode == 0 : output.error().code == ErrorCode::Cancelled)
        return output;
    const QString said = toQt(process.errorOutput());
    return output ? explainError(m_target, said) : unreachable(m_target, said);
}

Result<Objects> Kubectl::get(const QStringList &arguments) const
{
    SORTIE_LET(output, run(QStringList{"get", "--ignore-not-found", "--output=json"} + arguments));
    const QJsonObject answer = QJsonDocument::fromJson(output).object();
    if (!answer.contains("items"))
        return answer.isEmpty() ? Objects() : Objects({answer});
    Objects objects;
    for (const QJsonValue item : answer["items"].toArray())
        objects.append(item.toObject());
    return objects;
}

Result<QMap<QString, QString>> Kubectl::create(const Objects &objects) const
{
    SORTIE_LET(output, run({"create", "--validate=false", "--filename=-",
                            R"(--output=jsonpath={.kind}/{.metadata.name} {.metadata.uid}{"\n"})"},
                           streamOf(objects)));
    QMap<QString, QString> uids;
    for (const QString &line : QString::fromUtf8(output).split('\n', Qt::SkipEmptyParts))
        uids.insert(line.section(' ', 0, 0), line.section(' ', 1));
    return uids;
}

Result<Objects> Kubectl::rehearse(const Objects &objects, bool checksFields) const
{
    SORTIE_LET(output,
               run({"create", "--dry-run=server", checksFields ? "--validate=true" : "--validate=false",
                    "--filename=-", R"(--output=jsonpath={@}{"\n"})"},
                   streamOf(objects)));
    Objects admitted;
    for (const QByteArray &line : output.trimmed().split('\n'))
        admitted.append(QJsonDocument::fromJson(line).object());
    return admitted;
}

Result<void> Kubectl::remove(const QStringList &names, bool waits) const
{
    SORTIE_TRY(
        run(QStringList{"delete", "--ignore-not-found", waits ? "--wait=true" : "--wait=false"} + names));
    return {};
}

Result<std::unique_ptr<link::Pipe>> Kubectl::exec(const QString &pod, const std::string &script) const
{
    SORTIE_LET(words, command({"exec", "--stdin", "--quiet", "--pod-running-timeout=1s",
                               "--container=" + containerName, pod, "--", "/bin/sh", "-c"}));
    words.push_back("echo " + std::string(arrival.substr(0, arrival.size() - 1)) + "; " + script);
    SORTIE_LET(pipe, link::openProcessPipe(words));
    const std::stop_callback interrupt(m_stop, [&opened = *pipe] { opened.close(); });
    pipe->setTimeout(std::chrono::seconds(m_timeoutSeconds));
    std::string first(arrival.size(), '\0');
    const bool hasAnswered = bool(pipe->read(first.data(), first.size()));
    if (m_stop.stop_requested())
        return cancelledError();
    if (first == arrival)
        return std::move(pipe);
    const QString said = toQt(pipe->errorOutput());
    return hasAnswered ? explainError(m_target, said) : unreachable(m_target, said);
}

QString referenceTo(const QJsonObject &object)
{
    const QString group = object["apiVersion"].toString().section('/', -2, -2);
    return object["kind"].toString().toLower() + (group.isEmpty() ? QString() : '.' + group) + '/' +
           object["metadata"]["name"].toString();
}

Result<QList<KubeContext>> listContexts(const std::stop_token &stop)
{
    SORTIE_LET(output, Kubectl({}, stop).run({"config", "view", "--output=json"}));
    const QJsonObject config = QJsonDocument::fromJson(output).object();
    QStringList withPlugIn;
    for (const QJsonValue user : config["users"].toArray()) {
        if (user["user"]["exec"].isObject())
            withPlugIn.append(user["name"].toString());
    }
    QList<KubeContext> contexts;
    for (const QJsonValue entry : config["contexts"].toArray()) {
        const QString space = entry["context"]["namespace"].toString();
        contexts.append({{entry["name"].toString(), space.isEmpty() ? "default" : space},
                         entry["name"] == config["current-context"],
                         withPlugIn.contains(entry["context"]["user"].toString())});
    }
    return contexts;
}

Result<Target> resolve(const QString &text, const std::stop_token &stop)
{
    SORTIE_LET(contexts, listContexts(stop));
    const Target given = Target::parse(text);
    QStringList names;
    for (const KubeContext &known : contexts) {
        if (Target{known.target.context}.text() == text)
            return known.target;
        names.append(known.target.context);
    }
    for (const KubeContext &known : contexts) {
        if (given.context.isEmpty() ? known.isCurrent : known.target.context == given.context)
            return Target{known.target.context, given.space.isEmpty() ? known.target.space : given.space};
    }
    if (names.contains(given.context.section('/', 0, -2)))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("\"%1\" cannot name a namespace, which has only lower-case letters, digits and dashes.")
                .arg(given.context.section('/', -1)));
    if (names.isEmpty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "kubectl knows no cluster. Put your cluster's kubeconfig in ~/.kube/config, or name it in KUBECONFIG."));
    return makeError(ErrorCode::BadInput,
                     Tr::tr("The kubeconfig has no context named \"%1\". Choose one of %2.")
                         .arg(given.context, names.join(", ")));
}

} // namespace sortie::kubernetes
