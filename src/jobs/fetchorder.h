#pragma once

#include "base/units.h"
#include "protocol/manifest.h"

#include <QStringList>

#include <functional>

/// Which of a job's outputs are fetched first, and which without being asked for.
namespace sortie::jobs {

/// Of larger outputs, only a part is fetched before the user asks: see selectUnasked().
inline constexpr std::uint64_t automaticFetchBytes = 2 * gibibyte;

/// Where to learn which checkpoint was best. Without them, only the names tell.
struct Logs {
    QString journal;
    /// Fetches these logs, and returns the folder that they are in.
    std::function<QString(const protocol::Manifest &)> fetch = [](const protocol::Manifest &) {
        return QString();
    };
};

/// The model, then small files, other weights and the rest.
protocol::Manifest inFetchOrder(const protocol::Manifest &outputs);

struct Selection {
    protocol::Manifest now; ///< In the order to fetch them in.
    protocol::Manifest later;
    bool lacksModel = false; ///< The model is among the later ones.
};

/// For outputs above automaticFetchBytes: the model, unless it would take over a quarter of `freeBytes`, and
/// the small files and other weights that fit that limit.
Selection selectUnasked(const protocol::Manifest &outputs, std::uint64_t freeBytes, const Logs &logs = {});

/// A few lines for any number of files, largest first. A folder that holds several stands for them.
QStringList summaryOf(const protocol::Manifest &files);

} // namespace sortie::jobs
