#include "offers/areas.h"
#include "offers/catalog.h"
#include "offers/ownmachine.h"
#include "offers/relax.h"
#include "offers/value.h"
#include "offers/wording.h"
#include "samplecatalog.h"
#include "spec/load.h"

#include <QTest>

using namespace sortie;
using namespace sortie::offers;

static spec::Resources wanting(const QString &yaml)
{
    return spec::loadText("run: x\nresources: {" + yaml + "}").spec.resources;
}

static QString typesOf(const QList<Offer> &offers)
{
    QStringList types;
    for (const Offer &offer : offers)
        types.append(offer.instanceType);
    return types.join(' ');
}

static const OwnMachine rig{.target = "rig",
                            .gpus = {{"Tesla T4", 15, false},
                                     {"NVIDIA A100-SXM4-80GB", 80, true},
                                     {"NVIDIA A100-SXM4-80GB", 80, false}},
                            .vcpus = 16,
                            .memoryGb = 62.7,
                            .diskGb = 100};

class TestMatching : public QObject {
    Q_OBJECT

    QList<Offer> m_offers;

private slots:
    void initTestCase()
    {
        const test::Scratch scratch;
        m_offers = loadCatalog(CatalogSource::at(test::writeSampleCatalog(scratch))).valueOr({}).offers;
        QCOMPARE(m_offers.size(), 7);
    }

    void gpuTableIsWhole()
    {
        QVERIFY(knownGpus().size() >= 40);
        for (const Gpu &gpu : knownGpus()) {
            QVERIFY2(gpu.vramGb > 0 && gpu.tflops > 0 && gpu.bandwidthGbs > 0, qPrintable(gpu.name));
            QCOMPARE(findGpu(gpu.name.toLower()), &gpu);
            QVERIFY(findGpu(gpu.family));
        }
        for (const Offer &offer : indicativeCatalog().offers)
            QVERIFY2(offer.price(Market::OnDemand) > 0 && offer.hasGpu() == (offer.gpu.tflops > 0),
                     qPrintable(offer.instanceType));
    }

    void identifiesDriversNames()
    {
        const QList<std::pair<QString, QString>> names{
            {"NVIDIA A100-SXM4-80GB", "A100-80GB"},
            {"NVIDIA A100-PCIE-40GB", "A100"},
            {"NVIDIA A100 80GB PCIe", "A100-80GB"},
            {"Tesla V100-SXM2-32GB", "V100-32GB"},
            {"Tesla P100-PCIE-16GB", "P100"},
            {"NVIDIA H100 80GB HBM3", "H100"},
            {"NVIDIA H100 PCIe", "H100-PCIe"},
            {"NVIDIA GH200 480GB", "GH200"},
            {"NVIDIA GeForce RTX 4090", "RTX4090"},
            {"NVIDIA RTX A6000", "A6000"},
            {"NVIDIA RTX 6000 Ada Generation", "RTX6000-Ada"},
            {"NVIDIA RTX PRO 6000 Blackwell Server Edition", "RTXPRO6000"},
            {"nvidia-tesla-t4", "T4"},
            {"NVIDIA A10G", "A10G"},
            {"NVIDIA GeForce RTX 4090 Laptop GPU", ""},
            {"NVIDIA GeForce RTX 4070 Ti", ""}};
        for (const auto &[name, expected] : names)
            QCOMPARE(identifyGpu(name) ? identifyGpu(name)->name : "", expected);
        QCOMPARE(identifyGpu("A100", 79.2)->name, "A100-80GB");
    }

