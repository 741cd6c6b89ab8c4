#pragma once

#include "platform/readwatch.h"
#include "protocol/job.h"

/// What a prepare step depends on. A step is watched while it runs, and its success is recorded with what it
/// used. It is skipped later only where all of that is the same. The client and the agent both do this.
namespace sortie::protocol {

struct Dependencies {
    std::set<std::string> files;     ///< Their contents count.
    std::set<std::string> folders;   ///< Their lists of names count.
    std::set<std::string> mentioned; ///< Whether they exist counts.
    std::set<std::string> variables;
    /// Paths that lead out of the folder, where nothing is watched. The times of all below them count.
    std::set<std::string> outside;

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
    /// The same for scripts alone.
    void freezeCode();
    /// For scripts that were edited while a step ran, which therefore ran as they were `before`.
    void takeCodeFrom(const StepFolder &before);
    /// What is new or has changed since `before`, apart from scripts.
    [[nodiscard]] std::set<std::string> writtenSince(const StepFolder &before) const;
    [[nodiscard]] bool isWatched(const std::string &folder) const;

    struct Run {
        ReadWatch::Opened opened;
        std::vector<std::string> lines;
        std::vector<std::string> linesBefore; ///< Of any step that ran before it.
        std::string place;                    ///< What it creates, as a whole path.
    };
    /// After a step that began with the folder as this has it.
    [[nodiscard]] Dependencies dependencies(const Run &run,
                                            const std::map<std::string, std::string> &variables) const;

    /// Differs whenever the recipe or one of the dependencies does.
    Digest keyOf(const std::string &recipe, const Dependencies &used,
                 const std::map<std::string, std::string> &variables);

private:
    struct Item {
        bool isFolder = false;
        std::uint64_t size = 0;
        std::string times;
        std::optional<Digest> contents;
        bool isLink = false; ///< Its contents are then its target.
    };

    const Digest &contentsOf(const std::string &path, Item &item) const;
    [[nodiscard]] std::string listingOf(const std::string &folder, const Dependencies &used) const;
    /// Adds the project's modules that the text imports, and returns those that are new.
    std::vector<std::string> addImported(std::string_view text, Dependencies &used) const;
    /// Adds what the step opened, moved or linked.
    void addTouched(const ReadWatch::Opened &opened, Dependencies &used) const;
    /// Adds the links that the step may have followed, given the paths in its scripts and settings.
    void addLinks(const std::set<std::string> &paths, Dependencies &used) const;
    /// Adds the paths beyond the folder that the step's own lines or values name.
    void addNamedOutside(std::string_view text, const std::string &place, Dependencies &used) const;

    std::string m_root;
    timespec m_readAt{};
    std::set<std::string> m_passedOver;
    bool m_isLasting;
    std::map<std::string, Item> m_items;
};

} // namespace sortie::protocol
