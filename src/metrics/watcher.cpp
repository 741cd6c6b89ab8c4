#include "metrics/watcher.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "base/unicode.h"
#include "base/units.h"
#include "metrics/finder.h"
#include "metrics/limits.h"
#include "metrics/logfile.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "platform/filestatus.h"

#include <chrono>
#include <cstring>
#include <map>
#include <thread>

namespace sortie::metrics {
namespace {

constexpr std::int64_t entriesAtStart = 1500;
constexpr std::int64_t entriesPerPoll = 10'000;
constexpr std::size_t pointsPerPoll = 30'000;
constexpr std::size_t maxPendingPoints = 120'000;
constexpr std::size_t bytesPerPoll = 4 * mebibyte;
constexpr std::size_t maxFiles = 4000;
/// Beyond this many, files take turns to be checked.
constexpr std::size_t filesPerPoll = 64;

/// Waits for the file clock's next tick, so that every file is clearly from before it or from after.
void awaitTick(std::chrono::system_clock::time_point after)
{
    const std::int64_t limit = std::chrono::nanoseconds(after.time_since_epoch()).count();
    for (int tries = 0; tries < 100 && fileClock() <= limit; ++tries)
        std::this_thread::sleep_for(std::chrono::microseconds(200));
}

/// For a file that the user named, whose name may say nothing.
Format formatByContent(const std::string &path)
{
    const auto file = openFile(path, OpenMode::Read);
    std::string head = file ? readAt(file->get(), 0, 64 * kibibyte).valueOr({}) : std::string();
    if (formatOf(path) == Format::Events || (head.size() > 12 && head.compare(4, 4, "\0\0\0\0", 4) == 0))
        return Format::Events;
    head = decodedText(head);
    const std::string_view text = trimmed(head);
    const std::string_view line = trimmed(text.substr(0, text.find('\n')));
    if ((text.starts_with('{') && contains(text, "\"log_history\"")) || line == "[" || line.starts_with("[{"))
        return Format::TrainerState;
    if (line.starts_with("{\"") || line.starts_with("{ \""))
        return Format::JsonLines;
    if (formatOf(path) != Format::None)
        return formatOf(path);
    if (path.ends_with(".jsonl"))
        return Format::JsonLines;
    const bool isHeader = line.find_first_of(",;\t") != line.npos && line.find_first_of("=:.") == line.npos &&
                          containsAny(lowered(line), {"epoch", "step", "iter"});
    return isHeader || lowered(path).ends_with(".csv") ? Format::Csv : Format::Output;
}

/// The files of one log share this: the event files of a folder, and the states of a trainer's checkpoints.
std::string logPathOf(const std::string &path, Format format)
{
    const std::string folder = parentOf(path);
    if (format == Format::TrainerState)
        return contains(fileNameOf(folder), "checkpoint-") ? parentOf(folder) : folder;
    return format == Format::Events ? folder : path;
}

/// Of two logs with the same curve the first to be read is kept, so the exact formats go first.
bool isReadBefore(const std::unique_ptr<LogFile> &first, const std::unique_ptr<LogFile> &second)
{
    const auto key = [](const LogFile::Options &file) {
        // A trainer's final state lies above its checkpoints, and is the newest.
        const bool isFinal = file.format == Format::TrainerState && !contains(file.shownPath, "checkpoint-");
        return std::tuple(!file.isCertain, file.format, isFinal);
    };
    const LogFile::Options &a = first->options();
    const LogFile::Options &b = second->options();
    return key(a) != key(b) ? key(a) < key(b) : strverscmp(a.path.c_str(), b.path.c_str()) < 0;
}

} // namespace

class Watcher::State {
public:
    void watchFolder(const std::string &folder)
    {
        m_finder.emplace(folder, m_since, [this, folder](const std::string &path) {
            addFile({folder + "/" + path, path, formatOf(path), false, m_since});
        });
    }

    void addFile(LogFile::Options options)
    {
        if (m_paths.contains(options.path) || !hasRoomFor(options))
            return;
        m_paths.insert(options.path);
        const std::string logPath = logPathOf(options.shownPath, options.format);
        Log &log =
            m_logs.try_emplace({options.format, logPath}, m_collector, options.format, logPath).first->second;
        m_files.push_back(std::make_unique<LogFile>(std::move(options), log));
        m_hasNewFiles = true;
    }

    void startJob(const std::string &folder, const std::string &metricsFile)
    {
        const auto now = std::chrono::system_clock::now();
        m_since = std::chrono::nanoseconds(now.time_since_epoch()).count();
        addFile({metricsFile, "$SORTIE_METRICS", Format::JsonLines, true, m_since});
        watchFolder(folder);
        // Notes the sizes of the earlier logs that are near at hand, in case the job appends to one at once.
        m_finder->look(entriesAtStart);
        awaitTick(now);
    }

    void open(const std::string &path)
    {
        if (fileStatus(path).isFolder()) {
            watchFolder(path);
            m_finder->lookEverywhere();
        } else {
            addFile({path, std::string(fileNameOf(path)), formatByContent(path), true});
        }
    }

