#include "protocol/preparation.h"

#include "base/bytes.h"
#include "base/files.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "base/walk.h"

#include <algorithm>
#include <filesystem>

namespace sortie::protocol {

namespace {

constexpr std::string_view paramPrefix = "SORTIE_PARAM_";
constexpr std::string_view asideEnding = ".sortie-old";
constexpr std::uint64_t largestScript = 256 * kibibyte;
constexpr std::size_t mostScripts = 2000;

bool isNameCharacter(char character)
{
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

/// The runs of letters, digits, underscores and `further` characters.
std::vector<std::string_view> wordsOf(std::string_view text, std::string_view further)
{
    std::vector<std::string_view> words;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        for (end = start; end < text.size() && (isNameCharacter(text[end]) || (text[end] & 0x80) != 0 ||
                                                further.find(text[end]) != std::string_view::npos);)
            ++end;
        if (end > start)
            words.push_back(text.substr(start, end - start));
    }
    return words;
}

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

bool isPlaceholder(std::string_view name)
{
    return name.starts_with(".git") || name == ".keep" || name == ".DS_Store" || name.starts_with("README");
}

std::string_view endingOf(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    return name.substr(std::min(name.rfind('.'), name.size()));
}

std::string timesOf(const struct stat &status)
{
    std::string times;
    appendFixed(times, status.st_size);
    appendFixed(times, status.st_mtim);
    appendFixed(times, status.st_ctim);
    return times;
}

/// The first parts of the modules that a script imports, that a command runs with -m, or that an entry point
/// names.
std::set<std::string_view> modulesIn(std::string_view text)
{
    std::set<std::string_view> modules;
    for (const std::string_view line : split(text, '\n')) {
        bool areModules = false;
        for (const std::string_view word : wordsOf(line, ".-")) {
            if (areModules)
                modules.insert(word.substr(0, word.find('.')));
            areModules = areModules || word == "import" || word == "from" || word == "-m";
        }
    }
    return modules;
}

} // namespace

std::string Dependencies::encoded() const
{
    std::string bytes;
    for (const auto *set : {&files, &folders, &mentioned, &variables}) {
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
    for (auto *set : {&used.files, &used.folders, &used.mentioned, &used.variables}) {
        for (std::uint64_t left = reader.varint(); left > 0 && !reader.failed(); --left)
            set->emplace_hint(set->end(), reader.text());
    }
    return used;
}

StepFolder::StepFolder(std::string root, std::set<std::string> passedOver, bool isLasting)
    : m_root(std::move(root)), m_passedOver(std::move(passedOver)), m_isLasting(isLasting)
{
    walkTree(m_root, [this](const std::string &path, const struct stat &status) {
        const bool isFolder = S_ISDIR(status.st_mode);
        if (m_passedOver.contains(path) || fileNameOf(path) == "__pycache__" ||
            (isFolder && !isWatched(path)))
            return false;
        m_items.emplace(path, Item{isFolder, std::uint64_t(status.st_size), timesOf(status)});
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
        std::error_code ignored;
        const std::string file = m_root + "/" + path;
        item.contents =
            std::filesystem::is_regular_file(file, ignored) ? digestOfFile(file).valueOr({}) : Digest();
    }
    return *item.contents;
}

void StepFolder::freeze()
{
    for (auto &[path, item] : m_items)
        contentsOf(path, item);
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
    for (const auto &[path, item] : modules.empty() ? decltype(m_items)() : m_items) {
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

Dependencies StepFolder::dependencies(const ReadWatch::Opened &opened, const std::vector<std::string> &lines,
                                      const JobRequest &request) const
{
    Dependencies used;
    for (const std::string &file : opened.files) {
        if (const auto item = m_items.find(sourceOf(file)); item != m_items.end() && !item->second.isFolder)
            used.files.insert(item->first);
    }
    for (const std::string &folder : opened.folders) {
        if (folder.empty() || m_items.contains(folder))
            used.folders.insert(folder);
    }
    std::string commands;
    for (const std::string &line : lines)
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
        const bool isCode = path.ends_with(".py") || path.ends_with(".sh");
        if (m_items.at(path).size <= largestScript && (isCode || scripts.size() < mostScripts))
            scripts.push_back(path);
    }
    const auto read = [&](std::string_view text, bool isCode) {
        for (const std::string_view word : wordsOf(text, "")) {
            for (const auto &[name, value] : request.variables) {
                // A name that ends at the prefix is put together by the script.
                if (name == word ||
                    (word.starts_with(paramPrefix.substr(0, paramPrefix.size() - 1)) &&
                     name.starts_with(word) && !request.variables.contains(std::string(word))))
                    used.variables.insert(name);
            }
        }
        if (!isCode)
            return;
        for (std::string_view word : wordsOf(text, "./-")) {
            word.remove_prefix(word.starts_with("./") ? 2 : 0);
            word.remove_suffix(word.ends_with('/') ? 1 : 0);
            if (isSafeRelativePath(word))
                used.mentioned.emplace(word);
        }
        for (std::string &path : addImported(text, used))
            scripts.push_back(std::move(path));
    };
    read(commands, true);
    // The list grows while it is read.
    for (std::size_t index = 0; index < scripts.size(); ++index) { // NOLINT(modernize-loop-convert)
        const std::string path = scripts[index];
        const std::string text = readFile(m_root + "/" + path, largestScript).valueOr({});
        if (text.find('\0') == std::string::npos)
            read(text, path.ends_with(".py") || path.ends_with(".sh") || text.starts_with("#!"));
    }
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
            (!holdsCode || kindsRead.contains(item->second.isFolder ? "/" : endingOf(item->first))))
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
        else if (m_isLasting && (item->second.size > largestScript || used.files.size() > mostScripts))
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
    return digestOf(facts);
}

Digest versionOfPath(const std::string &path)
{
    Hasher hasher;
    if (struct stat status{}; ::stat(path.c_str(), &status) == 0 && !S_ISDIR(status.st_mode))
        hasher.add(timesOf(status));
    walkTree(path, [&](const std::string &below, const struct stat &status) {
        // Trainers leave their caches beside the data.
        if (below.ends_with(".cache") || below.ends_with(asideEnding) || fileNameOf(below) == "__pycache__")
            return false;
        struct stat reached = status;
        if (S_ISLNK(status.st_mode))
            ::stat((path + "/" + below).c_str(), &reached);
        hasher.add(below + '\0' + (S_ISDIR(reached.st_mode) ? "" : timesOf(reached)));
        return true;
    });
    return hasher.digest();
}

std::string PreparedRecord::encoded() const
{
    std::string bytes;
    appendFixed(bytes, before);
    appendFixed(bytes, key);
    appendText(bytes, used.encoded());
    return bytes;
}

PreparedRecord PreparedRecord::decode(std::string_view bytes)
{
    ByteReader reader(bytes);
    // Braces evaluate their parts in order.
    return {reader.fixed<Before>(), reader.fixed<Digest>(), Dependencies::decode(reader.text())};
}

bool holdsData(const std::string &path)
{
    std::error_code ignored;
    bool found = std::filesystem::is_regular_file(path, ignored);
    walkTree(path, [&](const std::string &below, const struct stat &status) {
        const std::string_view name = fileNameOf(below);
        found = found || (!S_ISDIR(status.st_mode) && !isPlaceholder(name));
        return !found;
    });
    return found;
}

Result<std::string> beginPreparing(const std::string &place, const std::string &recordFile)
{
    const PreparedRecord last = PreparedRecord::decode(readFile(recordFile).valueOr({}));
    using enum PreparedRecord::Before;
    const bool isThere = pathExists(place);
    const PreparedRecord::Before before = !isThere                   ? Nothing
                                          : last.before != UsersData ? last.before
                                          : holdsData(place)         ? UsersData
                                                                     : EmptyFolder;
    std::string aside;
    if (isThere && last.before != UsersData) {
        // The remains of a failed run are kept too, since the user may have put something there meanwhile.
        const std::string name(fileNameOf(place));
        const std::string folder = parentOf(place) + "/." + name + std::string(asideEnding);
        aside = folder + "/" + name + (last.key == Digest() ? ".unfinished" : "");
        SORTIE_TRY(makeFolders(folder));
        SORTIE_TRY(replaceFile(folder + "/.gitignore", "*\n"));
        removeTree(aside);
        // A folder that was there before stays, since the step may not make it.
        if (before == EmptyFolder)
            SORTIE_TRY(makeFolders(aside));
        for (const std::string &entry :
             before == EmptyFolder ? listFolder(place) : std::vector<std::string>(1)) {
            const std::string below = entry.empty() ? "" : "/" + entry;
            if (!isPlaceholder(entry) && std::rename((place + below).c_str(), (aside + below).c_str()) != 0)
                return Error{ErrorCode::Failed,
                             systemError(phrase("move %1 to %2", place + below, folder)).message + " " +
                                 phrase("Delete it, and launch again.")};
        }
    }
    SORTIE_TRY(makeFolders(parentOf(recordFile)));
    SORTIE_TRY(replaceFile(recordFile, PreparedRecord{before}.encoded()));
    return aside;
}

} // namespace sortie::protocol
