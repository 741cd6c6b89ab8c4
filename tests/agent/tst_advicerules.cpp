#include "agent/advice/advice.h"

#include <QTest>

using namespace sortie::agent;
using namespace sortie::protocol;

namespace {

constexpr double timeout = 45;

/// Some seconds in which nothing changes. By default, all is well on a card of 80 GB.
struct Stretch {
    double seconds = 60;
    double use = 95;
    double own = 60000;
    double others = 0;
    double cores = 4;
    int onDisk = 0;
    int idleGpus = 0;
    const char *health = "0x0000000000000000, 1980, 1980, 700.00, 700.00, 0";
    int xid = 0;
};

struct Story {
    std::vector<Stretch> stretches;
    int repeats = 1;
    bool isWhole = true;
    bool hasEnded = false;
};

Usage usageOf(const Story &story)
{
    Usage usage(story.isWhole);
    for (int round = 0; round < story.repeats; ++round) {
        for (const Stretch &stretch : story.stretches) {
            const Gpu card{.memoryMib = 81920,
                           .usedMib = std::max(0.0, stretch.own) + stretch.others,
                           .usePercent = stretch.use};
            const GpuHealth health =
                *parseGpuHealth(std::string("GPU-aa, 00000000:3B:00.0, ") + stretch.health);
            Sample sample{
                2, {{card, health, stretch.own, stretch.xid}}, stretch.cores, 16, 0, stretch.onDisk};
            for (int index = 1; index <= stretch.idleGpus; ++index)
                sample.gpus.push_back(
                    {.card = {.index = index, .memoryMib = 81920, .usedMib = 500, .usePercent = 0}});
            for (int count = 0; count < int(stretch.seconds / 2); ++count)
                usage.add(sample);
        }
    }
    return usage;
}

} // namespace

Q_DECLARE_METATYPE(Story)

/// Which advice a job's samples earn, and what the agent reads to make them.
class TestAdviceRules : public QObject {
    Q_OBJECT

private slots:
    void usage_data()
    {
        QTest::addColumn<Story>("story");
        QTest::addColumn<QString>("kinds");
        QTest::addColumn<QString>("words");
        const auto row = [](const char *name, const Story &story, const char *kinds = "",
                            const char *words = "") {
            QTest::newRow(name) << story << QString(kinds) << QString(words);
        };
        const char *hot = "0x0000000000000060, 900, 1980, 700.00, 700.00, 0";
        const Stretch onCpu{.use = 0, .own = 0};

        row("all is well", {{{}}});
        row("too short to tell", {{{.seconds = 40, .use = 10, .own = 900, .idleGpus = 1, .health = hot}}});
        row("start-up", {{{.seconds = 40, .use = 0, .own = 0}}});
        row("long start-up, then training", {{{.seconds = 300, .use = 0, .own = 0}, {}}});
        row("indexing, with the model loaded",
            {{{.seconds = 2, .use = 9, .own = 900}, {.seconds = 200, .use = 0, .own = 900}}});
        row("pauses between epochs", {{{.seconds = 20}, {.seconds = 30, .use = 0}}, 10});
        row("slower validation", {{{.seconds = 40}, {.seconds = 20, .use = 25}}, 10});
        row("scoring on the CPU after training", {{{}, {.seconds = 3000, .use = 0}}, 1, true, true});
        row("asleep", {{{.seconds = 600, .use = 0, .own = 0, .cores = 0}}});
        row("use is not reported", {{{.use = -1, .own = 900}}});

        row("few workers", {{{.use = 23, .cores = 1.04}}}, "data_bound",
            "only 23% of the time, and waits for data. The job uses only 1 of its 16");
        row("all cores busy", {{{.use = 23, .cores = 15.5, .onDisk = 1}}}, "data_bound",
            "takes 15.5 of the job's 16");
        row("slow disk",
            {{{.seconds = 6, .use = 23, .cores = 1, .onDisk = 4}, {.seconds = 2, .use = 23, .cores = 1}}, 8},
            "data_bound", "the disk 75%");
        row("network", {{{.use = 23, .cores = 0.1}}}, "data_bound", "network");
        row("bursts", {{{.seconds = 2, .use = 100}, {.seconds = 6, .use = 0}}, 10}, "data_bound", "only 27%");

        row("3 of 80 GB", {{{.own = 3072}}}, "memory_unused", "3 GB of its GPU's 80 GB");
        row("one peak fills it", {{{.own = 3072}, {.seconds = 2}}});
        row("another program fills it", {{{.own = 3072, .others = 60000}}});
        row("container, whole card", {{{.own = -1, .others = 3072}}}, "memory_unused", "3 GB of");
        row("share", {{{.use = 15, .own = 3072}}, 1, false});
        row("container, share", {{{.own = -1, .others = 3072}}, 1, false});

        row("one of eight", {{{.idleGpus = 7}}}, "gpus_unused", "holds 8 GPUs and uses 1");
        row("on the CPU", {{onCpu}}, "on_cpu", "for 1 min");
        row("on the CPU, with a share", {{onCpu}, 1, false}, "on_cpu");
        row("on the CPU, in a container", {{{.use = 0, .own = -1}}}, "on_cpu");
        row("on the CPU, beside another's work", {{{.own = 0, .others = 30000, .health = hot}}}, "on_cpu");
        row("on the CPU to the end, with a context", {{{.use = 0, .own = 520}}, 1, true, true}, "on_cpu");

        row("hot", {{{.health = hot}}}, "throttled", "for 1 min, to 900 of 1980 MHz. It is too hot");
        row("hot for a while", {{{.seconds = 3600}, {.health = hot}}});
        row("hot after a day", {{{.seconds = 86400}, {.seconds = 600, .health = hot}}}, "throttled");
        row("warm, at nearly full speed",
            {{{.health = "0x0000000000000020, 1900, 1980, 700.00, 700.00, 0"}}});
        row("power cap at full load", {{{.health = "0x0000000000000004, 1200, 1980, 700.00, 700.00, 0"}}});
        row("lowered power limit", {{{.health = "0x0000000000000004, 900, 1980, 300.00, 700.00, 0"}}},
            "throttled", "300 of 700 W");
        row("power brake", {{{.health = "0x0000000000000088, [N/A], [N/A], [N/A], [N/A], [N/A]"}}},
            "throttled", "power supply");
        row("health is not reported", {{{.health = "[N/A], [N/A], [N/A], [N/A], [N/A], [N/A]"}}});
        row("memory errors",
            {{{.seconds = 2, .health = "0x0000000000000000, 1980, 1980, 700.00, 700.00, 2"}}}, "gpu_faulty",
            "errors is 2");
        row("fell off the bus", {{{.seconds = 2, .xid = 79}}}, "gpu_faulty", "Xid 79");
    }

