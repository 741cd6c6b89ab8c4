#include "cloud/api/errors.h"
#include "cloud/api/instances.h"
#include "cloud/api/jsonprovider.h"
#include "cloud/api/scripts.h"
#include "cloud/clients/clients.h"

#include <QRegularExpression>

namespace sortie::cloud {

using namespace std::chrono_literals;

namespace {

/// Vast picks the tag whose CUDA suits the host's driver.
constexpr auto cudaImage = "vastai/base-image:@vastai-automatic-tag";
constexpr int mostAsks = 2000;
constexpr int asksToTry = 3;
/// A bid this far above the least that is taken now is not outbid by the next cent.
constexpr double bidMargin = 1.15;

/// The parts of an offer's "1x-RTX_4090-32-65536".
struct HostType {
    int count = 0; ///< 0 for any other form.
    QString gpu;
    int cpus = 0;
    int memoryMb = 0;
};

/// One host's offer to rent.
struct Ask {
    QString id;
    double price = 0; ///< An hour, with the disk.
    double bid = 0;   ///< The part of that which is bid for a spot machine.
};

HostType parseType(const QString &instanceType)
{
    static const QRegularExpression form(R"(\A(\d+)x-(.+)-(\d+)-(\d+)\z)");
    const QRegularExpressionMatch match = form.match(instanceType);
    return {match.captured(1).toInt(), match.captured(2).replace('_', ' '), match.captured(3).toInt(),
            match.captured(4).toInt()};
}

/// From the catalog's "Arizona, US, NA" or "US, NA".
QString countryOf(const QString &region)
{
    return region.contains(',') ? region.section(',', -2, -2).trimmed() : region;
}

QString idText(const QJsonValue &id)
{
    return id.isDouble() ? QString::number(id.toInteger()) : QString();
}

/// Cheapest first.
QList<Ask> asksFor(const Order &order, const QJsonArray &offers)
{
    const HostType type = parseType(order.instanceType);
    const QString country = countryOf(order.region);
    QList<Ask> asks;
    for (const QJsonValue offer : offers) {
        if (offer["num_gpus"] != type.count || offer["gpu_name"].toString().replace('_', ' ') != type.gpu ||
            offer["geolocation"].toString().section(',', -1).trimmed() != country ||
            offer["cpu_cores"].toDouble() < type.cpus || offer["cpu_ram"].toDouble() < type.memoryMb)
            continue;
        const double bid = order.spot ? offer["min_bid"].toDouble() : 0;
        const double price =
            order.spot ? bid + offer["storage_total_cost"].toDouble() : offer["dph_total"].toDouble();
        if (price > 0)
            asks.append({idText(offer["id"]), price, bid});
    }
    std::ranges::stable_sort(asks, {}, &Ask::price);
    return asks;
}

Ask withMargin(Ask ask, const Order &order)
{
    const double room = order.maxPrice > 0 ? std::max(0.0, order.maxPrice - ask.price) : ask.bid;
    const double raise = std::min(ask.bid * (bidMargin - 1), room);
    return {ask.id, ask.price + raise, ask.bid + raise};
}

Call searchCall(const QList<Order> &orders, bool spot)
{
    QStringList gpus;
    int diskGb = 0;
    for (const Order &order : orders) {
        // Answers have "RTX 4090", and the description's examples ask for "RTX_4090".
        const QString gpu = parseType(order.instanceType).gpu;
        gpus << gpu << QString(gpu).replace(' ', '_');
        diskGb = std::max(diskGb, order.diskGb);
    }
    gpus.removeDuplicates();
    const auto where = [](const char *relation, const QJsonValue &value) {
        return QJsonObject{{relation, value}};
    };
    QJsonObject filters{{"type", spot ? "bid" : "ondemand"},
                        {"gpu_name", where("in", QJsonArray::fromStringList(gpus))},
                        {"verified", where("eq", true)},
                        {"rentable", where("eq", true)},
                        {"rented", where("eq", false)},
                        {"cpu_arch", where("eq", "amd64")},
                        {"direct_port_count", where("gte", 1)},
                        {"disk_space", where("gte", diskGb)},
                        {"allocated_storage", diskGb},
                        {"order", QJsonArray{QJsonValue(QJsonArray{"dph_total", "asc"})}},
                        {"limit", mostAsks}};
    if (orders.size() == 1) {
        filters["num_gpus"] = where("eq", parseType(orders[0].instanceType).count);
        filters["geolocation"] = where("in", QJsonArray{countryOf(orders[0].region)});
    }
    return {"POST", "/v0/bundles/", filters};
}

std::pair<ErrorCode, QString> readFailure(int status, const QJsonObject &body)
{
    const QString code = body["error"].toString();
    const QString words = body["msg"].toString(body["detail"].toString(code));
    if (code == "auth_error") // Its status is 404.
        return {ErrorCode::Denied, words};
    if (status == 410 || (code + words).contains("no_such_ask"))
        return {ErrorCode::NoCapacity, words};
    if (code == "no_such_instance" || (status == 404 && code == "not_found"))
        return {ErrorCode::NotFound, words};
    return {codeOfWords(code + ' ' + words, codeOfStatus(status)), words};
}

/// The container's state, and whether that is what the renter asked for.
std::pair<State, bool> stateOf(const QJsonValue &machine)
{
    const QString actual = machine["actual_status"].toString();
    const bool isHeld = machine["cur_state"] != "stopped";
    if (machine["intended_status"] == "stopped")
        return {isHeld || actual == "running" ? State::Stopping : State::Stopped, false};
    if (actual == "offline" || (!isHeld && machine["is_bid"].toBool() && machine["next_state"] != "running"))
        return {State::Stopped, true};
    return {actual == "running" ? State::Running : State::Starting, false};
}

Instance readInstance(const QJsonValue &machine)
{
    const auto [state, wasPreempted] = stateOf(machine);
    const QString direct = sshAddress("root", machine["public_ipaddr"].toString().trimmed(),
                                      machine["ports"]["22/tcp"][0]["HostPort"].toVariant().toInt());
    const QString relayed = sshAddress("root", machine["ssh_host"].toString(), machine["ssh_port"].toInt());
    const QString message = machine["status_msg"].toString().simplified();
    return {.id = idText(machine["id"]),
            .name = machine["label"].toString(),
            .region = machine["geolocation"].toString(),
            .instanceType =
                QString("%1x %2").arg(machine["num_gpus"].toInt()).arg(machine["gpu_name"].toString()),
            .state = state,
            .wasPreempted = wasPreempted,
            .note = message.isEmpty() ? machine["actual_status"].toString() : message,
            .address = state != State::Running ? QString()
                       : direct.isEmpty()      ? relayed
                                               : direct,
            .hourlyPrice = machine["dph_total"].toDouble(),
            .diskGb = machine["disk_space"].toDouble()};
}

/// Vast runs the SSH server itself, and keeps the container's files over a stop. Its `onstart` holds only
/// 4,048 characters, so the script travels in a variable.
QString startScript(const Order &order)
{
    return runBootScript(order) + authorizeKey(order, "root") + "touch ~/.no_auto_tmux\n" +
           furnishContainer();
}

Call createCall(const Order &order, const Ask &ask, const QString &script)
{
    QJsonObject body{
        {"label", order.name},
        {"image", order.image.isEmpty() ? cudaImage : order.image},
        {"disk", order.diskGb},
        {"runtype", "ssh_direct"},
        {"cancel_unavail", true},
        {"env", QJsonObject{{"SORTIE_START", script}}},
        {"onstart", "printenv SORTIE_START | base64 -d >/run/sortie-start; sh /run/sortie-start"}};
    if (order.spot)
        body["price"] = ask.bid;
    return {"PUT",
            "/v0/asks/" + ask.id + '/',
            body,
            Repeat::OnlyIfTurnedAway,
            {"create", 4500ms},
            order.registryPassword};
}

QString registryOf(const QString &image)
{
    const QString first = image.section('/', 0, 0);
    return image.contains('/') && (first.contains('.') || first.contains(':')) ? first : "docker.io";
}

class Vast : public JsonProvider {
public:
    explicit Vast(const QString &key)
        : JsonProvider({"vast", "https://console.vast.ai/api", 1s, readFailure}, key)
    {
    }

