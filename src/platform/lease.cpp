#include "platform/lease.h"

#include "base/hash.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/atclose.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/system.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <fcntl.h>
#include <map>
#include <mutex>
#include <random>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <thread>
#include <unistd.h>

namespace sortie {

namespace {

constexpr std::chrono::seconds renewalInterval(5);
constexpr double secondsUntilDoubted = 20;
constexpr double secondsToAnswerDoubt = 60;
constexpr double secondsBetweenInquiries = 15;

/// The parts of a lease's name, between dashes. The file stays empty, unless its lock is shared later.
enum Part : std::size_t { Key, Mode, Host, Machine, Process, Start, Voucher, Serial, PartCount };

struct State {
    LeaseSettings settings;
    std::string folder;
    std::atomic<bool> hasLost = false;
    std::atomic<bool> lacksFlock = false;
    std::once_flag renewing;
    std::mutex mutex;                ///< For all below.
    std::map<int, std::string> held; ///< By the lock's descriptor.
    std::map<std::uint64_t, std::pair<double, std::optional<bool>>> inquiries;
};

/// Never destroyed, since leases are renewed while the program ends.
State &state()
{
    static auto *const made = new State;
    return *made;
}

bool isOnNetwork(const std::string &path)
{
    // Network file systems are too many to list.
    constexpr std::array<std::uint32_t, 10> disks{0xef53 /* ext */,          0x58465342 /* XFS */,
                                                  0x9123683e /* Btrfs */,    0x2fc12fc1 /* ZFS */,
                                                  0xf2f52010 /* F2FS */,     0x01021994 /* tmpfs */,
                                                  0x858458f6 /* ramfs */,    0x794c7630 /* overlay */,
                                                  0xca451a4e /* bcachefs */, 0xf15f /* eCryptfs */};
    struct statfs disk{};
    return ::statfs(path.c_str(), &disk) == 0 && std::ranges::count(disks, std::uint32_t(disk.f_type)) == 0;
}

bool isBelowRoot(const std::string &path)
{
    return !state().folder.empty() && path.starts_with(state().settings.root + "/");
}

/// Machines may have the root at different paths.
std::string keyOf(const std::string &path)
{
    return digestOf(path.substr(state().settings.root.size())).hex().substr(0, 20);
}

const std::string &ownHost()
{
    static const std::string name = [] {
        std::array<char, 256> host{};
        ::gethostname(host.data(), host.size() - 1);
        return digestOf(host.data()).hex().substr(0, 8);
    }();
    return name;
}

/// Names the processes whose numbers mean the same as here.
const std::string &ownMachine()
{
    static const std::string name =
        digestOf(ownHost() + bootId() + targetOfLink("/proc/self/ns/pid")).hex().substr(0, 12);
    return name;
}

/// Tells a process from an earlier one with its number. Empty for one that has ended, and nothing if unknown.
std::optional<std::string> startOf(std::string_view process)
{
    constexpr std::size_t startField = 20;
    const Result<std::string> stat = readFile("/proc/" + std::string(process) + "/stat");
    if (!stat)
        return stat.error().code == ErrorCode::NotFound ? std::optional<std::string>("") : std::nullopt;
    const auto fields = split(std::string_view(*stat).substr(stat->rfind(')') + 1), ' ');
    return fields.size() > startField && fields[1] != "Z" ? std::string(fields[startField]) : "";
}

std::optional<bool> inquire(std::string_view text)
{
    std::uint64_t voucher = 0;
    std::from_chars(text.data(), text.data() + text.size(), voucher);
    if (voucher == 0 || !state().settings.isThere)
        return std::nullopt;
    std::unique_lock lock(state().mutex);
    if (const auto [at, answer] = state().inquiries[voucher]; unixTime() - at < secondsBetweenInquiries)
        return answer;
    lock.unlock();
    const std::optional<bool> answer = state().settings.isThere(voucher);
    lock.lock();
    state().inquiries[voucher] = {unixTime(), answer};
    return answer;
}

/// Opening a file is what makes an NFS client ask the server about it.
FileStatus freshStatus(const std::string &path)
{
    const Result<Fd> file = openFile(path, O_RDONLY);
    return file ? fileStatus(file->get()) : linkStatus(path);
}

std::string doubtOf(const std::string &name)
{
    return state().folder + "/doubt-" + name;
}

void removeLease(const std::string &name)
{
    removeFile(state().folder + "/" + name);
    removeFile(doubtOf(name));
}

bool isVoid(const std::string &name, const std::vector<std::string_view> &parts, const FileStatus &lease)
{
    if (parts[Machine] == ownMachine()) {
        const std::optional<std::string> start = startOf(parts[Process]);
        return start && start != parts[Start];
    }
    if (unixTime() - lease.modified.inSeconds() < secondsUntilDoubted)
        return false;
    if (const std::optional<bool> isThere = inquire(parts[Voucher]))
        return !*isThere;
    if (parts[Host] == ownHost()) // This machine, before it restarted.
        return true;
    // The clocks may differ, or the file system may have hung for all. So only a lease that stays as it was
    // seen counts as silent.
    const std::string seen = std::to_string(lease.modified.inNanoseconds());
    if (readFile(doubtOf(name)).valueOr({}) == seen)
        return unixTime() - fileStatus(doubtOf(name)).modified.inSeconds() > secondsToAnswerDoubt;
    // A full disk must not keep a dead holder's caches from being cleared.
    const bool isNoted = bool(replaceFile(doubtOf(name), seen, 0600, Durability::Cached));
    return !isNoted && unixTime() - lease.modified.inSeconds() > 10 * secondsToAnswerDoubt;
}

bool hasRival(const std::string &key, bool isShared, const std::string &own = {})
{
    return !forEachName(state().folder, [&](const char *entry, FileKind) {
        const std::string name = entry;
        const std::vector<std::string_view> parts = split(name, '-');
        if (parts.size() != PartCount || parts[Key] != key || name == own || (isShared && parts[Mode] == "s"))
            return true;
        const FileStatus lease = freshStatus(state().folder + "/" + name);
        if (!lease || (isShared && lease.size > 0))
            return true;
        if (!isVoid(name, parts, lease))
            return false;
        removeLease(name);
        return true;
    });
}

void renewForEver()
{
    for (;;) {
        std::this_thread::sleep_for(renewalInterval);
        std::unique_lock lock(state().mutex);
        const std::map<int, std::string> held = state().held;
        lock.unlock();
        for (const auto &[descriptor, name] : held) {
            if (::utimensat(AT_FDCWD, (state().folder + "/" + name).c_str(), nullptr, 0) == 0 ||
                errno != ENOENT)
                continue;
            const std::scoped_lock checking(state().mutex);
            if (const auto now = state().held.find(descriptor);
                now != state().held.end() && now->second == name)
                state().hasLost = true;
        }
    }
}

void startRenewing()
{
    // The thread takes its mask from this one, and must not get a signal that the program reads elsewhere.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    std::thread(renewForEver).detach();
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

Result<std::string> makeLease(const std::string &key, bool isShared)
{
    static std::atomic<std::uint64_t> serial = 0;
    const std::string process = std::to_string(::getpid());
    const std::string name = key + (isShared ? "-s-" : "-x-") + ownHost() + "-" + ownMachine() + "-" +
                             process + "-" + startOf(process).value_or("") + "-" +
                             std::to_string(state().settings.voucher) + "-" + std::to_string(++serial);
    SORTIE_TRY(openFile(state().folder + "/" + name, O_WRONLY | O_CREAT | O_EXCL, 0600));
    return name;
}

void hold(const Fd &lock, const std::string &name)
{
    std::call_once(state().renewing, startRenewing);
    atClose(lock.get(), [descriptor = lock.get(), name] {
        std::unique_lock erasing(state().mutex);
        state().held.erase(descriptor);
        erasing.unlock();
        removeLease(name);
    });
    const std::scoped_lock adding(state().mutex);
    state().held[lock.get()] = name;
}

} // namespace

void useLeases(LeaseSettings settings)
{
    state().folder = settings.root + "/locks";
    if (isOnNetwork(settings.root))
        ::mkdir(state().folder.c_str(), 0700);
    state().settings = std::move(settings);
}

bool needsLease(const std::string &path)
{
    return isBelowRoot(path) && pathExists(state().folder);
}

bool requireLease(const std::string &path)
{
    if (!isBelowRoot(path))
        return false;
    state().lacksFlock = true;
    return ::mkdir(state().folder.c_str(), 0700) == 0 || errno == EEXIST;
}

bool hasOnlyLeases()
{
    return state().lacksFlock;
}

Result<void> tryLease(const Fd &lock, const std::string &path, bool isShared)
{
    constexpr int rounds = 8;
    const std::string key = keyOf(path);
    for (int round = 0; round < rounds && !hasRival(key, isShared); ++round) {
        SORTIE_LET(name, makeLease(key, isShared));
        if (!hasRival(key, isShared, name)) {
            hold(lock, name);
            return {};
        }
        // Two came at once, and both may have given way.
        removeLease(name);
        std::this_thread::sleep_for(std::chrono::milliseconds(1 + std::random_device()() % (5U << round)));
    }
    return Error{ErrorCode::Busy, phrase("%1 is in use.", path)};
}

void inheritLease(const Fd &lock, const std::string &path)
{
    if (const Result<std::string> name = needsLease(path) ? makeLease(keyOf(path), false) : Error{})
        hold(lock, *name);
}

void shareLease(const Fd &lock)
{
    std::unique_lock finding(state().mutex);
    const auto held = state().held.find(lock.get());
    const std::string path = held == state().held.end() ? "" : state().folder + "/" + held->second;
    finding.unlock();
    // A new name could be missed by one who is reading the folder. A size takes no room on a full disk.
    if (!path.empty())
        std::ignore = ::truncate(path.c_str(), 1);
}

bool isLeasedExclusively(const std::string &path)
{
    return needsLease(path) && hasRival(keyOf(path), true);
}

bool hasLostLease()
{
    return state().hasLost;
}

} // namespace sortie
