#pragma once

#include "base/readwatch.h"
#include "protocol/job.h"

/// What a prepare step depends on. A step is watched while it runs, and its success is recorded with what it
/// used. It is skipped later only where all of that is the same. The client and the agent both do this.
namespace sortie::protocol {

struct Dependencies {
    std::set<std::string> files;     ///< Their contents count.
    std::set<std::string> folders;   ///< Their lists of names count.
    std::set<std::string> mentioned; ///< Whether they exist counts.
    std::set<std::string> variables;

    [[nodiscard]] std::string encoded() const;
    static Dependencies decode(std::string_view bytes);
};

/// The files of the folder that a step runs in, at one moment.
class StepFolder {
public:
    /// `passedOver` are paths that count in another way, or not at all. With `isLasting`, the files are the
    /// same ones from launch to launch, so their times tell of a change as well as their contents do.
    StepFolder(std::string root, std::set<std::string> passedOver, bool isLasting);

    /// Reads all contents now, before a step changes them.
    void freeze();
    [[nodiscard]] bool isWatched(const std::string &folder) const;

    /// `request` gives the variables. `lines` are the step's, and any that run before it.
    [[nodiscard]] Dependencies dependencies(const ReadWatch::Opened &opened,
                                            const std::vector<std::string> &lines,
                                            const JobRequest &request) const;

    /// Differs whenever the recipe or one of the dependencies does.
    Digest keyOf(const std::string &recipe, const Dependencies &used,
                 const std::map<std::string, std::string> &variables);

private:
    struct Item {
        bool isFolder = false;
        std::uint64_t size = 0;
        std::string times;
        std::optional<Digest> contents;
    };

    const Digest &contentsOf(const std::string &path, Item &item) const;
    [[nodiscard]] std::string listingOf(const std::string &folder, const Dependencies &used) const;
    /// Adds the project's modules that the text imports, and returns those that are new.
    std::vector<std::string> addImported(std::string_view text, Dependencies &used) const;

    std::string m_root;
    std::set<std::string> m_passedOver;
    bool m_isLasting;
    std::map<std::string, Item> m_items;
};

/// Differs whenever a file, or anything below a folder, has been written to. It reads no contents.
Digest versionOfPath(const std::string &path);

/// The record of a step whose result lies in one place, which each run replaces.
struct PreparedRecord {
    /// What was there before the step first ran. The user's own data is never moved.
    enum class Before : std::uint8_t { UsersData, Nothing, EmptyFolder };

    Before before = Before::UsersData;
    Digest key; ///< All zeros from the step's start until it has succeeded.
    Dependencies used;

    [[nodiscard]] std::string encoded() const;
    static PreparedRecord decode(std::string_view bytes);
};

/// Clears the place for a step that is about to run, if what is there is the step's own, and writes the
/// record of an unfinished run. The last whole result is moved to a hidden folder beside it, whose path is
/// returned.
Result<std::string> beginPreparing(const std::string &place, const std::string &recordFile);

/// Whether anything but placeholders, such as .gitkeep, is at the path.
bool holdsData(const std::string &path);

} // namespace sortie::protocol
