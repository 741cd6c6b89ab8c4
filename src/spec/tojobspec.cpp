#include "spec/params.h"
#include "spec/rules.h"

namespace sortie::spec {
namespace {

/// What `convert` makes of each entry of a table or list that is given.
template <typename Convert>
auto each(const Value &collection, Convert convert)
{
    QList<decltype(convert(collection))> result;
    for (const Value &entry : collection.children) {
        if (entry.given)
            result.append(convert(entry));
    }
    return result;
}

Accelerators toAccelerators(const Value &v)
{
    const double count = v["n_accelerators"].number();
    Accelerators gpus{v["name"].texts(), int(count), v["vram"].number(), v["compute_capability"].text()};
    if (gpus.names.contains("none"))
        return {.mode = Accelerators::Mode::None};
    // Whatever is asked for beside "auto", apart from a share, is asked for in earnest.
    if (gpus.names.removeAll("auto") > 0 && !gpus.wanted())
        gpus.mode = Accelerators::Mode::Auto;
    if (count > 0 && count < 1) {
        gpus.share = count;
        gpus.count = gpus.mode == Accelerators::Mode::Auto ? 0 : 1;
    }
    return gpus;
}

Resources toResources(const Value &v)
{
    return {.clouds = v["clouds"].texts(),
            .regions = v["regions"].texts(),
            .areas = v["areas"].texts(),
            .accelerators = toAccelerators(v["accelerators"]),
            .vcpus = v["vcpus"].number(),
            .memoryGb = v["memory"].number(),
            .storageGb = v["storage"].number(),
            .persistentDiskGb = v["persistent_disk"].number(),
            .instanceTypes = v["instance_types"].texts(),
            .spot = v["spot"].flag(),
            .maxPrice = v["max_price"].number()};
}

Distributed toDistributed(const Value &v)
{
    const auto toRole = [](const Value &role) {
        return Role{role.name, role["script"].texts(), role["count"].integer(),
                    toResources(role["resources"])};
    };
    return {v["nodes"].integer(), v["processes_per_node"].text(), v["rendezvous"].text(),
            v["endpoint"].text(), each(v["roles"], toRole)};
}

JobSettings toJobSettings(const Value &v)
{
    const Value &notify = v["notification"];
    return {.autostop = {v["autostop"]["enabled"].flag(), v["autostop"]["timeout_minutes"].number()},
            .budget = v["budget"].number(),
            .maxHours = v["max_hours"].number(),
            .retries = v["retries"].integer(),
            .notification = {notify["email_on_success"].flag(), notify["email_on_failure"].flag(),
                             notify["email_recipient"].text(), notify["webhook"].text()}};
}

Io toIo(const Value &io)
{
    const auto toInput = [](const Value &v) {
        return Input{v["from"].text(), v["to"].text(), v["extract"].flag(), v["mode"].text()};
    };
    const auto toOutput = [](const Value &v) {
        return Output{v["from"].text(), v["to"].text(), v["mode"].text()};
    };
    return {each(io["inputs"], toInput), each(io["outputs"], toOutput)};
}

} // namespace

Param toParam(const Value &value)
{
    Param param{value.name, Param::Type(value["type"].key->choices.indexOf(value["type"].text()))};
    // From the file's own digits, so that a default of 1.0 or 1e-3 reaches the script as it was written.
    const auto written = [&](const Value &literal) {
        const QString text = literal.scalar.isString() ? literal.text() : literal.node->text;
        return checkParam({param.name, param.type}, text).valueOr(literal.text());
    };
    const auto limit = [](const Value &literal) {
        return literal.given ? parseQuantity(literal.text(), Unit::None) : std::nullopt;
    };
    if (value["default"].given)
        param.defaultValue = written(value["default"]);
    param.min = limit(value["min"]);
    param.max = limit(value["max"]);
    param.choices = each(value["choices"], written);
    param.help = value["help"].text();
    return param;
}

JobSpec toJobSpec(const Value &root)
{
    const Value &project = root["project"];
    const Value &environment = root["environment"];
    const Value &prepare = root["prepare"];
    const Value &service = root["service"];
    return {
        .version = root["version"].integer(),
        .project = {project["name"].text(),
                    project["type"].text() == u"git" ? Project::Type::Git : Project::Type::Local,
                    project["url"].text(), project["ref"].text()},
        .params = each(root["params"], toParam),
        .env = each(root["env"], [](const Value &v) { return Variable{v.name, v.text()}; }),
        .secrets = root["secrets"].texts(),
        .environment = {environment["conda"].text(), environment["pip"].text(), environment["image"].text(),
                        environment["download"].number()},
        .setup = {root["setup"]["script"].texts()},
        .prepare = {prepare["script"].texts(), prepare["creates"].text(),
                    prepare["where"].text() == u"local" ? Prepare::Where::Local : Prepare::Where::Target},
        .run = {root["run"]["script"].texts()},
        .test = {root["test"]["script"].texts()},
        .teardown = {root["teardown"]["script"].texts()},
        .resources = toResources(root["resources"]),
        .distributed = toDistributed(root["distributed"]),
        .job = toJobSettings(root["job"]),
        .io = toIo(root["io"]),
        .service = {service["script"].texts(), service["port"].integer(), service["health"].text(),
                    service["replicas"].integer(), toResources(service["resources"])},
        .kubernetes = {root["kubernetes"]["pod"].scalar.toObject(), root["kubernetes"]["queue"].text()},
        .slurm = {root["slurm"]["options"].texts()},
    };
}

} // namespace sortie::spec