    void filters_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("storage: 9999") << "small t4 t4x4 a10g v100 a100 h100x8";
        QTest::newRow("accelerators: t4") << "t4 t4x4";
        QTest::newRow("accelerators: [A10]") << "";
        QTest::newRow("accelerators: \"T4:2\"") << "t4x4";
        QTest::newRow("accelerators: {vram: 24}") << "a10g a100 h100x8";
        QTest::newRow("accelerators: {compute_capability: 8.6}") << "a10g h100x8";
        QTest::newRow("vcpus: 30, memory: 200") << "a100 h100x8";
        QTest::newRow("clouds: [Lambda]") << "a100 h100x8";
        QTest::newRow("regions: [EU-West-1]") << "t4 v100";
        QTest::newRow("areas: [asia]") << "h100x8";
        QTest::newRow("instance_types: [v100]") << "v100";
        QTest::newRow("max_price: 0.5") << "small t4";
        QTest::newRow("spot: true, max_price: 0.5") << "small t4 a10g";
        QTest::newRow("areas: [europe], max_price: 0.55") << "";
    }
    void filters() { QTEST(typesOf(matching(m_offers, {wanting(QTest::currentDataTag())})), "expected"); }

    void cheapestRegionDependsOnTheMarket()
    {
        QCOMPARE(matching(m_offers, {wanting("accelerators: T4")}).first().regions.first().region,
                 "us-east-1");
        QCOMPARE(matching(m_offers, {wanting("accelerators: T4, spot: true")}).first().regions.first().region,
                 "eu-west-1");
        const QList<Offer> found = matching(m_offers, {.text = "t4  EU-"});
        QCOMPARE(summarize(found, Market::OnDemand), "1 offer matches, from $0.60/h");
    }

    void placesRegionsInAreas()
    {
        for (const char *region :
             {"eu-west-1", "europe-north1", "swedencentral", "uksouth", "NL", "Denmark, DK, EU"})
            QVERIFY2(isInArea(region, "Europe") && !isInArea(region, "us"), region);
        for (const char *region :
             {"us-east-1", "eastus2", "southcentralus", "US", "Oregon, US, NA", "East Coast (NY2)"})
            QVERIFY2(isInArea(region, "US") && isInArea(region, "north-america") && !isInArea(region, "eu"),
                     region);
        QVERIFY(!isInArea("australiaeast", "us") && !isInArea("austriaeast", "us"));
        QVERIFY(!isRegion("europe-west10", "europe-west1"));
    }

    void saysWhatToRelax()
    {
        const QList<Relaxation> single =
            relaxations(m_offers, {wanting("accelerators: {name: T4, vram: 24}")});
        QCOMPARE(single.size(), 2);
        QCOMPARE(single[0].action, "Without \"24 GB VRAM\"");
        QCOMPARE(single[0].outcome, "2 offers from $0.50/h; the most VRAM is 16 GB");
        QCOMPARE(single[1].outcome, "3 offers from $1.00/h; the cheapest is A10G on AWS");

        const QList<Relaxation> pair =
            relaxations(m_offers, {wanting("accelerators: T4, vcpus: 999, clouds: [gcp]")});
        QCOMPARE(pair.size(), 1);
        QCOMPARE(pair[0].lifted, (QList{Constraint::Vcpus, Constraint::Cloud}));
        QCOMPARE(pair[0].count, 2);
    }

    void findsTheFrontier()
    {
        QList<Offer> frontier;
        for (const qsizetype place : valueFrontier(m_offers + QList{toOffer(rig)}, Market::OnDemand))
            frontier.append(m_offers.at(place));
        QCOMPARE(typesOf(frontier), "t4 a10g a100 h100x8");
    }

    void estimatesFromTheLastRun()
    {
        const LastRun run{3600, "Tesla T4"};
        QCOMPARE(estimateSeconds(run, m_offers[1]), 3600);
        QCOMPARE(estimateSeconds(run, m_offers[2]), 3600); // Three more GPUs do not help a job that used one.
        QCOMPARE(qRound(*estimateSeconds(run, m_offers[5])), 745);
        QCOMPARE(estimateSeconds({3600, "T4", 4}, m_offers[1]), 4 * 3600);
        QVERIFY(*estimateSeconds({3600, {}, 0, 8}, m_offers[1]) < 360);
        QVERIFY(!estimateSeconds({3600, "Z9"}, m_offers[1]));
    }

    void ownMachinesAreOffers()
    {
        const Offer offer = toOffer(rig);
        QCOMPARE(describeGpus(offer), "2 × A100-80GB");
        QCOMPARE(offer.id(offer.regions.first()), "rig");
        QVERIFY(offer.isLaunchable());
        QCOMPARE(matching({offer}, {wanting("accelerators: T4")}).size(), 1);

        const Offer unreached = toOffer({.target = "far", .reached = false});
        QCOMPARE(matching({unreached}, {}).size(), 1);
        QCOMPARE(matching({unreached}, {wanting("accelerators: T4")}).size(), 0);
    }

    void namesShortfalls_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("accelerators: {name: T4, vram: 16}, memory: 64, vcpus: 16") << "";
        QTest::newRow("accelerators: A100") << "";
        QTest::newRow("accelerators: \"A100:2\"")
            << "Other work is using its GPUs: 1 free, and the spec asks for 2.";
        QTest::newRow("accelerators: {n_accelerators: 4}")
            << "The spec asks for 4 GPUs, and this machine has 3.";
        QTest::newRow("accelerators: \"T4:2\"") << "The spec asks for T4, and this machine has A100-80GB.";
        QTest::newRow("vcpus: 32") << "The spec asks for 32 vCPUs, and this machine has 16.";
        QTest::newRow("memory: 128") << "The spec asks for 128 GB of memory, and this machine has 62.7 GB.";
        QTest::newRow("storage: 256")
            << "The spec asks for 256 GB of storage, and this machine has 100 GB free.";
    }
    void namesShortfalls()
    {
        QTEST(QString(joinMessages(shortfalls(rig, wanting(QTest::currentDataTag())))), "expected");
    }

    void smallPricesKeepTheirDigits()
    {
        QCOMPARE(formatPrice(12.239), "$12.24");
        QCOMPARE(formatPrice(0.526), "$0.526");
        QCOMPARE(formatPrice(0.75), "$0.75");
        QCOMPARE(formatPriceInColumn(0.75), "$0.750");
        QCOMPARE(formatPrice(0.00042), "$0.00042");
        QCOMPARE(formatPrice(std::nullopt), "–");
    }
};

QTEST_GUILESS_MAIN(TestMatching)
#include "tst_matching.moc"
