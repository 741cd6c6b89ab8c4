#include "agent/files/pins.h"

#include "base/units.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/lock.h"

#include <algorithm>
#include <random>

namespace sortie::agent {

static std::string startOfPins(const std::string &storeFolder, const Digest &manifest)
{
    return storeFolder + "/pins/" + manifest.hex() + ".";
}

static Digest manifestOf(const std::string &pinName)
{
    return Digest::fromHex(pinName.substr(0, pinName.find('.')));
}

Result<void> Pins::add(const std::string &storeFolder, const Digest &manifest, bool isSent)
{
    const std::string start = startOfPins(storeFolder, manifest);
    SORTIE_TRY(makeFolders(storeFolder + "/pins"));
    const Fd turn = holdPins(storeFolder);
    const std::scoped_lock guard(m_mutex);
    const auto unsent = std::ranges::find_if(
        m_pins, [&](const Pin &pin) { return !pin.isSent && pin.path.starts_with(start); });
    if (isSent && unsent != m_pins.end()) {
        unsent->isSent = true;
        unsent->number = ++m_count;
        return {};
    }
    const std::string path = start + std::to_string(std::random_device()());
    SORTIE_LET(lock, tryLock(path));
    m_pins.push_back({path, std::move(lock), isSent, ++m_count});
    // This launch takes over from those that were cut off.
    for (const std::string &name : listFolder(storeFolder + "/pins")) {
        if (const std::string other = storeFolder + "/pins/" + name;
            other != path && other.starts_with(start) && !isLocked(other))
            removeFile(other);
    }
    return {};
}

void Pins::remove(const std::string &storeFolder, const Digest &manifest)
{
    const std::string start = startOfPins(storeFolder, manifest);
    const std::scoped_lock guard(m_mutex);
    const auto pin = std::ranges::find_if(
        m_pins, [&](const Pin &one) { return one.isSent && one.path.starts_with(start); });
    if (pin == m_pins.end())
        return;
    pin->lock.close(); // First, since NFS keeps an open file under another name.
    removeFile(pin->path);
    m_pins.erase(pin);
}

std::uint64_t Pins::release(std::uint64_t upTo)
{
    const std::scoped_lock guard(m_mutex);
    std::erase_if(m_pins, [upTo](const Pin &pin) { return pin.number <= upTo; });
    return m_pins.empty() ? 0 : std::ranges::max_element(m_pins, {}, &Pin::number)->number;
}

std::set<Digest> pinnedIn(const std::string &storeFolder)
{
    std::set<Digest> pinned;
    for (const std::string &name : listFolder(storeFolder + "/pins")) {
        if (isLocked(storeFolder + "/pins/" + name))
            pinned.insert(manifestOf(name));
    }
    return pinned;
}

std::set<Digest> prunePins(const std::string &storeFolder, double seconds)
{
    std::set<Digest> pinned;
    for (const std::string &name : listFolder(storeFolder + "/pins")) {
        const std::string path = storeFolder + "/pins/" + name;
        if (isLocked(path) || std::max(0.0, unixTime() - fileStatus(path).modified.inSeconds()) < seconds)
            pinned.insert(manifestOf(name));
        else
            removeFile(path);
    }
    return pinned;
}

Fd holdPins(const std::string &storeFolder)
{
    return holdFolder(storeFolder + "/pins");
}

} // namespace sortie::agent