    Result<void> checkAccount(const std::stop_token &stop) override
    {
        SORTIE_LET(user, call({"GET", "/v0/users/current/"}, stop));
        if (!user.contains("id"))
            return unreadableReply(traits());
        if (user.contains("credit") &&
            user.value("credit").toDouble() + user.value("balance").toDouble() <= 0)
            return explained(traits(), ErrorCode::NoFunds);
        return {};
    }

    Result<QList<Quote>> quotes(const QList<Order> &orders, const std::stop_token &stop) override
    {
        QHash<bool, QJsonArray> markets;
        QList<Quote> found;
        for (const Order &order : orders) {
            if (!markets.contains(order.spot)) {
                SORTIE_LET(offers, items(searchCall(orders, order.spot), {"offers"}, stop));
                markets.insert(order.spot, offers);
            }
            const QList<Ask> asks = asksFor(order, markets[order.spot]);
            if (!asks.isEmpty())
                found.append({asks.first().price, true});
            else // The search may have been cut off before it came to this type.
                found.append(markets[order.spot].size() < mostAsks ? Quote{.inStock = false} : Quote());
        }
        return found;
    }

    [[nodiscard]] QString preview(const Order &order) const override
    {
        const Ask ask{"<the cheapest " + order.instanceType + " in " + countryOf(order.region) + '>',
                      order.maxPrice, order.maxPrice};
        return describe(createCall(order, ask, scriptPlaceholder()));
    }

