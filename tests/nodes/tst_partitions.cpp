#include "targets/slurm/partitions.h"
#include "testsupport.h"

#include <QTest>

using namespace sortie;

/// What sinfo prints on clusters of other shapes than the lab's, and what is then asked of them.
class TestPartitions : public QObject {
    Q_OBJECT

    const slurm::Pools m_pools = slurm::parsePools(
        "Welcome!\n"
        "old|up|2-12:00:00|1/3/0/4|32|131072|gpu:4|intel,v100\n"
        "cpu*|up|infinite|0/9/1/10|64|262144|(null)|(null)\n"
        "new|up|4:00:00|2/0/0/2|96|1048576|gpu:a100_80gb:8(S:0,1),gpu:1g.10gb:14(S:0),mps:400|ib\n");

private slots:
    void poolsAreRead()
    {
        QCOMPARE(slurm::partitionsIn(m_pools), (QStringList{"cpu", "old", "new"}));
        QCOMPARE(m_pools.size(), 4);
        QCOMPARE(m_pools[1].timeLimit, 60 * 3600);
        QCOMPARE(m_pools[1].idleNodes, 3);
        VERIFY_CONTAINS(core::describeNodes(m_pools, "old"), "4 × V100");
        VERIFY_CONTAINS(core::describeNodes(m_pools, "new"), "14 × 1g.10gb");
    }

    void autoTakesAGpuWhereThereIsOne()
    {
        const spec::Resources wanted{.accelerators = {.mode = spec::Accelerators::Mode::Auto}};
        QStringList warnings;
        const slurm::Demand anywhere = core::demandFor(wanted, m_pools, {}, warnings);
        QCOMPARE(anywhere.partition, "old");
        QCOMPARE(anywhere.gpus, 1);
        QCOMPARE(core::demandFor(wanted, m_pools, "cpu", warnings).gpus, 0);
        QCOMPARE(warnings, QStringList());
    }

    void theScriptAsks_data()
    {
        QTest::addColumn<QStringList>("gpus");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("asked");
        QTest::addColumn<int>("warnings");
        QTest::newRow("nothing") << QStringList() << QStringList() << "--mem=2048M" << 0;
        QTest::newRow("by type") << QStringList{"A100"} << QStringList()
                                 << "--gres=gpu:a100_80gb:1 --partition=new --mem=2048M" << 0;
        QTest::newRow("by feature") << QStringList{"T4", "V100"} << QStringList()
                                    << "--gres=gpu:1 --partition=old --constraint=v100 --mem=2048M" << 0;
        QTest::newRow("not there") << QStringList{"T4"} << QStringList()
                                   << "--gres=gpu:1 --partition=old --mem=2048M" << 1;
        QTest::newRow("options win") << QStringList{"A100"}
                                     << QStringList{"--gpus-per-node=2", "-p x", "--mem-per-cpu=1G"}
                                     << "--gpus-per-node=2 -p x --mem-per-cpu=1G" << 0;
    }

    void theScriptAsks()
    {
        QFETCH(QStringList, gpus);
        QFETCH(QStringList, options);
        QStringList warnings;
        const slurm::Batch batch{
            "id",
            {core::demandFor({.accelerators = {gpus}, .memoryGb = 2}, m_pools, {}, warnings)},
            0,
            options};
        VERIFY_OK(slurm::checkOptions(options));
        const QString rest = batch.script().section("--no-requeue\n#SBATCH ", 1).section("\n\n", 0, 0);
        QTEST(QString(rest).replace("\n#SBATCH", ""), "asked");
        QTEST(int(warnings.size()), "warnings");
    }
};

QTEST_GUILESS_MAIN(TestPartitions)
#include "tst_partitions.moc"
