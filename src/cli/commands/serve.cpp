#include "cli/modeloptions.h"
#include "platform/console.h"
#include "serve/access.h"
#include "serve/modelserver.h"
#include "support/usertext.h"

#include <QJsonObject>

namespace sortie::cli {
namespace {

/// There is no --token: other users of the computer can read a command line.
Result<QByteArray> readToken(const Arguments &arguments)
{
    QByteArray token = qgetenv(serve::tokenVariable).trimmed();
    if (arguments.has("token-file")) {
        SORTIE_LET(text, readUserText(arguments.value("token-file"), 4 * kibibyte));
        token = QByteArray::fromStdString(text).trimmed();
        if (token.isEmpty())
            return makeError(ErrorCode::BadInput,
                             Tr::tr("%1 is empty. Put the token in it.").arg(arguments.value("token-file")));
    }
    if (!std::ranges::all_of(token, [](char letter) { return letter > ' ' && letter <= '~'; }))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("The token must fit in an HTTP header: ASCII, on one line and with no spaces."));
    return token;
}

void announce(const serve::ModelServer &server, const Arguments &arguments)
{
    printWarnings(server.model()->warnings);
    printNote(Tr::tr("Serving %1 (%2). Open the address in a browser, or run:\n  %3\nCtrl+C stops it.")
                  .arg(arguments.positional.first(), toQt(server.model()->family), server.curlLine()));
    if (arguments.json())
        printJson(QJsonObject{{"url", server.url()}, {"port", server.url().section(':', -1).toInt()}});
    else
        printLine(server.url());
}

Result<void> serveModel(const Arguments &arguments)
{
    const serve::ServeOptions usual;
    SORTIE_LET(options, readModelOptions(arguments, 0));
    SORTIE_LET(port, arguments.integer("port", usual.port, 0, 65535));
    SORTIE_LET(queue, arguments.integer("queue", usual.queue, 1, 500));
    SORTIE_LET(token, readToken(arguments));
    SORTIE_LET(server, runWithConsent(options, [&](const models::BatchOptions &agreed) {
                   return serve::ModelServer::start({agreed.model, agreed.confidence, agreed.iou,
                                                     arguments.value("host", usual.host), port, token,
                                                     queue});
               }));

    waitForInterrupt([&] { announce(*server, arguments); });
    return {};
}

const Registration registration{
    {"serve", "WEIGHTS", Tr::tr("Put a checkpoint behind HTTP, with a page for trying it"),
     QList<Option>{{"port", "N", Tr::tr("8000, unless given. 0 takes any free one.")},
                   {"host", "ADDRESS",
                    Tr::tr("127.0.0.1, unless given. One that other computers can reach needs a token.")},
                   {"token-file", "FILE",
                    Tr::tr("Holds the token that clients must send. Or set %1.").arg(serve::tokenVariable)},
                   {"queue", "N", Tr::tr("How many requests may be running or waiting: 32. More get 503.")}} +
         modelOptions(),
     serveModel},
};

} // namespace
} // namespace sortie::cli
