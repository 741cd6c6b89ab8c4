#include "spec/filechecks.h"

#include "protocol/pyproject.h"
#include "spec/rules.h"
#include "spec/textfile.h"
#include "spec/yaml/parse.h"
#include "support/text.h"
#include "support/usertext.h"

#include <QDir>
#include <QRegularExpression>

namespace sortie::spec {

namespace {

/// Follows the scripts that a step starts, and those that they start in turn.
class LineEndChecker {
public:
    explicit LineEndChecker(const QString &folder) : m_project(folder) {}

    /// The files among them that have Windows line ends, and were not returned before.
    QStringList check(const QString &script)
    {
        m_found.clear();
        follow(script, m_project);
        return m_found;
    }

private:
    void follow(const QString &script, QDir folder)
    {
        static const QRegularExpression words(
            R"re([;&|(\n]|#[^\n]*|"([^"\n]*)"|'([^'\n]*)'|[^\s;&|()"']+)re");
        static const QRegularExpression leadsToCommand(
            R"(^([;&|(\n]|\w+=.*|then|do|else|if|sudo|env|exec|time|nohup|srun)$)");
        m_converts = m_converts || script.contains("dos2unix") || script.contains("\\r");
        QString previous = "\n";
        for (const QRegularExpressionMatch &match : words.globalMatch(script)) {
            const QString word = match.captured(match.lastCapturedIndex());
            if (previous == "cd" && folder.exists(word))
                folder.setPath(folder.filePath(word));
            else if (!m_converts)
                visit(folder, word, previous.contains(leadsToCommand),
                      QStringList{"bash", "sh", "zsh", "source", "."}.contains(previous));
            if (!word.startsWith('-'))
                previous = word;
        }
    }

    void visit(const QDir &folder, const QString &word, bool isCommand, bool isGivenToShell)
    {
        static const QRegularExpression shellLine(R"(^#![^\n]*\b(ba|z|da)?sh\b)");
        const QString path = m_project.relativeFilePath(QDir::cleanPath(folder.filePath(word)));
        const bool isStarted = isCommand && word.contains('/');
        const bool looksLikeShell = isGivenToShell || word.endsWith(".sh");
        if (!(isStarted || looksLikeShell) || path.startsWith("..") || m_seen.contains(path) ||
            m_seen.size() > 200)
            return;
        m_seen.append(path);
        QString text = textToSearch(m_project.filePath(path));
        const bool isShell = looksLikeShell || text.contains(shellLine);
        // Python takes either kind, but the kernel reads the "\r" as part of the interpreter's name.
        if (text.contains("\r\n") && (isShell || text.startsWith("#!")))
            m_found.append(path);
        if (isShell)
            follow(text.remove('\r'), folder);
    }