    void usage()
    {
        QFETCH(Story, story);
        QFETCH(QString, words);
        QStringList kinds;
        QString messages;
        for (const Advice &advice : adviceOnUsage(usageOf(story), timeout, story.hasEnded)) {
            kinds.append(QString::fromStdString(advice.kind));
            messages += QString::fromStdString(advice.message.english());
        }
        QTEST(kinds.join(' '), "kinds");
        QVERIFY2(words.isEmpty() || messages.contains(words), qPrintable(messages));
    }

    void peakIsTheJobsOwn()
    {
        const auto peakOf = [](const Story &story) {
            const Usage usage = usageOf(story);
            return usage.peakMib(usage.fullest());
        };
        QCOMPARE(peakOf({{{.own = -1, .others = 9000}, {.own = 3000, .others = 9000}}}), 3000);
        QCOMPARE(peakOf({{{.own = -1, .others = 9000}}}), 9000);
        QCOMPARE(peakOf({{{.own = -1, .others = 9000}}, 1, false}), 0);
    }

    void setUp()
    {
        const Billing billing{.hourlyPrice = 2, .paidFrom = 1000};
        JobStatus status{.state = JobState::Succeeded, .startedAt = 1120, .endedAt = 1600};
        status.steps = {{"environment", 1120, 1300}, {"run", 1300, 1600}};
        const std::optional<Advice> advice = adviceOnSetup(billing, status, timeout);
        QVERIFY(advice);
        QCOMPARE(advice->kind, "slow_setup");
        QVERIFY(advice->message.english().starts_with(
            "Set-up took 50% of the paid time: 5 min of 10 min. The environment step took 3 min."));
        QVERIFY(!adviceOnSetup({}, status, timeout));
        status.state = JobState::Failed;
        QVERIFY(!adviceOnSetup(billing, status, timeout));
        status.state = JobState::Succeeded;
        status.steps.back() = {"run", 4000, 4600}; // It waited for another job's GPU.
        status.endedAt = 4600;
        QVERIFY(!adviceOnSetup(billing, status, timeout));
    }

    void processesAreToldApart()
    {
        const Gpu busy{.uuid = "GPU-aa", .usePercent = 90};
        const std::vector listed{*parseGpuProcess("GPU-aa, 10, 700"), *parseGpuProcess("GPU-aa, 11, 300"),
                                 *parseGpuProcess("GPU-bb, 12, 5000"), *parseGpuProcess("GPU-aa, 13, [N/A]")};
        QCOMPARE(ownMemoryMib(busy, listed, {10, 11, 12}, false), 1000);
        QCOMPARE(ownMemoryMib(busy, listed, {12}, false), 0);
        QCOMPARE(ownMemoryMib(busy, listed, {13}, true), -1);
        QCOMPARE(ownMemoryMib(busy, listed, {99}, true), 0);
        QCOMPARE(ownMemoryMib(busy, listed, {99}, false), -1);
        QCOMPARE(ownMemoryMib(busy, {}, {99}, true), -1);
        QCOMPARE(ownMemoryMib({.usePercent = 2}, {}, {99}, true), 0);
        QVERIFY(!parseGpuProcess("No running processes found"));
    }

    void onlyTheHardwaresXidsAreFaults()
    {
        const auto fault = parseGpuFault(
            "4,977,5300,-;NVRM: Xid (PCI:0000:3b:00): 79, pid=29, GPU has fallen off the bus.\n");
        QVERIFY(fault);
        QCOMPARE(fault->xid, 79);
        QCOMPARE(fault->bus, parseGpuHealth("GPU-aa, 00000000:3B:00.0, 0x0, 1, 1, 1, 1, 0")->bus);
        QVERIFY(
            !parseGpuFault("4,978,5400,-;NVRM: Xid (PCI:0000:3b:00): 31, pid=29, name=python, MMU Fault"));
        QVERIFY(!parseGpuFault("6,979,5500,-;eth0 (up): 79"));
    }
};

QTEST_GUILESS_MAIN(TestAdviceRules)
#include "tst_advicerules.moc"
