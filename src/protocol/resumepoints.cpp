#include "protocol/resumepoints.h"

#include "base/textutil.h"
#include "platform/files.h"
#include "protocol/weights.h"
#include "protocol/wholeness.h"

#include <algorithm>
#include <map>
#include <set>

namespace sortie::protocol {

namespace {

using Files = std::vector<WrittenFile>;

constexpr std::string_view digits = "0123456789";
constexpr std::int64_t second = 1'000'000'000;

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts)
{
    return std::ranges::any_of(starts, [text](std::string_view start) { return text.starts_with(start); });
}

std::string withoutDigits(std::string_view text)
{
    std::string rest(text);
    std::erase_if(rest, [](char c) { return digits.find(c) != digits.npos; });
    return rest;
}

/// The numbers in a name, which the files of one save share.
std::string numbersIn(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    std::string numbers(name.substr(0, name.rfind('.')));
    std::erase_if(numbers, [](char c) { return digits.find(c) == digits.npos; });
    return numbers;
}

/// Such as "checkpoint-500", "global_step10" or Lightning's sharded "last.ckpt".
bool namesOneSave(std::string_view folder)
{
    const std::string_view name = fileNameOf(folder);
    if (name.ends_with(".ckpt"))
        return true;
    return name.find_first_of(digits) != name.npos &&
           startsWithAny(name, {"checkpoint", "ckpt", "step", "global_step", "epoch", "iter"}) &&
           !startsWithAny(name, {"checkpoints", "ckpts", "epochs", "steps"});
}

/// The trainer's own state, which is no use without a model.
bool isState(std::string_view path)
{
    return (isWeightsFile(path) || path.ends_with(".bin")) &&
           startsWithAny(fileNameOf(path), {"optim.", "optim_", "optimizer", "scheduler", "lr_scheduler",
                                            "scaler", "rng_state", "random_states"});
}

/// Written last by Hugging Face's Trainer, Accelerate, and PyTorch's distributed checkpoints.
bool marksTheEnd(std::string_view path)
{
    return startsWithAny(fileNameOf(path), {"trainer_state.json", "random_states_", ".metadata"});
}

/// A file of a library that loads whole folders.
bool needsItsFolder(std::string_view path)
{
    const std::string_view name = fileNameOf(path);
    return startsWithAny(name, {"rng_state", "random_states_", "adapter_config.json", "training_args.bin",
                                "_CHECKPOINT_METADATA"}) ||
           name.ends_with(".distcp") || name.ends_with("_model_states.pt") ||
           (isWeightsFile(name) && contains(name, "-of-"));
}

bool isModel(std::string_view path)
{
    return (isWeightsFile(path) && !isState(path)) || path.ends_with(".distcp") ||
           path.ends_with("_fsdp.bin");
}

bool isPart(std::string_view path)
{
    return isWeightsFile(path) || isState(path) || needsItsFolder(path) || marksTheEnd(path);
}

bool has(const Files &files, bool (*test)(std::string_view))
{
    return std::ranges::any_of(files, test, &WrittenFile::path);
}

bool hasNamed(const Files &files, std::string_view name)
{
    return std::ranges::any_of(
        files, [name](const WrittenFile &file) { return fileNameOf(file.path).starts_with(name); });
}

std::int64_t lastChangeOf(const Files &files)
{
    return std::ranges::max(files, {}, &WrittenFile::changedAt).changedAt;
}

class Search {
public:
    Search(std::string folder, const Files &files, double now) : m_folder(std::move(folder)), m_now(now)
    {
        std::set<std::string> saves;
        for (const WrittenFile &file : files) {
            if (fileNameOf(file.path) == "_CHECKPOINT_METADATA") // Orbax names its folders "100".
                saves.insert(parentOf(file.path));
        }
        for (const WrittenFile &file : files) {
            // A run's own folder may be called "epoch10_lr3", so the innermost counts, but for DeepSpeed's
            // folder inside Hugging Face's.
            std::string save;
            for (std::string above = parentOf(file.path); !above.empty(); above = parentOf(above)) {
                if (save.empty() ? namesOneSave(above) || saves.contains(above)
                                 : above == parentOf(save) && fileNameOf(above).starts_with("checkpoint-"))
                    save = above;
            }
            if (!contains(file.path, "tmp-checkpoint") && !contains(file.path, "checkpoint-tmp"))
                (save.empty() ? m_plainFolders[parentOf(file.path)] : m_saves[save]).push_back(file);
        }
    }

