#include "protocol/environment.h"

#include "base/log.h"
#include "base/textutil.h"
#include "base/unicode.h"
#include "base/units.h"
#include "platform/files.h"
#include "protocol/pyproject.h"
#include "protocol/service.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace sortie::protocol {

namespace {

namespace fs = std::filesystem;

/// The words of a requirements file, or of a conda file in any of YAML's styles.
std::vector<std::string> wordsOf(std::string_view text)
{
    std::vector<std::string> words;
    for (std::string_view line : split(text, '\n')) {
        line = trimmed(line.substr(0, line.find(" #")));
        for (std::size_t start = 0; !line.starts_with('#') && start < line.size();) {
            const std::size_t end = std::min(line.find_first_of(" \t,;='\"[]", start), line.size());
            if (end > start)
                words.emplace_back(line.substr(start, end - start));
            start = end + 1;
        }
        // A path may have spaces in it.
        if (const std::size_t path = line.find("./"); path != std::string_view::npos && contains(line, " "))
            words.emplace_back(line.substr(path, line.find('[', path) - path));
    }
    return words;
}

bool isArchive(std::string_view name)
{
    return name.ends_with(".whl") || name.ends_with(".tar.gz") || name.ends_with(".zip");
}

/// It errs towards too much: a word that only happens to name a file costs a needless build at worst.
class KeyMaker {
public:
    KeyMaker(std::string workspace, const std::map<std::string, std::string> &variables)
        : m_workspace(std::move(workspace)), m_variables(variables)
    {
        for (const auto &[name, value] : variables) {
            if (name.starts_with("PIP_") || name.starts_with("UV_") || name.starts_with("CONDA_") ||
                name.starts_with("MAMBA_"))
                add(name + "=" + value);
            if (name.ends_with("_FIND_LINKS") && !value.starts_with('/'))
                addArchivesIn(m_workspace / value);
            if (name.ends_with("_CONSTRAINT"))
                addFile(m_workspace / value);
        }
    }

    void add(std::string_view text)
    {
        m_hasher.add(text);
        m_hasher.add({"\0", 1});
    }

    void addFile(const fs::path &path) { add(digestOfFile(path).valueOr({}).hex()); }

    /// A file that is missing is left for the installer to report.
    Result<void> addRequirements(const fs::path &path)
    {
        if (!isNew(path))
            return {};
        SORTIE_LET(bytes, readFile(path, 16 * mebibyte));
        add(bytes);
        const std::string text = decodedText(bytes); // PowerShell's `pip freeze >` writes UTF-16.
        for (const auto &[name, value] : m_variables) {
            if (contains(text, "${" + name + "}"))
                add(value);
        }
        std::string option;
        for (std::string &word : wordsOf(text)) {
            if (word.size() > 2 && word[0] == '-' && contains("rcfe", word.substr(1, 1))) {
                option = word.substr(0, 2);
                word.erase(0, 2);
            }
            addWord(option, word, path.parent_path());
            option = word;
        }
        return {};
    }

    Result<void> addPyproject(const fs::path &path)
    {
        if (!isNew(path))
            return {};
        SORTIE_LET(project, readPyproject(path));
        add(project.essence);
        addPackage(path.parent_path());
        for (const std::string &named : project.paths) {
            const fs::path target = path.parent_path() / named;
            if (contains(target.filename().string(), "*")) {
                for (const std::string &member : listFolder(target.parent_path()))
                    addPackage(target.parent_path() / member);
            } else if (named.ends_with(".txt") || named.ends_with(".in")) {
                debugIfFailed(addRequirements(target));
            } else {
                addPackage(target);
                addArchivesIn(target);
            }
        }
        return {};
    }

    [[nodiscard]] std::string key() const { return m_hasher.digest().hex().substr(0, 16); }

private:
    /// Ends a cycle of includes, also one through links.
    bool isNew(const fs::path &path)
    {
        return m_seen.size() < 1000 && m_seen.insert(path.lexically_normal()).second;
    }

