#include "plan/transfers.h"

#include "base/textutil.h"
#include "platform/files.h"
#include "protocol/mounts.h"
#include "protocol/storage.h"
#include "spec/script.h"
#include "support/paths.h"
#include "support/quoting.h"
#include "support/text.h"

#include <QDir>
#include <QRegularExpression>

#include <filesystem>

namespace sortie::core {

using namespace protocol;

namespace {

const QString hostPrefix = QStringLiteral("host:");

/// As `cp` does: a file that is sent to "weights/" keeps its name.
QString placeOf(const QString &from, const QString &to, bool extract)
{
    const QString name = toQt(shownAddress(from.toStdString())).section('/', -1);
    return to.endsWith('/') && !extract && name.contains('.') &&
                   from.count('/') > (from.contains("://") ? 2 : 0)
               ? to + name
               : to;
}

Result<std::string> checkedAddress(const QString &from)
{
    std::string source = from.toStdString();
    if (isBucketAddress(source)) {
        SORTIE_TRY(BucketAddress::parse(source));
        return source;
    }
    if (!isRemoteSource(source))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "Sortie cannot read %1://. Give an s3:// or https:// address, or download it in a prepare step. "
                "AWS_ENDPOINT_URL points s3:// at any store that speaks S3.")
                .arg(from.section("://", 0, 0)));
    static const QRegularExpression bracedName(R"(\$\{(\w+)\})");
    source = encodedForSending(QString(from).replace(bracedName, R"($\1)")).toStdString();
    if (!WebAddress::parse(source))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("The input %1 is not a web address. Write it as https://HOST/PATH.")
                             .arg(toQt(shownAddress(source))));
    return source;
}

class TransferBuilder {
public:
    TransferBuilder(JobRequest &request, QString folder) : m_request(request), m_folder(std::move(folder)) {}

    Result<void> addInput(const QString &from, const QString &to, bool extract)
    {
        const bool isAddress = from.contains("://");
        const bool isOfJob = from.startsWith(toQt(jobPrefix));
        const QString wanted = isAddress || isOfJob ? placeOf(from, to, extract) : to;
        SORTIE_LET(place, pathInWorkspace("io.inputs.to", isAddress ? mounted(wanted) : wanted));
        InputRequest input{.to = place, .extract = extract};
        if (isAddress) {
            SORTIE_LET(address, checkedAddress(from));
            input.source = address;
        } else if (isOfJob) {
            input.source = QDir::cleanPath(from).toStdString();
            input.store = storeName("inputs/", toQt(input.source));
        } else if (from.startsWith(hostPrefix)) {
            input.source = from.mid(hostPrefix.size()).toStdString();
        } else {
            SORTIE_TRY(setLocalSource(input, onThisComputer(from, m_folder)));
        }
        m_request.inputs.push_back(std::move(input));
        return {};
    }

    /// `isMount` is for Wisp's buckets, where the folder exists from the start and stands for the bucket.
    Result<void> addOutput(const QString &from, const QString &to, bool isMount)
    {
        SORTIE_LET(pattern, pathInWorkspace("io.outputs.from", from == "."    ? "**"
                                                               : to.isEmpty() ? from
                                                                              : mounted(from)));
        m_request.outputs.push_back(pattern);
        const bool isFolder = isMount && pattern.find_first_of("*?[") == std::string::npos;
        if (isFolder)
            m_mounts.push_back("mkdir -p -- " + shellQuoted(pattern));
        if (to.isEmpty())
            return {};
        if (!isBucketAddress(to.toStdString()))
            return makeError(
                ErrorCode::BadInput,
                Tr::tr(
                    "io.outputs.to is \"%1\", which is not a bucket. Write it as s3://BUCKET/PATH, or leave it out.")
                    .arg(toQt(shownAddress(to.toStdString()))));
        SORTIE_TRY(BucketAddress::parse(to.toStdString()));
        m_request.uploads.push_back({isFolder ? pattern + "/." : pattern, to.toStdString()});
        return {};
    }

    /// What a prepare step makes in the project travels as a dataset, whatever the ignore rules say.
    Result<void> addPrepared()
    {
        const StepRequest *step = localPrepareOf(m_request);
        if (!step || !isSafeRelativePath(step->creates))
            return {};
        const std::string made = onThisComputer(toQt(step->creates), m_folder).toStdString();
        const auto overlaps = [&](const InputRequest &input) {
            return !input.store.empty() && (liesWithin(made, input.source) || liesWithin(input.source, made));
        };
        return std::ranges::any_of(m_request.inputs, overlaps)
                   ? Result<void>()
                   : addInput(toQt(made), toQt(step->creates), false);
    }

