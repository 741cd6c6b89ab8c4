#include "targets/slurm/batch.h"

#include "support/quoting.h"
#include "support/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>

namespace sortie::slurm {

namespace {

struct Part {
    Demand demand;
    int firstRank = 0;
    int count = 0;
};

QList<Part> partsOf(const QList<Demand> &nodes)
{
    QList<Part> parts;
    for (int rank = 0; rank < nodes.size(); ++rank) {
        if (parts.isEmpty() || parts.last().demand != nodes[rank])
            parts.append({nodes[rank], rank});
        ++parts.last().count;
    }
    return parts;
}

/// The first of the options that has one of these long names or letters; empty if none has.
QString findOption(const QStringList &options, const QString &names, const QString &letters = {})
{
    const QString shortForm = letters.isEmpty() ? QString() : "|-[" + letters + ']';
    return options.filter(QRegularExpression(R"((^|\s)(--()" + names + R"()($|[=\s]))" + shortForm + ')'))
        .value(0);
}

QStringList directivesOf(const Batch &batch, const Part &part)
{
    const Demand &demand = part.demand;
    QStringList lines{"--job-name=" + jobName(batch.id), "--nodes=" + QString::number(part.count),
                      "--ntasks-per-node=1", "--output=slurm.out", "--no-requeue"};
    const auto add = [&](bool isWanted, const QString &line, const QString &rivals, const QString &letters) {
        if (isWanted && findOption(batch.options, rivals, letters).isEmpty())
            lines.append(line);
    };
    const QString type = demand.gpuType.isEmpty() ? QString() : demand.gpuType + ':';
    if (demand.gpus > 0 && !batch.optionsAskForGpus())
        lines.append("--gres=gpu:" + type + QString::number(demand.gpus));
    add(!demand.partition.isEmpty(), "--partition=" + demand.partition, "partition", "p");
    add(!demand.feature.isEmpty(), "--constraint=" + demand.feature, "constraint", "C");
    add(demand.cpus > 0, "--cpus-per-task=" + QString::number(demand.cpus), "cpus-per-(task|gpu)", "c");
    add(demand.memoryGb > 0, "--mem=" + QString::number(std::ceil(demand.memoryGb * 1024), 'f', 0) + 'M',
        "mem(-per-[cg]pu)?", {});
    add(batch.hours > 0, "--time=" + QString::number(std::ceil(batch.hours * 60), 'f', 0), "time", "t");
    return lines + batch.options;
}

struct Setting {
    const char *options;
    const char *letters;
    const char *variables; ///< Each follows "SBATCH_".
};

/// Where a variable's name is not its option's, the option has a letter, or several decide one thing.
constexpr std::array settings{
    Setting{"time", "t", "TIMELIMIT"},
    Setting{"partition", "p", "PARTITION"},
    Setting{"account", "A", "ACCOUNT"},
    Setting{"qos", "q", "QOS"},
    Setting{"constraint", "C", "CONSTRAINT"},
    Setting{"distribution", "m", "DISTRIBUTION"},
    Setting{"input", "i", "INPUT"},
    Setting{"no-kill", "k", "NO_KILL"},
    Setting{"overcommit", "O", "OVERCOMMIT"},
    Setting{"core-spec|thread-spec", "S", "CORE_SPEC THREAD_SPEC"},
    Setting{"exclusive|oversubscribe", "s", "EXCLUSIVE"},
    Setting{"bb", "", "BURST_BUFFER"},
    Setting{"switches", "", "REQ_SWITCH WAIT4SWITCH"},
    Setting{"cpus-per-(task|gpu)", "c", "CPUS_PER_TASK CPUS_PER_GPU"},
    Setting{"mem(-per-[cg]pu)?", "", "MEM MEM_PER_NODE MEM_PER_CPU MEM_PER_GPU"},
};
constexpr const char *gpuVariables = "GRES GPUS GPUS_PER_NODE GPUS_PER_TASK GPUS_PER_SOCKET TRES_PER_TASK";
/// What checkOptions() refuses.
constexpr const char *ownVariables = "JOB_NAME OUTPUT ERROR ARRAY_INX WAIT REQUEUE CLUSTERS";

/// The agents stop each other, and name the first failure, so srun must not kill the rest when one ends.
QString stepOf(const Batch &batch, const QList<Part> &parts, qsizetype index)
{
    const Part &part = parts[index];
    return QString(
               "srun %1--nodes=%2 --ntasks=%2 --export=ALL --cpu-bind=none --kill-on-bad-exit=0 --wait=0 \\\n"
               R"sh(    sh -c 'exec "$@" $((%3 + SLURM_PROCID))' rank "$agent" work "$folder" %4)sh")
        .arg(parts.size() > 1 ? QString("--het-group=%1 ").arg(index) : QString(),
             QString::number(part.count), QString::number(part.firstRank), shellWord(batch.id));
}

Message remedyFor(const QString &refusal)
{
    if (refusal.contains("account", Qt::CaseInsensitive) || refusal.contains("qos", Qt::CaseInsensitive))
        return Tr::tr("Give your --account or --qos in slurm.options, or ask for less than their limits.");
    if (refusal.contains("time limit"))
        return Tr::tr("Set job.max_hours to no more than the partition allows.");
    if (refusal.contains("option") || refusal.contains("directive") || refusal.contains("Invalid --"))
        return Tr::tr("Correct slurm.options.");
    return Tr::tr("Ask for less in resources or distributed.nodes, or choose another partition.");
}

/// Slurm's own words, without the program's name before each line.
QString wordsOf(const Login::Reply &reply)
{
    static const QRegularExpression prefix(
        R"(^(sbatch: |error: |allocation failure: |Batch job submission failed: )+)",
        QRegularExpression::MultilineOption);
    QStringList lines = QString(reply.err).remove(prefix).split('\n', Qt::SkipEmptyParts);
    lines.removeIf([](const QString &line) { return line.startsWith("Try \"sbatch"); });
    return lines.join("; ");
}

Error refusal(const Login &login, const Login::Reply &reply)
{
    return makeError(ErrorCode::BadInput,
                     Tr::tr("Slurm on %1 refuses the job: \"%2\".").arg(login.name, wordsOf(reply)) + ' ' +
                         remedyFor(reply.err));
}

} // namespace

QString jobName(const QString &id)
{
    return "sortie-" + id;
}

bool Batch::optionsAskForGpus() const
{
    return !findOption(options, "gpus(-per-(node|task|socket))?", "G").isEmpty() ||
           findOption(options, "gres").contains("gpu");
}

bool Batch::optionsChangeLimits() const
{
    return !findOption(options, "partition|qos|reservation|time(-min)?", "pqt").isEmpty();
}

QString Batch::unsetRivals() const
{
    QStringList directives;
    for (const Part &part : partsOf(nodes))
        directives += directivesOf(*this, part);
    QStringList names = QString(ownVariables).split(' ');
    for (const Setting &setting : settings) {
        if (!findOption(directives, setting.options, setting.letters).isEmpty())
            names += QString(setting.variables).split(' ');
    }
    if (refusesGpus || optionsAskForGpus() || std::ranges::any_of(nodes, &Demand::gpus))
        names += QString(gpuVariables).split(' ');
    static const QRegularExpression longOption(R"((?:^|\s)--([a-z-]+))");
    for (const QRegularExpressionMatch &option : longOption.globalMatch(directives.join(' ')))
        names += option.captured(1).toUpper().replace('-', '_');
    names.removeDuplicates();
    return "unset SBATCH_" + names.join(" SBATCH_") + '\n';
}

QString Batch::script() const
{
    const QList<Part> parts = partsOf(nodes);
    QStringList blocks;
    for (const Part &part : parts)
        blocks.append("#SBATCH " + directivesOf(*this, part).join("\n#SBATCH ") + '\n');
    QString text = "#!/bin/sh\n" + blocks.join("#SBATCH hetjob\n") + "\nagent=" + shellWord(agent) +
                   "\nfolder=" + shellWord(folder) + '\n';
    if (nodes.size() == 1)
        return text + R"(exec "$agent" work "$folder" )" + shellWord(id) + '\n';
    for (qsizetype index = 1; index < parts.size(); ++index)
        text += stepOf(*this, parts, index) + " &\n";
    return text + stepOf(*this, parts, 0) + (parts.size() > 1 ? "\nstatus=$?\nwait\nexit $status\n" : "\n");
}

Result<void> checkOptions(const QStringList &options)
{
    static const QRegularExpression oneLine(R"(^-[^\p{Cc}]+\z)");
    for (const QString &option : options) {
        if (!option.contains(oneLine))
            return makeError(
                ErrorCode::BadInput,
                Tr::tr("\"%1\" in slurm.options is no option of sbatch. Write each on one line with its "
                       "value, as in --account=lab.")
                    .arg(option));
    }
    const QString taken = findOption(
        options,
        "job-name|nodes|ntasks(-per-\\w+)?|array|wrap|wait|requeue|output|error|chdir|clusters|test-only",
        "JNnaWoeDM");
    if (!taken.isEmpty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("Remove \"%1\" from slurm.options. Sortie names the job, keeps its output, and starts "
                   "one task on each of distributed.nodes.")
                .arg(taken));
    return {};
}

Result<double> tryOut(const Login &login, const Batch &batch)
{
    SORTIE_LET(reply, login.run(batch.unsetRivals() + "printf %s " + shellWord(batch.script()) +
                                " | SLURM_TIME_FORMAT=%s sbatch --test-only"));
    if (reply.status != 0) {
        Error error = refusal(login, reply);
        error.code = reply.err.contains("not available") ? ErrorCode::NoCapacity : error.code;
        return error;
    }
    static const QRegularExpression start(R"(to start at (\d+) )");
    return start.match(reply.err).captured(1).toDouble();
}

Result<void> submit(const Login &login, const Batch &batch, const QString &environmentKey, bool mayGetGpus)
{
    const Demand &leader = batch.nodes.first();
    const QStringList nodeClass{mayGetGpus ? "gpu" : "cpu",
                                leader.partition,
                                leader.gpuType,
                                leader.feature,
                                findOption(batch.options, "partition", "p"),
                                findOption(batch.options, "constraint", "C"),
                                findOption(batch.options, "gres|gpus(-per-\\w+)?", "G")};
    const QString attendance = shellWord(batch.folder) + ' ' + shellWord(batch.id) + ' ' +
                               shellWord(environmentKey) + ' ' + shellWord(nodeClass.join(' '));
    // The attendant lets the job start once it has fetched. Should it be killed, the job starts by itself.
    const QString deferral = findOption(batch.options, "begin", "b").isEmpty() ? "--begin=now+10minutes" : "";
    SORTIE_LET(reply,
               login.run(batch.unsetRivals() + QString(R"sh(cd %1 && printf %s %2 >slurm.sh || exit
need=$(%3 needs %4) begin=
[ "$need" != fetch ] || begin=%5
number=$(sbatch --parsable $begin slurm.sh) || exit
[ -z "$need" ] || %3 attend %4 "$number" "$begin"
true)sh")
                                                   .arg(shellWord(batch.folder + "/jobs/" + batch.id),
                                                        shellWord(batch.script()), shellWord(batch.agent),
                                                        attendance, deferral)));
    if (reply.status != 0)
        return refusal(login, reply);
    return {};
}

} // namespace sortie::slurm
