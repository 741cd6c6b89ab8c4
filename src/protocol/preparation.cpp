#include "protocol/preparation.h"

#include "base/bytes.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/process.h"
#include "protocol/pathversion.h"
#include "protocol/scripttext.h"
#include "protocol/storage.h"

#include <algorithm>
#include <ctime>
#include <filesystem>

namespace sortie::protocol {

namespace {

constexpr std::string_view paramPrefix = "SORTIE_PARAM_";
constexpr std::uint64_t largestScript = 256 * kibibyte;
constexpr std::size_t mostScripts = 2000;

/// Python opens the compiled file in place of its source.
std::string sourceOf(const std::string &path)
{
    const std::string folder = parentOf(path);
    if (fileNameOf(folder) != "__pycache__")
        return path;
    const std::string_view name = fileNameOf(path);
    return folder.substr(0, folder.size() - fileNameOf(folder).size()) +
           std::string(name.substr(0, name.find('.'))) + ".py";
}

std::string_view endingOf(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    return name.substr(std::min(name.rfind('.'), name.size()));
}

bool isCode(std::string_view path)
{
    return path.ends_with(".py") || path.ends_with(".sh");
}

/// A script may list such files by name, and never open them.
bool isSample(std::string_view path)
{
    static const std::set<std::string, std::less<>> endings{".bmp", ".flac", ".jpeg", ".jpg", ".mp3", ".mp4",
                                                            ".png", ".tif",  ".tiff", ".wav", ".webp"};
    std::string ending(endingOf(path));
    std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return char(std::tolower(c)); });
    return endings.contains(ending);
}

bool isOfSystem(std::string_view path)
{
    const auto folders = {"/bin", "/dev", "/etc", "/lib", "/opt", "/proc", "/run", "/sys", "/usr"};
    return path == "/tmp" ||
           std::ranges::any_of(folders, [path](const char *folder) { return liesWithin(path, folder); });
}

} // namespace

std::string Dependencies::encoded() const
{
    std::string bytes;
    for (const auto *set : {&files, &folders, &mentioned, &variables, &outside}) {
        appendVarint(bytes, set->size());
        for (const std::string &text : *set)
            appendText(bytes, text);
    }
    return bytes;
}

Dependencies Dependencies::decode(std::string_view bytes)
{
    Dependencies used;
    ByteReader reader(bytes);
    for (auto *set : {&used.files, &used.folders, &used.mentioned, &used.variables, &used.outside}) {
        for (std::uint64_t left = reader.varint(); left > 0 && !reader.failed(); --left)
            set->emplace_hint(set->end(), reader.text());
    }
    return used;
}

StepFolder::StepFolder(std::string root, std::set<std::string> passedOver, bool isLasting)
    : m_root(std::move(root)), m_passedOver(std::move(passedOver)), m_isLasting(isLasting)
{
    std::timespec_get(&m_readAt, TIME_UTC);
    walkTree(m_root, [this](const std::string &path, const FileStatus &status) {
        const bool isFolder = status.isFolder();
        if (m_passedOver.contains(path) || fileNameOf(path) == "__pycache__" ||
            (isFolder && !isWatched(path)))
            return false;
        Item item{isFolder, status.size, timesOf(status), {}, status.isLink()};
        if (item.isLink)
            item.contents = digestOf(targetOfLink(m_root + "/" + path));
        m_items.emplace(path, std::move(item));
        return true;
    });
}

bool StepFolder::isWatched(const std::string &folder) const
{
    const std::string_view name = fileNameOf(folder);
    return !m_passedOver.contains(folder) && name != ".git" && name != "node_modules" &&
           !name.ends_with(".egg-info") && !name.ends_with(asideEnding) &&
           !pathExists(m_root + "/" + folder + "/pyvenv.cfg") &&
           !pathExists(m_root + "/" + folder + "/conda-meta");
}

const Digest &StepFolder::contentsOf(const std::string &path, Item &item) const
{
    if (!item.contents) {
        const std::string file = m_root + "/" + path;
        item.contents = fileStatus(file).isFile() ? digestOfFile(file).valueOr({}) : Digest();
    }
    return *item.contents;
}

void StepFolder::freeze()
{
    for (auto &[path, item] : m_items)
        contentsOf(path, item);
}

void StepFolder::freezeCode()
{
    for (auto &[path, item] : m_items) {
        if (isCode(path))
            contentsOf(path, item);
    }
}

void StepFolder::takeCodeFrom(const StepFolder &before)
{
    for (auto &[path, item] : m_items) {
        if (const auto earlier = before.m_items.find(path); isCode(path) && earlier != before.m_items.end())
            item.contents = earlier->second.contents;
    }
}

