#include "workflows/storage/storage.h"
#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "support/localised.h"
#include "support/text.h"
#include "targets/disks.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sortie::cli {
namespace {

using core::DiskCleaning;
using core::DiskReport;
using core::HoldingList;
using protocol::Holding;

Message nameOf(const QString &target)
{
    return target == jobs::localTarget ? Tr::tr("this computer") : Message(target);
}

QJsonObject toJson(const DiskCleaning &machine, bool wasCleaned)
{
    const protocol::Holdings &held = machine.left.held;
    const auto ifKnown = [&](std::uint64_t bytes) {
        return held.diskBytes > 0 ? qint64(bytes) : QJsonValue();
    };
    QJsonObject json = core::toJson(held.parts, false);
    json["target"] = machine.left.target;
    json["dir"] = held.folder.empty() ? QJsonValue() : toQt(held.folder);
    json["disk_bytes"] = ifKnown(held.diskBytes);
    json["free_disk_bytes"] = ifKnown(held.freeDiskBytes);
    json["fetched_output_bytes"] = qint64(machine.left.fetchedBytes());
    if (wasCleaned) {
        json["freed"] = core::toJson(machine.freed, true);
        json["freed_bytes"] = qint64(core::totalOf(machine.freed).bytes);
    }
    return json;
}

/// A group's figures are its machines' sums.
QJsonObject toJson(const QString &target, const QList<DiskCleaning> &machines, bool wereCleaned)
{
    DiskCleaning all{.left = {target}};
    protocol::Holdings &sum = all.left.held;
    QJsonArray each;
    for (const DiskCleaning &machine : machines) {
        const protocol::Holdings &held = machine.left.held;
        all.freed.insert(all.freed.end(), machine.freed.begin(), machine.freed.end());
        sum.parts.insert(sum.parts.end(), held.parts.begin(), held.parts.end());
        sum.folder = machines.size() == 1 ? held.folder : "";
        sum.diskBytes += held.diskBytes;
        sum.freeDiskBytes += held.freeDiskBytes;
        sum.outputBytes.insert(held.outputBytes.begin(), held.outputBytes.end());
        each.append(toJson(machine, wereCleaned));
    }
    QJsonObject json = toJson(all, wereCleaned);
    if (machines.size() > 1)
        json["machines"] = each;
    return json;
}

void printSummary(const DiskReport &report)
{
    const protocol::Holdings &held = report.held;
    Message summary = Tr::tr("Sortie holds %1 on %2, in %3.")
                          .arg(localBytes(core::totalOf(held.parts).bytes), nameOf(report.target),
                               printable(toQt(held.folder)));
    if (held.diskBytes > 0)
        summary += " " + Tr::tr("The disk has %1 free of %2.")
                             .arg(localBytes(held.freeDiskBytes), localBytes(held.diskBytes));
    printLine(summary);
}

void printReport(const DiskReport &report)
{
    const auto rowOf = [](const Message &title, const Holding &sum) {
        return QStringList{title, localBytes(sum.bytes),
                           sum.freeableBytes > 0 ? localBytes(sum.freeableBytes) : "-"};
    };
    QList<QStringList> kinds;
    for (const Holding &sum : core::byKind(report.held.parts))
        kinds.append(rowOf(core::titleOf(sum.kind), sum));
    QList<QStringList> projects;
    for (const Holding &sum : core::byProject(report.held.parts))
        projects.append(rowOf(core::projectTitleOf(sum), sum));
    printSummary(report);
    printLine({});
    printTable({Tr::tr("KIND"), Tr::tr("SIZE"), Tr::tr("CAN BE FREED")}, kinds);
    printLine({});
    printTable({Tr::tr("PROJECT"), Tr::tr("SIZE"), Tr::tr("CAN BE FREED")}, projects);
}

void printCleaning(const DiskCleaning &cleaning)
{
    QList<QStringList> kinds;
    for (const Holding &sum : core::byKind(cleaning.freed))
        kinds.append({core::titleOf(sum.kind), localBytes(sum.bytes)});
    if (kinds.isEmpty()) {
        printLine(Tr::tr("There was nothing to free."));
    } else {
        printLine(Tr::tr("Freed %1.").arg(localBytes(core::totalOf(cleaning.freed).bytes)));
        printTable({}, kinds);
    }
    printSummary(cleaning.left);
}

void printRemedies(const DiskReport &report)
{
    if (const std::uint64_t bytes = core::totalOf(report.held.parts).freeableBytes; bytes > 0)
        printNote(Tr::tr("\"sortie storage clean %1\" frees %2.").arg(report.target, localBytes(bytes)));
    if (report.fetchedBytes() > 0)
        printNote(
            Tr::tr(
                "\"sortie storage clean %1 --fetched\" also deletes the second copy of fetched outputs, %2.")
                .arg(report.target, localBytes(report.fetchedBytes())));
}

Result<DiskCleaning> measure(jobs::Context &context, const TargetId &disk)
{
    SORTIE_LET(report, core::measureDisk(context, disk, jobs::Asking::Allowed, {}));
    return DiskCleaning{{}, report};
}

Result<DiskCleaning> clean(jobs::Context &context, const TargetId &disk, const Arguments &arguments)
{
    if (!arguments.has("fetched"))
        return core::cleanDisk(context, disk, core::FetchedOutputs::Keep, {});
    SORTIE_LET(report, core::measureDisk(context, disk, jobs::Asking::Allowed, {}));
    if (report.fetchedBytes() == 0)
        return core::cleanDisk(context, disk, core::FetchedOutputs::Keep, {});
    SORTIE_TRY(
        confirm(core::describeDropping(report) + " " + Tr::tr("Delete it on %1?").arg(nameOf(disk.name)),
                arguments.yes()));
    return core::cleanDisk(context, disk, core::FetchedOutputs::Drop, {});
}

/// A machine of a group that fails does not hold up the others.
Result<void> visitDisks(const Arguments &arguments, bool cleans)
{
    SORTIE_LET(context, openContext(arguments));
    const QString target = arguments.positional.value(0, jobs::localTarget);
    SORTIE_LET(id, context->parse(target));
    SORTIE_LET(disks, targets::disksOf(*context, id, {}));
    QList<DiskCleaning> machines;
    Result<void> outcome;
    for (const TargetId &disk : std::as_const(disks)) {
        const Result<DiskCleaning> machine =
            cleans ? clean(*context, disk, arguments) : measure(*context, disk);
        if (!machine) {
            if (!outcome)
                printError(outcome.error());
            outcome = machine.error();
            continue;
        }
        machines.append(*machine);
        if (!machine->remark.empty())
            printWarning(machine->remark);
        if (arguments.json())
            continue;
        if (machines.size() > 1)
            printLine({});
        cleans ? printCleaning(*machine) : printReport(machine->left);
        printRemedies(machine->left);
    }
    if (arguments.json() && (outcome || !machines.isEmpty()))
        printJson(toJson(target, machines, cleans));
    else if (disks.isEmpty())
        printLine(Tr::tr("Sortie holds nothing on %1.").arg(target));
    return outcome;
}

const Registration registration{
    {"storage",
     "[TARGET]",
     Tr::tr("Show what Sortie holds on a machine, or on this computer"),
     {},
     [](const Arguments &arguments) { return visitDisks(arguments, false); }},
    {"storage clean",
     "[TARGET]",
     Tr::tr("Free the caches there that no job is using"),
     {{"fetched", {}, Tr::tr("Also delete the machine's copy of outputs that were fetched")}},
     [](const Arguments &arguments) { return visitDisks(arguments, true); }},
};

} // namespace
} // namespace sortie::cli