    void feedOutput(std::string_view bytes)
    {
        if (m_collector.hasFileSeries())
            return;
        m_collector.setTime(unixTime());
        for (; !bytes.empty(); bytes.remove_prefix(std::min(bytes.size(), 64 * kibibyte))) {
            if (m_collector.pendingPoints() >= maxPendingPoints) {
                m_outputLog.warn(
                    phrase("values came faster than they could be stored, and some were left out"));
                m_output = makeOutputReader(m_outputLog);
                return;
            }
            m_output->feed(bytes.substr(0, 64 * kibibyte));
        }
    }

    Batch poll()
    {
        if (m_finder && !m_isBehind)
            m_finder->look(entriesPerPoll);
        readFiles(false);
        return m_collector.take();
    }

    void finish(const BatchSink &sink)
    {
        if (m_finder)
            m_finder->lookEverywhere();
        do {
            readFiles(true);
            if (!m_isBehind && !m_collector.hasFileSeries())
                m_output->finish();
            if (const Batch batch = m_collector.take(); !batch.empty())
                sink(batch);
        } while (m_isBehind);
    }

    [[nodiscard]] bool hasMore() const { return m_isBehind || m_collector.pendingPoints() >= pointsPerPoll; }

private:
    /// A dataset of many tables must leave room for the logs. So tables that are not named like logs have a
    /// share of their own, and so have the files that were there before the job.
    bool hasRoomFor(const LogFile::Options &file)
    {
        const bool isLog = file.isCertain || isMetricFile(file.path);
        const FileStatus status = m_files.size() >= maxFiles / 8 ? fileStatus(file.path) : FileStatus();
        const bool isOld = status && status.changed.inNanoseconds() < m_since;
        if (isOld || (!isLog && m_files.size() >= maxFiles / (m_since > 0 ? 4 : 8)))
            return false;
        m_isCut = m_isCut || m_files.size() >= maxFiles;
        return m_files.size() < maxFiles;
    }

    void readFiles(bool isLast)
    {
        if ((m_isCut || (m_finder && m_finder->isFull())) && !std::exchange(m_hasWarnedOfCut, true))
            m_collector.warn(fileLimitWarning());
        m_collector.setTime(m_since > 0 ? unixTime() : 0);
        const bool checksAll = isLast || m_isBehind || m_hasNewFiles;
        if (std::exchange(m_hasNewFiles, false))
            std::ranges::sort(m_files, isReadBefore);
        const std::size_t turns = m_files.size() / filesPerPoll + 1;
        ++m_polls;
        std::size_t bytes = 0;
        m_isBehind = false;
        for (std::size_t i = 0; i < m_files.size() && !m_isBehind; ++i) {
            LogFile &file = *m_files[i];
            const bool grows =
                file.options().isCertain || (file.isLive() && file.options().format != Format::TrainerState);
            if ((!checksAll && !grows && (i + m_polls) % turns != 0) || (!isLast && awaitsTable(file)))
                continue;
            while (const std::size_t size = m_isBehind ? 0 : file.readSome()) {
                bytes += size;
                m_isBehind = bytes >= bytesPerPoll || m_collector.pendingPoints() >= pointsPerPoll;
            }
            // Nobody says when another program's run has ended, so a log that has long been still counts as
            // whole.
            if (!m_isBehind && (isLast || (m_since == 0 && file.secondsStill() > 60)))
                file.finish();
        }
    }

    /// YOLO writes an epoch's first events before its row of results.csv, which is the better record.
    [[nodiscard]] bool awaitsTable(const LogFile &file) const
    {
        if (file.options().format != Format::Events || file.isLive() || m_since == 0)
            return false;
        const std::string folder = parentOf(file.options().path);
        const bool isYolo = pathExists(folder + "/weights") &&
                            (pathExists(folder + "/args.yaml") || pathExists(folder + "/opt.yaml")) &&
                            contains(folder, "runs/");
        return isYolo && !m_collector.hasFileSeries();
    }

    Collector m_collector;
    Log m_outputLog{m_collector, Format::Output, phrase("The output")};
    std::unique_ptr<Reader> m_output = makeOutputReader(m_outputLog);
    std::map<std::pair<Format, std::string>, Log> m_logs;
    std::vector<std::unique_ptr<LogFile>> m_files;
    std::unordered_set<std::string> m_paths;
    std::optional<Finder> m_finder;
    std::int64_t m_since = 0; ///< 0 for a run that was not launched here.
    std::size_t m_polls = 0;
    bool m_hasNewFiles = false;
    bool m_isBehind = false;
    bool m_isCut = false;
    bool m_hasWarnedOfCut = false;
};

Watcher::Watcher(const std::string &folder, const std::string &metricsFile)
    : m_state(std::make_unique<State>())
{
    m_state->startJob(folder, metricsFile);
}

Watcher::Watcher(const std::string &path) : m_state(std::make_unique<State>())
{
    m_state->open(path);
}

Watcher::~Watcher() = default;

void Watcher::feedOutput(std::string_view bytes)
{
    m_state->feedOutput(bytes);
}

Batch Watcher::poll()
{
    return m_state->poll();
}

bool Watcher::hasMore() const
{
    return m_state->hasMore();
}

void Watcher::finish(const BatchSink &sink)
{
    m_state->finish(sink);
}

} // namespace sortie::metrics