std::set<std::string> StepFolder::writtenSince(const StepFolder &before) const
{
    std::set<std::string> written;
    for (const auto &[path, item] : m_items) {
        const auto earlier = before.m_items.find(path);
        if (earlier == before.m_items.end() || (!isCode(path) && earlier->second.times != item.times))
            written.insert(written.end(), path);
    }
    return written;
}

/// A project that is installed by copying is read from the environment, where nothing is watched.
std::vector<std::string> StepFolder::addImported(std::string_view text, Dependencies &used) const
{
    std::vector<std::string> added;
    std::set<std::string_view> modules = modulesIn(text);
    const auto modulesOf = [](std::string_view path) { return split(path.substr(0, path.size() - 3), '/'); };
    for (const std::string &path : used.files) {
        if (path.ends_with(".py"))
            std::ranges::for_each(modulesOf(path), [&](std::string_view name) { modules.erase(name); });
    }
    if (modules.empty())
        return added;
    for (const auto &[path, item] : m_items) {
        if (!path.ends_with(".py"))
            continue;
        // What can be imported by its name alone lies at the top, in a source folder, or beside a setup file.
        std::string folder;
        for (const std::string_view name : modulesOf(path)) {
            const bool isRoot = folder.empty() || folder.ends_with("src/") ||
                                m_items.contains(folder + "setup.py") ||
                                m_items.contains(folder + "pyproject.toml");
            if (isRoot && modules.contains(name) && used.files.insert(path).second)
                added.push_back(path);
            folder.append(name).push_back('/');
        }
    }
    return added;
}

void StepFolder::addTouched(const ReadWatch::Opened &opened, Dependencies &used) const
{
    for (const std::string &file : opened.files) {
        if (const auto item = m_items.find(sourceOf(file)); item != m_items.end() && !item->second.isFolder)
            used.files.insert(item->first);
    }
    for (const std::string &folder : opened.folders) {
        if (folder.empty() || m_items.contains(folder))
            used.folders.insert(folder);
    }
    // A file is moved or linked without being opened.
    for (const auto &[path, item] : m_items) {
        const FileStatus status = linkStatus(m_root + "/" + path);
        if (!status || (!item.isFolder && timesOf(status) != item.times))
            (item.isFolder ? used.folders : used.files).insert(path);
    }
}

void StepFolder::addLinks(const std::set<std::string> &paths, Dependencies &used) const
{
    std::set<std::string_view> names;
    for (const std::string &path : paths)
        names.insert(fileNameOf(path));
    std::error_code ignored;
    const std::string root = std::filesystem::canonical(m_root, ignored);
    for (const auto &[link, item] : m_items) {
        if (!item.isLink || !isWatched(link))
            continue;
        std::set<std::string> reached(paths.lower_bound(link + "/"), paths.lower_bound(link + char('/' + 1)));
        if (const std::string folder = parentOf(link);
            names.contains(fileNameOf(link)) || (!folder.empty() && used.folders.contains(folder)))
            reached = {link};
        if (reached.empty())
            continue;
        used.files.insert(link);
        if (const std::string target = std::filesystem::canonical(m_root + "/" + link, ignored);
            !liesWithin(target, root) && !liesWithin(root, target) && target != "/")
            used.outside.merge(reached);
    }
}

void StepFolder::addNamedOutside(std::string_view text, const std::string &place, Dependencies &used) const
{
    const std::string home = valueOf(currentVariables(), "HOME");
    for (const std::string_view word : wordsOf(text, "./-~")) {
        const bool isInHome = word.starts_with("~/") || word.starts_with("HOME/");
        if (!isInHome && !word.starts_with('/') && !word.starts_with("../"))
            continue;
        const std::string path =
            isInHome ? home + std::string(word.substr(word.find('/'))) : std::string(word);
        std::string whole = (std::filesystem::path(m_root) / path).lexically_normal();
        whole.resize(whole.find_last_not_of('/') + 1);
        const auto overlaps = [&](const std::string &other) {
            return liesWithin(whole, other) || liesWithin(other, whole);
        };
        const FileStatus status = fileStatus(whole);
        if (!status || isOfSystem(whole) || overlaps(m_root) || overlaps(place))
            continue;
        // What the step wrote to, such as a log, is none of its sources.
        if (status.modified < FileTime{m_readAt.tv_sec, m_readAt.tv_nsec})
            used.outside.insert(path);
    }
}

