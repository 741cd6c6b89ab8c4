#include "workflows/supervisor/supervise.h"
#include "cli/command.h"
#include "support/logging.h"
#include "support/text.h"

#include <QEventLoop>

#include <future>

namespace sortie::cli {
namespace {

Result<void> supervise(const Arguments & /*arguments*/)
{
    const OutputCapture capture;
    qCInfo(appLog, "The supervisor started.");
    QEventLoop loop; // The keychain answers through it.
    auto done = std::async(std::launch::async, [&] {
        Result<void> result = core::supervise({});
        QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
        return result;
    });
    loop.exec();
    qCInfo(appLog, "The supervisor ended.");
    return done.get();
}

const Registration registration{
    {"supervise",
     {},
     Tr::tr("Carry on retries, sweeps and the release of machines; Sortie starts this itself"),
     {},
     supervise},
};

} // namespace
} // namespace sortie::cli
