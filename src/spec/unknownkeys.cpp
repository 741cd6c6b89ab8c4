#include "spec/reader.h"
#include "support/text.h"

#include <QHash>

namespace sortie::spec {
namespace {

/// What other launchers call our keys.
QString synonymIn(const Key &record, const QString &name)
{
    static const QMultiHash<QString, QString> synonyms = {{"gpu", "accelerators"},
                                                          {"gpus", "accelerators"},
                                                          {"count", "n_accelerators"},
                                                          {"type", "name"},
                                                          {"cpu", "vcpus"},
                                                          {"cpus", "vcpus"},
                                                          {"ram", "memory"},
                                                          {"mem", "memory"},
                                                          {"memory", "vram"},
                                                          {"disk", "storage"},
                                                          {"disksize", "storage"},
                                                          {"usespot", "spot"},
                                                          {"command", "script"},
                                                          {"commands", "script"},
                                                          {"command", "run"},
                                                          {"parameters", "params"},
                                                          {"numnodes", "nodes"},
                                                          {"timeout", "max_hours"},
                                                          {"timeout", "timeout_minutes"},
                                                          {"email", "email_recipient"},
                                                          {"description", "help"},
                                                          {"branch", "ref"},
                                                          {"options", "choices"},
                                                          {"values", "choices"},
                                                          {"minimum", "min"},
                                                          {"maximum", "max"},
                                                          {"source", "from"},
                                                          {"destination", "to"}};
    for (const QString &candidate : synonyms.values(folded(name))) {
        if (record.child(candidate))
            return candidate;
    }
    return {};
}

/// The dotted path of the shallowest record below `start` that has the key.
Message homeOf(const Key &start, const QString &name)
{
    QList<std::pair<const Key *, QString>> queue = {{&start, {}}};
    for (qsizetype next = 0; next < queue.size(); ++next) {
        const auto [record, path] = queue[next];
        if (record->childNames().contains(name))
            return path.isEmpty() ? Tr::tr("the top level") : Message(path);
        for (const Key &child : record->children) {
            if (child.type == Key::Type::Record)
                queue.append({&child, path.isEmpty() ? child.name : path + '.' + child.name});
        }
    }
    return {};
}

} // namespace

void reportUnknownKey(const Key &record, const yaml::Node &entry, Report &report)
{
    if (entry.name.startsWith("x-") || entry.name.startsWith('.') || (report.isFull() && report.hasErrors()))
        return;
    const Message unknown = Tr::tr("There is no key %1 here.").arg(quoted(entry.name)) + ' ';
    QString guess = synonymIn(record, entry.name);
    if (guess.isEmpty())
        guess = closestMatch(entry.name, record.childNames());
    // An error, because a job that ran without the limit or the data that was meant would cost money.
    if (!guess.isEmpty()) {
        report.error(entry.nameSpan, unknown + Tr::tr("Did you mean %1?").arg(quoted(guess)), guess);
    } else if (entry.anchored || report.isFull()) {
        return; // It is there to be referred to.
    } else if (const Message home = homeOf(rootKey(), entry.name); !home.empty()) {
        report.warning(entry.nameSpan, unknown + Tr::tr("It is ignored: move it to %1.").arg(home));
    } else {
        report.warning(entry.nameSpan,
                       unknown +
                           Tr::tr("It is ignored. The keys are: %1.").arg(record.childNames().join(", ")));
    }
}

} // namespace sortie::spec