    void addMounts()
    {
        if (m_mounts.empty())
            return;
        for (const std::string &place : m_mountPlaces)
            m_request.variables[mountsVariable] += place + '\n';
        std::vector<StepRequest> &steps = m_request.steps;
        if (steps.empty() || steps.front().name != "setup")
            steps.insert(steps.begin(), {"setup"});
        steps.front().lines.insert(steps.front().lines.begin(), m_mounts.begin(), m_mounts.end());
    }

private:
    Result<void> setLocalSource(InputRequest &input, const QString &source) const
    {
        if (!QFileInfo::exists(source) && !localPrepareOf(m_request))
            return makeError(
                ErrorCode::NotFound,
                Tr::tr(
                    "The input %1 does not exist on this computer. Correct io.inputs, or write host:PATH for a path on the machine.")
                    .arg(source));
        std::error_code ignored;
        input.source = source.toStdString();
        input.store =
            storeName("inputs/", toQt(std::filesystem::weakly_canonical(input.source, ignored).native()));
        return {};
    }

    /// A bucket may be asked for at an absolute path. Its files lie in the workspace all the same, and the
    /// setup step links that path to them. It replaces nothing but a link.
    QString mounted(const QString &path)
    {
        if (!path.startsWith('/'))
            return path;
        static const QRegularExpression fromWildcard(R"(/[^/]*[*?\[].*)");
        const QString clean = QDir::cleanPath(path);
        const std::string place = QString(clean).remove(fromWildcard).toStdString();
        m_mountPlaces.insert(place);
        const std::string link = shellQuoted(place);
        const std::string refusal =
            "sortie: " + place +
            " exists on this machine, or cannot be made. Give io a path inside the project.";
        m_mounts.push_back("{ [ -L " + link + " ] || [ ! -e " + link + " ]; } && mkdir -p " +
                           shellQuoted(parentOf(place) + "/") + " && ln -sfn \"$PWD\"" + link + " " + link +
                           " || { echo " + shellQuoted(refusal) + "; exit 1; }");
        return clean.mid(1);
    }

    JobRequest &m_request;
    QString m_folder;
    std::vector<std::string> m_mounts;
    std::set<std::string> m_mountPlaces;
};

} // namespace

/// It is plain ASCII because it ends up in shebang lines and conda prefixes.
std::string storeName(const char *kind, const QString &path)
{
    static const QRegularExpression unsafe("[^A-Za-z0-9]+");
    const QString readable = QFileInfo(path).fileName().replace(unsafe, "-").left(24);
    const Digest identity = digestOf((QSysInfo::machineHostName() + ':' + path).toStdString());
    return kind + (readable.startsWith('-') ? readable.mid(1) : readable).toStdString() + "-" +
           identity.hex().substr(0, 8);
}

Result<std::string> pathInWorkspace(const QString &key, const QString &path)
{
    const std::string clean = QDir::cleanPath(path).toStdString();
    if (!isSafeRelativePath(clean))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("%1 is \"%2\", which is not inside the project. Give a relative path with no \"..\".")
                .arg(key, path));
    return clean;
}

QString onThisComputer(const QString &path, const QString &folder)
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(paths::expanded(path)));
}

const StepRequest *localPrepareOf(const JobRequest &request)
{
    const auto step = std::ranges::find(request.steps, localPrepareStep, &StepRequest::name);
    return step == request.steps.end() ? nullptr : &*step;
}

bool isAtHand(const InputRequest &input, const JobRequest &request)
{
    return !input.store.empty() && !input.source.starts_with(jobPrefix) &&
           (!localPrepareOf(request) || pathExists(input.source));
}

Result<void> addTransfers(JobRequest &request, const spec::JobSpec &spec, const QString &folder,
                          const spec::ParamValues &params)
{
    const auto filled = [&](const QString &text) { return spec::substituteParams(text, params); };
    for (StepRequest &step : request.steps) {
        if (step.name != "prepare")
            continue;
        if (const QString creates = filled(spec.prepare.creates); creates.contains("://")) {
            step.creates = creates.toStdString();
            SORTIE_TRY(BucketAddress::parse(step.creates));
        }
        if (spec.prepare.where == spec::Prepare::Where::Local)
            step.name = localPrepareStep;
    }
    TransferBuilder builder(request, folder);
    for (const spec::Input &input : spec.io.inputs)
        SORTIE_TRY(builder.addInput(filled(input.from), filled(input.to), input.extract));
    SORTIE_TRY(builder.addPrepared());
    for (const spec::Output &output : spec.io.outputs)
        SORTIE_TRY(builder.addOutput(filled(output.from), filled(output.to), !output.mode.isEmpty()));
    builder.addMounts();
    return {};
}

} // namespace sortie::core
