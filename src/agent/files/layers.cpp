#include "agent/files/layers.h"

#include "base/bytes.h"
#include "base/phrase.h"
#include "platform/files.h"
#include "platform/filestatus.h"

#include <ranges>
#include <unistd.h>

namespace sortie::agent {

namespace {

using Opener = std::function<Result<void>(const std::string &)>;

/// Clears the places in the workspace that the layer's entries below `prefix` will take, and lists them.
Result<void> clearPlaces(const std::string &layer, const std::string &workspace, const std::string &prefix,
                         const Opener &open, std::vector<std::string> &places)
{
    for (const std::string &name : listFolder(layer + "/" + prefix)) {
        const std::string path = prefix + name;
        const std::string place = workspace + "/" + path;
        if (linkStatus(layer + "/" + path).isFolder()) {
            SORTIE_TRY(open(place));
            if (linkStatus(place).isFolder() && ::rmdir(place.c_str()) != 0) {
                SORTIE_TRY(clearPlaces(layer, workspace, path + "/", open, places));
                continue;
            }
        }
        if (std::remove(place.c_str()) != 0 && errno != ENOENT)
            return systemError(phrase("replace %1", place));
        places.push_back(path);
    }
    return {};
}

} // namespace

bool hasRealParents(const std::string &folder, const std::string &path)
{
    for (std::string parent = parentOf(path); !parent.empty(); parent = parentOf(parent)) {
        if (!linkStatus(folder + "/" + parent).isFolder())
            return false;
    }
    return true;
}

Tree projectTreeOf(const std::string &workspace)
{
    return {workspace, workspace + ".ledger"};
}

std::vector<std::string> Layers::names() const
{
    return listFolder(m_workspace + ".layers");
}

Tree &Layers::tree(const std::string &name)
{
    const std::string folder = m_workspace + ".layers/" + name;
    return m_trees.try_emplace(name, folder + "/files", folder + "/ledger").first->second;
}

std::vector<Layers::Loan> Layers::loans() const
{
    const std::string bytes = readFile(m_workspace + ".lent").valueOr({});
    std::vector<Loan> loans;
    for (ByteReader reader(bytes); !reader.atEnd();) {
        if (Loan loan{std::string(reader.text()), std::string(reader.text())}; !reader.failed())
            loans.push_back(std::move(loan));
    }
    return loans;
}

std::vector<std::string> Layers::placesOfInputs() const
{
    std::vector<std::string> places;
    for (Loan &loan : loans()) {
        if (loan.layer != preparedName)
            places.push_back(std::move(loan.path));
    }
    return places;
}

Result<void> Layers::lend(const std::string &name, const Opener &open)
{
    Tree &layer = tree(name);
    std::vector<std::string> places;
    SORTIE_TRY(clearPlaces(layer.folder(), m_workspace, {}, open, places));
    std::string record = readFile(m_workspace + ".lent").valueOr({});
    for (const std::string &path : places) {
        appendText(record, name);
        appendText(record, path);
    }
    SORTIE_TRY(replaceFile(m_workspace + ".lent", record, 0600, Durability::Cached));
    for (const std::string &path : places)
        SORTIE_TRY(layer.move(path, layer.folder(), m_workspace));
    layer.save();
    m_trees.erase(name); // A long list need not stay in memory while the job runs.
    return {};
}

Result<void> Layers::takeBack()
{
    const std::vector<Loan> lent = loans();
    for (const Loan &loan : std::views::reverse(lent)) {
        Tree &layer = tree(loan.layer);
        // Through a link that the job made, the path could name something of the user's.
        if (hasRealParents(m_workspace, loan.path) && linkStatus(m_workspace + "/" + loan.path) &&
            linkStatus(layer.folder()).isFolder() && hasRealParents(layer.folder(), loan.path) &&
            !linkStatus(layer.folder() + "/" + loan.path))
            SORTIE_TRY(layer.move(loan.path, m_workspace, layer.folder()));
    }
    for (auto &[name, layer] : m_trees)
        layer.save();
    ::unlink((m_workspace + ".lent").c_str());
    return {};
}

void Layers::drop(const std::string &name)
{
    m_trees.erase(name);
    removeTree(m_workspace + ".layers/" + name);
}

void Layers::dropAllBut(const std::set<std::string> &kept)
{
    const std::vector<Loan> lent = loans();
    for (const std::string &name : names()) {
        if (!kept.contains(name) && std::ranges::find(lent, name, &Loan::layer) == lent.end())
            drop(name);
    }
}

void GivenFiles::add(const std::string &layer, const Tree &tree)
{
    for (std::size_t index = 0; index < tree.entries().size(); ++index) {
        if (const protocol::Entry &entry = tree.entries()[index]; entry.kind == protocol::Entry::Kind::File)
            m_byIdentity->try_emplace(tree.stamps()[index].identity,
                                      Given{{layer, entry.path}, tree.stamps()[index]});
    }
}

std::optional<GivenFiles::Origin> GivenFiles::originOf(const std::string &file, const struct stat &status)
{
    if (status.st_mtim.tv_nsec != 0) // Every file is given with a time in whole seconds.
        return std::nullopt;
    if (!m_byIdentity) {
        m_byIdentity.emplace();
        add({}, projectTreeOf(m_workspace));
        for (Layers layers(m_workspace); const std::string &name : layers.names())
            add(name, layers.tree(name));
    }
    const auto given = m_byIdentity->find(Stamp::of(status).identity);
    if (given == m_byIdentity->end())
        return std::nullopt;
    const Stamp &stamp = given->second.stamp;
    if (!stamp.fits(status) && digestOfFile(file).valueOr({}).low != stamp.checksum)
        return std::nullopt;
    return given->second.origin;
}

} // namespace sortie::agent
