#include "plan/paramcheck.h"

#include "base/units.h"
#include "plan/transfers.h"
#include "platform/files.h"
#include "spec/params.h"
#include "spec/paramuse.h"

#include <QDir>

namespace sortie::core {

namespace {

enum class Kind { Code, Other, NeverRun };

Kind kindOf(const protocol::Entry &entry)
{
    static const std::set<std::string_view> code{"py", "sh", "bash", "ipynb", "r",
                                                 "R",  "jl", "yaml", "yml",   "toml"};
    static const std::set<std::string_view> neverRun{"md",   "rst", "log", "pyc", "jpg",  "jpeg",
                                                     "JPEG", "png", "bmp", "tif", "wav",  "mp4",
                                                     "npy",  "npz", "pt",  "csv", "jsonl"};
    const std::string_view name = fileNameOf(entry.path);
    const std::string_view extension = name.substr(name.rfind('.') + 1);
    if (entry.kind != protocol::Entry::Kind::File || entry.size > 16 * mebibyte ||
        neverRun.contains(extension))
        return Kind::NeverRun;
    return code.contains(extension) ? Kind::Code : Kind::Other;
}

class Search {
public:
    Search(const spec::JobSpec &spec, const QString &specPath, std::stop_token stop)
        : m_specFile(QFileInfo(specPath).canonicalFilePath().toStdString()), m_stop(std::move(stop))
    {
        if (spec.project.type == spec::Project::Type::Local)
            m_unread = spec::unmentionedParams(spec);
    }

    [[nodiscard]] bool isOver() const { return m_unread.isEmpty() || m_stop.stop_requested(); }
    [[nodiscard]] QStringList unread() const { return m_unread; }

    /// Code comes first, and nearly always settles it before the other files are opened.
    void readProject(const link::Scan &scan)
    {
        read(scan, Kind::Code);
        read(scan, Kind::Other);
    }

    /// An input may be a library that the job imports.
    void readInput(const link::Scan &scan) { read(scan, Kind::Code); }

private:
    void read(const link::Scan &scan, Kind kind)
    {
        for (const protocol::Entry &entry : scan.manifest) {
            if (isOver())
                return;
            if (const std::string path = scan.root + "/" + entry.path;
                kindOf(entry) == kind && path != m_specFile)
                m_unread = spec::paramsNotReadBy(readFile(path).valueOr({}), m_unread);
        }
    }

    std::string m_specFile;
    std::stop_token m_stop;
    QStringList m_unread;
};

} // namespace

QStringList unreadParamsOf(const spec::LoadedSpec &loaded, const link::Scan &workspace,
                           const std::vector<link::Scan> &inputs, const std::stop_token &stop)
{
    Search search(loaded.spec, loaded.path, stop);
    search.readProject(workspace);
    for (const link::Scan &input : inputs)
        search.readInput(input);
    return search.unread();
}

QStringList unreadParamsOf(const spec::LoadedSpec &loaded, const std::stop_token &stop)
{
    Search search(loaded.spec, loaded.path, stop);
    if (search.isOver())
        return {};
    spec::ParamValues defaults;
    for (const spec::Param &param : loaded.spec.params) {
        if (param.defaultValue)
            defaults.insert(param.name, *param.defaultValue);
    }
    const QString folder = QFileInfo(loaded.path).absolutePath();
    QStringList inputs;
    std::set<std::string> inputsInside;
    for (const spec::Input &input : loaded.spec.io.inputs) {
        inputs.append(onThisComputer(spec::substituteParams(input.from, defaults), folder));
        inputsInside.insert(QDir(folder).relativeFilePath(inputs.last()).toStdString());
    }
    const Result<link::Scan> workspace = link::scanWorkspace(folder, inputsInside, stop);
    if (!workspace)
        return {};
    search.readProject(*workspace);
    for (const QString &input : std::as_const(inputs)) {
        if (!search.isOver())
            search.readInput(link::scanDataset(input, folder, stop).valueOr({}));
    }
    return search.unread();
}

} // namespace sortie::core