    Result<Instance> create(const Order &order, const std::stop_token &stop) override
    {
        SORTIE_TRY(checkOrder(traits(), order));
        if (parseType(order.instanceType).count == 0)
            return unknownType(traits(), order);
        SORTIE_LET(offers, items(searchCall({order}, order.spot), {"offers"}, stop));
        for (const Ask &ask : asksFor(order, offers).mid(0, asksToTry)) {
            SORTIE_TRY(checkQuote(traits(), order, {ask.price}));
            Result<Instance> made = accept(order, withMargin(ask, order), stop);
            if (made || made.error().code != ErrorCode::NoCapacity)
                return made;
        }
        return outOfStock(traits(), order);
    }

    Result<QList<Instance>> list(const QString &prefix, const QStringList & /*regions*/,
                                 const std::stop_token &stop) override
    {
        SORTIE_LET(
            all, items({"GET", "/v1/instances/?limit=25"}, {"instances", "next_token", "after_token"}, stop));
        return instancesNamed(prefix, all, readInstance);
    }

    Result<Instance> refresh(const Instance &instance, const std::stop_token &stop) override
    {
        const auto answer = call({.method = "GET", .path = pathOf(instance), .limit = {"show", 2s}}, stop);
        SORTIE_TRY(unlessGone(answer));
        if (!answer || answer->value("instances").isNull())
            return terminated(instance);
        const Instance reported = readInstance(answer->value("instances"));
        if (reported.id != instance.id)
            return unreadableReply(traits());
        return updated(instance, reported);
    }

    Result<void> start(const Instance &instance, const std::stop_token &stop) override
    {
        return command({"PUT", pathOf(instance), {{"state", "running"}}}, stop);
    }

    Result<void> release(const Instance &instance, Release how, const std::stop_token &stop) override
    {
        const Call halt{"PUT", pathOf(instance), {{"state", "stopped"}}};
        const Call destroy{.method = "DELETE", .path = pathOf(instance), .limit = {"destroy", 3s}};
        return unlessGone(command(how == Release::Stop ? halt : destroy, stop));
    }

    [[nodiscard]] QString releaseScript(const Order & /*order*/) const override
    {
        return scriptPrelude("$(given CONTAINER_API_KEY)") + R"sh(self=/v0/instances/$(given CONTAINER_ID)/
if [ "$1" = terminate ]; then ask DELETE "$self"; else ask PUT "$self" '{"state":"stopped"}'; fi || exit
case $answer in *'"success":'*false*) exit 1; esac
)sh";
    }

private:
    static QString pathOf(const Instance &instance) { return "/v0/instances/" + instance.id + '/'; }

    /// Vast also reports failures with the status 200.
    [[nodiscard]] Result<void> command(const Call &request, const std::stop_token &stop) const
    {
        SORTIE_LET(answer, call(request, stop));
        if (answer.value("success").toBool(true))
            return {};
        const auto [code, words] = readFailure(200, answer);
        return explained(traits(), code, words);
    }

    [[nodiscard]] Result<Instance> accept(const Order &order, const Ask &ask,
                                          const std::stop_token &stop) const
    {
        Call request = createCall(order, ask, startScript(order).toUtf8().toBase64());
        if (!order.registryUser.isEmpty())
            request.body["image_login"] =
                "-u " + order.registryUser + " -p " + order.registryPassword + ' ' + registryOf(order.image);
        SORTIE_LET(answer, call(request, stop));
        // A bid that is too low gets "success: false" and a contract all the same, which is ours to end.
        const QString id = idText(answer.value("new_contract"));
        if (id.isEmpty())
            return unreadableReply(traits());
        const Instance made = orderedAs(order, id, ask.price);
        // The start script lets the key in too; this way Vast keeps it when it rewrites the file.
        logIfFailed(call({"POST", pathOf(made) + "ssh/", {{"ssh_key", order.publicKey.trimmed()}}}, stop));
        return made;
    }
};

const Registration<Vast> registration("vast");

} // namespace

} // namespace sortie::cloud
