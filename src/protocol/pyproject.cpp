#include "protocol/pyproject.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/files.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

#define TOML_EXCEPTIONS 0
#include <toml++/toml.h>

namespace sortie::protocol {

namespace {

using View = toml::node_view<const toml::node>;

Result<toml::table> readToml(const std::string &path)
{
    SORTIE_LET(text, readFile(path, 64 * mebibyte));
    toml::parse_result parsed = toml::parse(text);
    if (!parsed)
        return Error{ErrorCode::BadInput,
                     phrase("%1 is not valid TOML. Correct its line %2: %3", fileNameOf(path),
                            parsed.error().source().begin.line, parsed.error().description())};
    return std::move(parsed).table();
}

std::string textOf(View view)
{
    return view.value_or(std::string());
}

/// The items of an array, or a single value as the only one.
std::vector<View> itemsOf(View view)
{
    std::vector<View> items;
    if (const toml::array *array = view.as_array()) {
        for (const toml::node &item : *array)
            items.emplace_back(item);
    } else if (view) {
        items.push_back(view);
    }
    return items;
}

std::vector<std::pair<std::string, View>> entriesOf(View view)
{
    std::vector<std::pair<std::string, View>> entries;
    if (const toml::table *table = view.as_table()) {
        for (const auto &[key, value] : *table)
            entries.emplace_back(key.str(), View(value));
    }
    return entries;
}

std::string joined(const std::vector<std::string> &parts, const std::string &separator)
{
    std::string text;
    for (const std::string &part : parts)
        text += text.empty() || part.empty() ? part : separator + part;
    return text;
}

/// The first version that "^" or "~" excludes.
std::string upperBound(char sign, std::string_view version)
{
    const std::vector<std::string_view> parts = split(version, '.');
    std::string bound;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto number = std::int64_t(leadingNumber(parts[index]).value_or(0));
        if (index + 1 == parts.size() || (sign == '^' ? number != 0 : index == 1))
            return bound + std::to_string(number + 1);
        bound += std::to_string(number) + ".";
    }
    return bound;
}

std::string markerOf(View dependency)
{
    std::vector<std::string> conditions;
    const std::string python = standardConstraint(textOf(dependency["python"]));
    for (const std::string_view clause : split(python, ',')) {
        const std::size_t digit = std::min(clause.find_first_of("0123456789"), clause.size());
        conditions.push_back(
            (std::ranges::count(clause, '.') > 1 ? "python_full_version " : "python_version ") +
            std::string(clause.substr(0, digit)) + " '" + std::string(clause.substr(digit)) + "'");
    }
    if (dependency["platform"])
        conditions.push_back("sys_platform == '" + textOf(dependency["platform"]) + "'");
    if (dependency["markers"])
        conditions.push_back("(" + textOf(dependency["markers"]) + ")");
    return conditions.empty() ? "" : " ; " + joined(conditions, " and ");
}

std::string poetryRequirement(std::string name, View dependency, const std::string &folder)
{
    if (dependency.is_string())
        return name + standardConstraint(textOf(dependency));
    std::vector<std::string> extras;
    for (const View extra : itemsOf(dependency["extras"]))
        extras.push_back(textOf(extra));
    name += extras.empty() ? "" : "[" + joined(extras, ",") + "]";
    if (dependency["git"]) {
        const std::string reference =
            textOf(dependency["rev"]) + textOf(dependency["tag"]) + textOf(dependency["branch"]);
        const std::string below = textOf(dependency["subdirectory"]);
        name += " @ git+" + textOf(dependency["git"]) + (reference.empty() ? "" : "@" + reference) +
                (below.empty() ? "" : "#subdirectory=" + below);
    } else if (dependency["url"]) {
        name += " @ " + textOf(dependency["url"]);
    } else if (dependency["path"]) {
        name += " @ file://";
        for (const char letter : (std::filesystem::path(folder) / textOf(dependency["path"])).string())
            name += letter == ' ' ? "%20" : letter == '%' ? "%25" : std::string(1, letter);
    } else {
        name += standardConstraint(textOf(dependency["version"]));
    }
    return name + markerOf(dependency);
}

void addPoetryDependencies(Pyproject &project, View table, const std::string &folder)
{
    for (const auto &[name, alternatives] : entriesOf(table)) {
        for (const View dependency : itemsOf(alternatives)) {
            if (name == "python" || dependency["optional"].value_or(false))
                continue;
            project.requirements.push_back(poetryRequirement(name, dependency, folder));
            if (dependency["path"])
                project.paths.push_back(textOf(dependency["path"]));
        }
    }
}

bool hasModule(const std::string &folder, std::string name)
{
    for (char &letter : name)
        letter =
            letter == '-' || letter == '.' ? '_' : char(std::tolower(static_cast<unsigned char>(letter)));
    return !name.empty() && (pathExists(folder + "/" + name) || pathExists(folder + "/" + name + ".py") ||
                             pathExists(folder + "/src/" + name));
}

/// Takes what `poetry install` would: every group that is not optional.
void readPoetry(Pyproject &project, View root, const std::string &folder)
{
    const View poetry = root["tool"]["poetry"];
    project.isPoetry = true;
    if (project.requiresPython.empty())
        project.requiresPython = standardConstraint(textOf(poetry["dependencies"]["python"]));
    project.isPackage =
        project.isPackage && poetry["package-mode"].value_or(true) &&
        (poetry["packages"] ||
         hasModule(folder, textOf(poetry["name"] ? poetry["name"] : root["project"]["name"])));
    addPoetryDependencies(project, poetry["dependencies"], folder);
    addPoetryDependencies(project, poetry["dev-dependencies"], folder);
    for (const auto &[name, group] : entriesOf(poetry["group"])) {
        if (!group["optional"].value_or(false))
            addPoetryDependencies(project, group["dependencies"], folder);
    }
    for (const View source : itemsOf(poetry["source"])) {
        if (source["url"])
            project.requirements.push_back("--extra-index-url " + textOf(source["url"]));
    }
    const toml::table lock = readToml(folder + "/poetry.lock").valueOr({});
    for (const View package : itemsOf(lock["package"]))
        project.locked.push_back(textOf(package["name"]) + "==" + textOf(package["version"]));
}

std::vector<std::string> pathsIn(View root)
{
    const View uv = root["tool"]["uv"];
    std::vector<View> named = itemsOf(root["tool"]["setuptools"]["dynamic"]["dependencies"]["file"]);
    for (const auto &[name, sources] : entriesOf(uv["sources"])) {
        for (const View source : itemsOf(sources))
            named.push_back(source["path"]);
    }
    for (const View list : {uv["workspace"]["members"], uv["find-links"]})
        std::ranges::copy(itemsOf(list), std::back_inserter(named));
    std::vector<std::string> paths;
    for (const View path : named) {
        if (path.is_string())
            paths.push_back(textOf(path));
    }
    return paths;
}

/// A new version number, or the settings of a linter, must not cost a new environment.
std::string essenceOf(View root)
{
    std::ostringstream text;
    for (const char *key : {"build-system", "dependency-groups", "project.name", "project.requires-python",
                            "project.dependencies", "project.optional-dependencies", "project.dynamic",
                            "tool.uv", "tool.poetry.dependencies", "tool.poetry.dev-dependencies",
                            "tool.poetry.group", "tool.poetry.source", "tool.setuptools.dynamic"})
        text << key << '=' << root.at_path(key) << '\n';
    return text.str();
}

} // namespace