    std::vector<ResumePoint> run()
    {
        addSaves();
        for (const auto &[folder, files] : m_plainFolders) {
            if (has(files, needsItsFolder) && !folder.empty())
                addFolder(folder, files, has(files, isState) ? 2 : std::min(1, rankOfCheckpoint(folder)),
                          hasRested(files, 1));
            else
                addFiles(files, 0, true);
        }
        std::erase_if(m_points, [this](const ResumePoint &point) { return point.rank < m_highestRank; });
        std::ranges::sort(m_points, std::greater(),
                          [](const ResumePoint &point) { return std::tie(point.changedAt, point.entry); });
        return std::move(m_points);
    }

private:
    [[nodiscard]] bool hasRested(const Files &files, double seconds) const
    {
        return std::abs(m_now - double(lastChangeOf(files)) / second) > seconds;
    }

    void add(ResumePoint point, bool isFinished)
    {
        m_highestRank = std::max(m_highestRank, point.rank);
        point.changedAt = lastChangeOf(point.files);
        if (isFinished)
            m_points.push_back(std::move(point));
    }

    void addSaves()
    {
        std::vector<std::pair<std::int64_t, std::string>> order;
        order.reserve(m_saves.size());
        for (const auto &[folder, files] : m_saves)
            order.emplace_back(lastChangeOf(files), folder);
        std::ranges::sort(order);
        // By the folder's path without its numbers.
        std::map<std::string, std::set<std::string>> earlierParts;
        for (const auto &[changedAt, folder] : order) {
            const Files &files = m_saves[folder];
            std::set<std::string> parts;
            for (const WrittenFile &file : files) {
                if (isPart(file.path))
                    parts.insert(withoutDigits(file.path.substr(folder.size())));
            }
            // A save is finished once it has all that the one before it had. The first has only its own
            // signs.
            const std::set<std::string> before = std::exchange(earlierParts[withoutDigits(folder)], parts);
            const bool isFinished = before.empty() ? has(files, marksTheEnd) || hasRested(files, 5)
                                                   : std::ranges::includes(parts, before);
            addSave(folder, files, isFinished);
        }
    }

    void addSave(const std::string &folder, const Files &files, bool isFinished)
    {
        const int rank = contains(fileNameOf(folder), "best") ? 0 : 2;
        const auto beside = m_plainFolders.find(parentOf(folder));
        const std::string latest = parentOf(folder) + "/latest";
        if (beside != m_plainFolders.end() &&
            std::ranges::count(beside->second, latest, &WrittenFile::path) > 0 &&
            has(files, needsItsFolder)) {
            // DeepSpeed is given the folder above, where "latest" names the save that it has finished.
            Files all = files;
            all.push_back(*std::ranges::find(beside->second, latest, &WrittenFile::path));
            return add({rank, 0, beside->first, all},
                       trimmed(readFile(m_folder + "/" + latest, 4096).valueOr({})) == fileNameOf(folder));
        }
        const bool isForALibrary =
            has(files, needsItsFolder) || has(files, marksTheEnd) || hasNamed(files, "config.json");
        if (isForALibrary && has(files, isPart))
            addFolder(folder, files, rank, isFinished);
        else
            addNestedFiles(folder, files, isFinished);
    }