    QDir m_project;
    QStringList m_seen;
    QStringList m_found;
    bool m_converts = false; ///< The steps mend line ends themselves.
};

/// "macOS" or "Windows" for a requirement that only that system can meet.
QString foreignSystemOf(const QString &requirement)
{
    static const QRegularExpression mac(
        R"(^(pyobjc[\w-]*|python\.app|tensorflow[-_](macos|metal|deps)|[\w-]+_osx-\w+)($|[\s=<>~]))"
        R"(|^(libcxx|appnope)=[^=]+=h)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression windows(
        R"(^(pywin32|pypiwin32|pywinpty|winpty|windows[-_]curses|vc|vc14_runtime|vs20\d\d_runtime|ucrt|m2w64-[\w-]+)"
        R"(|wincertstore|win_inet_pton(?==[^=]+=))($|[\s=<>~]))",
        QRegularExpression::CaseInsensitiveOption);
    if (requirement.contains(';')) // A marker keeps it to its system.
        return {};
    return requirement.contains(mac) ? "macOS" : requirement.contains(windows) ? "Windows" : QString();
}

/// `start` is the folder, within the project, that the path is relative to.
Message outsideProblem(const QString &name, const QString &start, const QString &path)
{
    const QString cleaned = QDir::cleanPath(start + '/' + path);
    if (path.startsWith('/') || !(cleaned == ".." || cleaned.startsWith("../")))
        return {};
    return Tr::tr(
               "%1 names %2, which is outside the project and is not uploaded. Move it into the project, or "
               "move the spec up to a folder that holds both.")
        .arg(name, path);
}

/// The relative path in a line such as "-e ../lib[gpu]" or "lib @ file:../lib"; empty if it has none.
QString relativePathIn(const QString &requirement)
{
    static const QRegularExpression path(
        R"((?:^-[rcef]|^|[\s=]|file:)((?:\./)*\.\.(?:/[^;\[#]*)?)(?:$|[\s;\[#]))");
    return path.match(requirement).captured(1).trimmed();
}

/// Empty for a file that is missing, which is left for the installer to report.
Result<std::string> readPackageList(const QString &path)
{
    return QFileInfo(path).isFile() ? readUserText(path, 16 * maxFileBytes) : std::string();
}

Message condaProblem(const QString &name, const QDir &project)
{
    static const QRegularExpression pinnedBuild(R"(^[^=<> ]+=[^=*]+=\w*h[0-9a-f]{7})");
    static const QRegularExpression drive(R"(^[A-Za-z]:[\\/])");
    const Result<std::string> text = readPackageList(project.filePath(name));
    if (!text)
        return text.error().message;
    const yaml::Node root = yaml::parse(toQt(*text).remove('\r')).root;
    const yaml::Node *dependencies = root.find(u"dependencies");
    const yaml::Node *prefix = root.find(u"prefix");
    const QString exportedOn = !prefix                              ? ""
                               : prefix->text.startsWith("/Users/") ? "macOS"
                               : prefix->text.contains(drive)       ? "Windows"
                                                                    : "";
    QStringList entries;
    for (const yaml::Node &entry : dependencies ? dependencies->children : std::vector<yaml::Node>()) {
        const yaml::Node *forPip = entry.isMap() ? entry.find(u"pip") : nullptr;
        for (const yaml::Node &each : forPip ? forPip->children : std::vector{entry})
            entries.append(each.text);
    }
    for (const QString &entry : std::as_const(entries)) {
        if (Message problem = outsideProblem(name, QFileInfo(name).path(), relativePathIn(entry));
            !problem.empty())
            return problem;
        QString system = foreignSystemOf(entry);
        system = system.isEmpty() && entry.contains(pinnedBuild) ? exportedOn : system;
        if (!system.isEmpty())
            return Tr::tr(
                       "%1 pins %2 builds, such as %3, which a Linux machine cannot install. Export it again "
                       "with \"conda env export --from-history\".")
                .arg(name, system, entry);
    }
    return {};
}

Message requirementsProblem(const QString &name, const QDir &project, int depth = 0)
{
    static const QRegularExpression include(R"(^(?:-[rc]|--requirement|--constraint)[\s=]*(.+))");
    static const QRegularExpression links("^(-f|--find-links)");
    const Result<std::string> text = readPackageList(project.filePath(name));
    if (!text)
        return text.error().message;
    const QString folder = QFileInfo(name).path();
    static const QRegularExpression condaPin(R"(^[\w.-]+=[^=\s]+=[^=\s]+$|^dependencies:)");
    static const QRegularExpression buildFolder(
        R"(@ file:///(Users/|private/|[A-Za-z]:|croot/|.*(conda-bld|feedstock_root)/))");
    for (const QString &written : toQt(*text).split('\n')) {
        const QString line = written.section(" #", 0, 0).trimmed();
        if (line.startsWith('#'))
            continue;
        // Pip looks for packages from where it runs, and for other files from the one that names them.
        const QString included = include.match(line).captured(1);
        Message problem = outsideProblem(name, !included.isEmpty() || line.contains(links) ? folder : ".",
                                         relativePathIn(line));
        if (problem.empty() && !included.isEmpty() && depth < 3)
            problem = requirementsProblem(QDir::cleanPath(folder + '/' + included), project, depth + 1);
        if (!problem.empty())
            return problem;
        if (line.contains(condaPin))
            return Tr::tr("%1 is written for conda, and pip cannot read it. Name it under environment.conda.")
                .arg(name);
        if (line.contains(buildFolder))
            return Tr::tr(
                       "%1 takes %2 from a folder of another computer. Write the file again with \"pip list "
                       "--format=freeze\".")
                .arg(name, line.section('@', 0, 0).trimmed());
        if (const QString system = foreignSystemOf(line); !system.isEmpty())
            return Tr::
                tr("%1 asks for %2, which exists only for %3. Remove that line, or add \"; sys_platform != "
                   "'linux'\" to it.")
                    .arg(name, line, system);
    }
    return {};
}

Message pipProblem(const QString &name, const QDir &folder)
{
    const QString path = folder.filePath(name);
    const QString base = QFileInfo(name).fileName();
    if (!QFileInfo(path).isFile())
        return {};
    if (base == "uv.lock" || base == "poetry.lock")
        return Tr::tr(
                   "%1 is a lock, which is followed without being named. Name the pyproject.toml beside it.")
            .arg(name);
    if (base.startsWith("Pipfile"))
        return Tr::tr(
                   "%1 is for Pipenv. Name the file that \"pipenv requirements > requirements.txt\" writes.")
            .arg(name);
    if (!protocol::isPyproject(name.toStdString()))
        return requirementsProblem(name, folder);
    const Result<protocol::Pyproject> project = protocol::readPyproject(path.toStdString());
    if (!project)
        return project.error().message;
    for (const std::string &named : project->paths) {
        if (Message problem = outsideProblem(name, QFileInfo(name).path(), toQt(named)); !problem.empty())
            return problem;
    }
    return {};
}

} // namespace

QList<FileProblem> checkFiles(const JobSpec &spec, const QString &folder)
{
    QList<FileProblem> problems;
    if (spec.project.type != Project::Type::Local)
        return problems;
    const QDir project(folder);
    if (const QString &name = spec.environment.conda; !name.isEmpty())
        problems.append({{"environment", "conda"}, condaProblem(name, project)});
    if (const QString &name = spec.environment.pip; !name.isEmpty())
        problems.append({{"environment", "pip"}, pipProblem(name, project)});
    problems.removeIf([](const FileProblem &problem) { return problem.message.empty(); });

    LineEndChecker checker(folder);
    for (const auto &[key, script] : {std::pair("setup", &spec.setup.script),
                                      {"prepare", &spec.prepare.script},
                                      {"run", &spec.run.script},
                                      {"test", &spec.test.script},
                                      {"teardown", &spec.teardown.script},
                                      {"service", &spec.service.script}}) {
        for (const QString &file : checker.check(script->join('\n')))
            problems.append(
                {{key},
                 Tr::tr("%1 has Windows line ends, so Linux cannot run it. Save it with LF line ends, "
                        "or run \"dos2unix %1\".")
                     .arg(file)});
    }
    return problems;
}

void reportFiles(const Value &root, const JobSpec &spec, const QString &folder, Report &report)
{
    for (const FileProblem &problem : checkFiles(spec, folder)) {
        const Value *value = root.find(problem.place);
        report.warning(value ? placeOf(*value) : yaml::Span(), problem.message);
    }
}

} // namespace sortie::spec
