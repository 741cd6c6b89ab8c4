#include "targets/slurm/inventory.h"

#include <QRegularExpression>

namespace sortie::slurm {

namespace {

/// From [DAYS-][HOURS:]MINUTES:SECONDS. "infinite" gives 0.
double secondsIn(const QString &time)
{
    double seconds = 0;
    for (const QString &part : time.section('-', -1).split(':'))
        seconds = 60 * seconds + part.toDouble();
    return seconds + (time.contains('-') ? 86400 * time.section('-', 0, 0).toDouble() : 0);
}

/// One pool for each type of GPU in a list such as "gpu:a100:4(S:0-1),mps:400", or one with none.
Pools withGpus(Pool pool, const QString &resources)
{
    static const QRegularExpression gpu(R"((?:^|,)gpu(?::([\w.+-]+))?:(\d+)(?=$|[(,]))");
    Pools pools;
    for (const QRegularExpressionMatch &match : gpu.globalMatch(resources)) {
        pool.gpuType = match.captured(1);
        pool.gpus = match.captured(2).toInt();
        pools.append(pool);
    }
    return pools.isEmpty() ? Pools{pool} : pools;
}

} // namespace

Pools parsePools(const QString &text)
{
    constexpr int columns = 8;
    Pools pools;
    for (const QString &line : text.split('\n')) {
        const QStringList fields = line.split('|');
        if (fields.size() != columns)
            continue;
        const bool isDefault = fields[0].endsWith('*');
        const QStringList counts = fields[3].split('/'); // Allocated, idle, other, total.
        pools += withGpus({.partition = fields[0].chopped(isDefault ? 1 : 0),
                           .isDefault = isDefault,
                           .isUp = fields[1] == "up",
                           .timeLimit = secondsIn(fields[2]),
                           .nodes = counts.value(3).toInt(),
                           .idleNodes = counts.value(1).toInt(),
                           .downNodes = counts.value(2).toInt(),
                           .cpus = fields[4].toInt(),
                           .memoryGb = fields[5].toDouble() / 1024,
                           .features = fields[7] == "(null)" ? QStringList() : fields[7].split(',')},
                          fields[6]);
    }
    // That is where sbatch sends a job that names no partition.
    static const QRegularExpression variable("^SBATCH_PARTITION=(.+)$", QRegularExpression::MultilineOption);
    const QStringList chosen = variable.match(text).captured(1).split(',', Qt::SkipEmptyParts);
    for (Pool &pool : pools)
        pool.isDefault = chosen.isEmpty() ? pool.isDefault : chosen.contains(pool.partition);
    std::ranges::stable_partition(pools, &Pool::isDefault);
    return pools;
}

bool variablesAskForGpus(const QString &text)
{
    static const QRegularExpression variable(R"(^SBATCH_(GRES=.*gpu|GPUS\w*=.))",
                                             QRegularExpression::MultilineOption);
    return text.contains(variable);
}

Result<Pools> scanPools(const store::Store &store, const Login &login)
{
    const Result<QString> text =
        login.output("env | grep -E '^SBATCH_(PARTITION|GRES|GPUS[A-Z_]*)='\n"
                     "unset SINFO_PARTITION; sinfo --noheader --exact --format='%P|%a|%l|%F|%c|%m|%G|%f'");
    if (!text && text.error().code == ErrorCode::NotFound)
        SORTIE_TRY(LoginNodes(store).remove(login.name));
    SORTIE_TRY(text);
    SORTIE_TRY(LoginNodes(store).put(login.name, {login.name, *text}));
    return parsePools(*text);
}

store::Read<Pools> storedPools(const store::Store &store, const QString &host)
{
    SORTIE_LET(node, LoginNodes(store).find(host));
    return node ? node->pools() : Pools();
}

QStringList partitionsIn(const Pools &pools)
{
    QStringList names;
    for (const Pool &pool : pools)
        names.append(pool.partition);
    names.removeDuplicates();
    return names;
}

} // namespace sortie::slurm