    void addWord(const std::string &option, std::string word, const fs::path &folder)
    {
        if (word.starts_with("file:"))
            word.erase(0, word.starts_with("file://") ? 7 : 5);
        if (option == "-r" || option == "-c" || option == "--requirement" || option == "--constraint") {
            debugIfFailed(addRequirements(folder / word));
            return;
        }
        const bool isLinks = option == "-f" || option == "--find-links";
        const bool isPath = option == "-e" || option == "--editable" || word.starts_with('.') ||
                            contains(word, "/") || isArchive(word);
        // Pip starts in the workspace, and in a conda file's own folder when conda runs it.
        for (const fs::path &start : {m_workspace, folder}) {
            // A folder of wheels elsewhere on the machine is an index, and may grow as any other does.
            if (isLinks && !word.starts_with('/'))
                addArchivesIn(start / word);
            else if (!isLinks && isPath)
                addPackage(start / word);
        }
    }

    void addArchivesIn(const fs::path &folder)
    {
        for (const std::string &name : listFolder(folder)) {
            if (isArchive(name))
                addPackage(folder / name);
        }
    }

    void addPackage(const fs::path &path)
    {
        if (isArchive(path.string()) && isNew(path)) {
            add(path.filename().string());
            addFile(path);
        }
        if (pathExists(path / "pyproject.toml"))
            debugIfFailed(addPyproject(path / "pyproject.toml"));
        if (!(pathExists(path / "setup.py") || pathExists(path / "setup.cfg")) || !isNew(path / "setup.py"))
            return;
        addFile(path / "setup.py");
        addFile(path / "setup.cfg");
        // A setup.py is a program, and this is what most of them read.
        for (const std::string &name : listFolder(path)) {
            if (name.starts_with("requirements") && name.ends_with(".txt"))
                addFile(path / name);
        }
        for (const std::string &name : listFolder(path / "requirements"))
            addFile(path / "requirements" / name);
    }

    fs::path m_workspace;
    const std::map<std::string, std::string> &m_variables;
    Hasher m_hasher;
    std::set<fs::path> m_seen;
};

} // namespace

std::string pyprojectOf(const std::string &file)
{
    const std::string beside = (fs::path(file).parent_path() / "pyproject.toml").string();
    return isPyproject(file) || file == pinnedFile(beside, false) || file == pinnedFile(beside, true) ? beside
                                                                                                      : "";
}

std::string lockOf(const std::string &pyproject, const std::string &workspace)
{
    const fs::path own = fs::path(pyproject).parent_path();
    for (fs::path folder = own;; folder = folder.parent_path()) {
        const fs::path root = workspace / folder;
        if (pathExists(root / "uv.lock") &&
            (folder == own || contains(readFile(root / "uv.lock").valueOr({}),
                                       '"' + own.lexically_relative(folder).string() + '"')))
            return folder / "uv.lock";
        if (!folder.has_relative_path())
            return {};
    }
}

Result<std::string> environmentKey(const EnvironmentRequest &environment, const std::string &workspace,
                                   const std::map<std::string, std::string> &variables)
{
    const fs::path root(workspace);
    KeyMaker maker(workspace, variables);
    maker.add(environment.kind);
    const std::string pyproject = environment.kind == "pip" ? pyprojectOf(environment.file) : "";
    if (environment.file != pyproject)
        SORTIE_TRY(maker.addRequirements(root / environment.file));
    if (!pyproject.empty()) {
        maker.add(pyproject);
        SORTIE_TRY(maker.addPyproject(root / pyproject));
        if (const std::string lock = lockOf(pyproject, workspace); !lock.empty()) {
            maker.addFile(root / lock);
            debugIfFailed(maker.addPyproject((root / lock).replace_filename("pyproject.toml")));
        }
    }
    if (environment.kind == "pip") {
        for (const fs::path &folder : {root, (root / environment.file).parent_path()}) {
            maker.addFile(folder / ".python-version");
            maker.addFile(folder / "uv.toml");
        }
    }
    return maker.key();
}

} // namespace sortie::protocol