bool isPyproject(std::string_view path)
{
    return fileNameOf(path) == "pyproject.toml";
}

std::string standardConstraint(std::string_view poetry)
{
    if (contains(poetry, "|"))
        return {}; // The standard has no alternatives.
    std::vector<std::string> clauses;
    for (std::size_t start = 0; (start = poetry.find_first_not_of(", ", start)) < poetry.size();) {
        const std::size_t digit = std::min(poetry.find_first_not_of("^~<>=! ", start), poetry.size());
        const std::size_t end = std::min(poetry.find_first_of(", ", digit), poetry.size());
        const std::string sign(trimmed(poetry.substr(start, digit - start)));
        const std::string version(poetry.substr(digit, end - digit));
        if (sign == "^" || sign == "~")
            clauses.push_back(">=" + version + ",<" + upperBound(sign.front(), version));
        else if (version != "*")
            clauses.push_back((sign.empty() || sign == "=" ? "==" : sign) + version);
        start = end;
    }
    return joined(clauses, ",");
}

Result<Pyproject> readPyproject(const std::string &path)
{
    SORTIE_LET(table, readToml(path));
    const View root(std::as_const(table));
    const View uv = root["tool"]["uv"];
    const std::string folder = parentOf(path);
    const bool canBeBuilt = root["build-system"] || root["tool"]["setuptools"] ||
                            root["project"]["scripts"] || pathExists(folder + "/setup.py");
    Pyproject project{.isPackage = uv["package"].value_or(canBeBuilt),
                      .hasDevGroup = root["dependency-groups"]["dev"] || uv["dev-dependencies"],
                      .hasUvSources = uv["sources"] || uv["index"],
                      .requiresPython = textOf(root["project"]["requires-python"]),
                      .paths = pathsIn(root)};
    for (const View dependency : itemsOf(root["project"]["dependencies"]))
        project.requirements.push_back(textOf(dependency));
    if (root["tool"]["poetry"] && !(root["project"] && pathExists(folder + "/uv.lock")))
        readPoetry(project, root, folder);
    project.essence = essenceOf(root) + joined(project.locked, "\n") + (project.isPackage ? "\npackage" : "");
    return project;
}

} // namespace sortie::protocol