    void addNestedFiles(const std::string &save, const Files &files, bool isFinished)
    {
        std::map<std::string, Files> folders;
        for (const WrittenFile &file : files)
            folders[parentOf(file.path)].push_back(file);
        for (const auto &[folder, own] : folders)
            addFiles(own, folder == save ? 2 : 0, isFinished);
    }

    void addFolder(const std::string &folder, const Files &files, int rank, bool isFinished)
    {
        // Hugging Face's Trainer cannot go on without its state, which it writes after all else.
        const bool isTrainers = fileNameOf(folder).starts_with("checkpoint-") &&
                                (hasNamed(files, "training_args.bin") || hasNamed(files, "rng_state") ||
                                 hasNamed(files, "trainer_state.json"));
        // A bucket may get the small files before the large ones.
        const bool hasLargeFiles =
            has(files, isModel) &&
            (!hasNamed(files, "scheduler.pt") || hasNamed(files, "optimizer") || hasNamed(files, "latest"));
        if (isTrainers)
            isFinished =
                isFinished && hasLargeFiles &&
                trimmed(readFile(m_folder + "/" + folder + "/trainer_state.json").valueOr({})).ends_with('}');
        add({rank, 0, folder, files}, isFinished);
    }

    /// The files of one folder, where each checkpoint is a file and whatever was saved along with it.
    void addFiles(const Files &files, int rankOfFolder, bool isFinished)
    {
        const auto rankOf = [rankOfFolder](const std::string &path) {
            const int own = rankOfCheckpoint(path);
            return own == 1 ? std::max(own, rankOfFolder) : own;
        };
        std::map<std::tuple<std::string, int, std::string>, Files> saves;
        Files states;
        for (const WrittenFile &file : files) {
            if (isState(file.path))
                states.push_back(file);
            else if (isWeightsFile(file.path))
                saves[{numbersIn(file.path), rankOf(file.path), file.path.substr(file.path.rfind('.'))}]
                    .push_back(file);
            else if (file.path.ends_with(".index"))
                addTensorFlow(file, files);
        }
        for (auto &[key, together] : saves) {
            const WrittenFile newest = std::ranges::max(together, {}, &WrittenFile::changedAt);
            // Such as a generator and its discriminator.
            std::erase_if(together, [&](const WrittenFile &file) {
                return file.changedAt < newest.changedAt - 60 * second;
            });
            std::ranges::copy_if(states, std::back_inserter(together), [&](const WrittenFile &file) {
                const std::string numbers = numbersIn(file.path);
                return numbers.empty() || numbers == numbersIn(newest.path);
            });
            add({std::get<1>(key), 0, newest.path, together},
                isFinished && (together.size() == 1 || hasRested(together, 1)));
        }
    }

    /// "ckpt-5.index" is written after "ckpt-5.data-00000-of-00001", and both are restored as "ckpt-5".
    void addTensorFlow(const WrittenFile &index, const Files &files)
    {
        const std::string prefix = index.path.substr(0, index.path.rfind('.'));
        Files parts;
        std::ranges::copy_if(files, std::back_inserter(parts), [&](const WrittenFile &file) {
            return file.path.starts_with(prefix + ".data-") || file.path == prefix + ".meta";
        });
        if (parts.empty())
            return;
        parts.push_back(index);
        add({rankOfCheckpoint(prefix), 0, prefix, parts}, true);
    }

    std::string m_folder;
    double m_now;
    std::map<std::string, Files> m_saves;        ///< Folders that hold one checkpoint, with all below them.
    std::map<std::string, Files> m_plainFolders; ///< The others, with their own files.
    std::vector<ResumePoint> m_points;
    int m_highestRank = 0;
};

} // namespace

std::string ResumePoint::placeOf(const std::string &path) const
{
    return path.substr(entry.size() - fileNameOf(entry).size());
}

std::vector<ResumePoint> findResumePoints(const std::string &folder, const Files &files, double now)
{
    return Search(folder, files, now).run();
}

} // namespace sortie::protocol