Dependencies StepFolder::dependencies(const Run &run,
                                      const std::map<std::string, std::string> &variables) const
{
    Dependencies used;
    addTouched(run.opened, used);
    std::string commands;
    for (const std::string &line : run.lines)
        commands += line + "\n";
    addNamedOutside(commands, run.place, used);
    for (const std::string &line : run.linesBefore)
        commands += line + "\n";
    // A command that the project installs, as in: make-data = "birds.data:main".
    const std::string settings = readFile(m_root + "/pyproject.toml", largestScript).valueOr({});
    for (const std::string_view line : split(settings, '\n')) {
        if (const auto words = wordsOf(line, ".-"); words.size() == 3 && contains(line, ":") &&
                                                    std::ranges::count(wordsOf(commands, ".-"), words[0]) > 0)
            commands += "import " + std::string(words[1]) + "\n";
    }

    std::vector<std::string> scripts;
    for (const std::string &path : used.files) {
        if (const Item &item = m_items.at(path);
            !item.isLink && item.size <= largestScript && (isCode(path) || scripts.size() < mostScripts))
            scripts.push_back(path);
    }
    std::set<std::string> paths;
    const auto read = [&](std::string_view text, bool isScript) {
        for (const std::string_view word : wordsOf(text, "")) {
            for (const auto &[name, value] : variables) {
                // A name that ends at the prefix is put together by the script.
                if (name == word || (word.starts_with(paramPrefix.substr(0, paramPrefix.size() - 1)) &&
                                     name.starts_with(word) && !variables.contains(std::string(word))))
                    used.variables.insert(name);
            }
        }
        for (std::string_view word : wordsOf(text, "./-")) {
            word.remove_prefix(word.starts_with("./") ? 2 : 0);
            word.remove_suffix(word.ends_with('/') ? 1 : 0);
            if (!isSafeRelativePath(word))
                continue;
            if (isScript)
                used.mentioned.emplace(word);
            // A file of data holds too many words to keep them all.
            if (isScript || m_items.contains(std::string(word.substr(0, word.find('/')))))
                paths.emplace(word);
        }
        if (!isScript)
            return;
        for (std::string &path : addImported(text, used))
            scripts.push_back(std::move(path));
    };
    read(commands, true);
    // The list grows while it is read.
    while (!scripts.empty()) {
        const std::string path = std::move(scripts.back());
        scripts.pop_back();
        const std::string text = readFile(m_root + "/" + path, largestScript).valueOr({});
        if (text.find('\0') == std::string::npos)
            read(text, isCode(path) || text.starts_with("#!"));
    }
    for (const std::string &name : used.variables) {
        paths.insert(variables.at(name));
        addNamedOutside(variables.at(name), run.place, used);
    }
    addLinks(paths, used);
    return used;
}

/// Python lists each folder that it imports from. There only names count that are like those of the data
/// which the step read, or a note added to the project would make it run again.
std::string StepFolder::listingOf(const std::string &folder, const Dependencies &used) const
{
    const std::string prefix = folder.empty() ? "" : folder + "/";
    std::set<std::string_view> kindsRead;
    bool holdsCode = false;
    for (auto file = used.files.lower_bound(prefix); file != used.files.end() && file->starts_with(prefix);
         ++file) {
        const std::size_t slash = file->find('/', prefix.size());
        holdsCode = holdsCode || file->ends_with(".py");
        if (!file->ends_with(".py") &&
            (slash == std::string::npos || used.folders.contains(file->substr(0, slash))))
            kindsRead.insert(slash == std::string::npos ? endingOf(*file) : "/");
    }
    std::string listing;
    for (auto item = m_items.lower_bound(prefix); item != m_items.end() && item->first.starts_with(prefix);
         ++item) {
        if (item->first.find('/', prefix.size()) == std::string::npos &&
            (!holdsCode || isSample(item->first) ||
             kindsRead.contains(item->second.isFolder ? "/" : endingOf(item->first))))
            appendText(listing, item->first);
    }
    return listing;
}

Digest StepFolder::keyOf(const std::string &recipe, const Dependencies &used,
                         const std::map<std::string, std::string> &variables)
{
    std::string facts = used.encoded();
    appendText(facts, recipe);
    for (const std::string &path : used.files) {
        const auto item = m_items.find(path);
        if (item == m_items.end())
            appendText(facts, "");
        else if (m_isLasting && !isCode(path) &&
                 (item->second.size > largestScript || used.files.size() > mostScripts))
            appendText(facts, item->second.times);
        else
            appendText(facts, contentsOf(path, item->second).hex());
    }
    for (const std::string &folder : used.folders)
        appendText(facts, listingOf(folder, used));
    for (const std::string &path : used.mentioned)
        facts += m_items.contains(path) ? '1' : '0';
    for (const std::string &name : used.variables)
        appendText(facts, variables.contains(name) ? "=" + variables.at(name) : "");
    for (const std::string &path : used.outside)
        appendText(facts, versionOfPath(std::filesystem::path(m_root) / path).hex());
    return digestOf(facts);
}

} // namespace sortie::protocol
