#include "agreement.h"
#include "pickling.h"
#include "platform/files.h"
#include "testsupport.h"

#include <QRandomGenerator>
#include <QTest>

using namespace sortie;
using namespace sortie::test;
using namespace sortie::test::pickling;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size);

/// Seeded mutations of sound checkpoints. run.sh goes further, with libFuzzer.
class TestCheckpointFuzz : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        Archive yolo;
        Archive rcnn;
        const Code type = call("numpy.dtype", {text("f4")});
        const Code data = call("_codecs.encode", {text("\xc3\xa9"
                                                       "bcdefgh"),
                                                  text("latin1")});
        const Code array = call("numpy.core.multiarray._reconstruct", {}) +
                           tuple({integer(1), tuple({integer(1), integer(2)}), type, integer(0), data}) + "b";
        const std::string legacy = pickleOf(integer(0x6a20f9469cfc6c)) + pickleOf(none) + pickleOf(none) +
                                   pickleOf(dict({{"w", Archive().tensor({1}, {0})}})) +
                                   pickleOf(tuple({text("0")})) + std::string("\1\0\0\0\0\0\0\0abcd", 12);
        m_seeds = {yolo.bytes(dict(tinyYolo(yolo)), false), rcnn.bytes(dict(tinyRcnn(rcnn)), false),
                   pickleOf(dict({{"model", dict({{"w", array}})}})), legacy};
        const std::string corpus = qEnvironmentVariable("SORTIE_FUZZ_SEEDS").toStdString();
        for (std::size_t i = 0; i < m_seeds.size() && !corpus.empty(); ++i)
            VERIFY_OK(replaceFile(corpus + "/seed" + std::to_string(i), m_seeds[i]));
    }

    void theReaderOnlyRefuses()
    {
        for (int round = 0; round < 20000; ++round) {
            const std::string bytes = mutated(m_seeds[round % m_seeds.size()]);
            QCOMPARE(
                LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t *>(bytes.data()), bytes.size()),
                0);
        }
    }

    void theWorkerSurvives()
    {
        const Scratch scratch;
        InferProcess worker(inferProgram());
        const std::string image = "P5 8 6 255\n" + std::string(48, '\xff');
        int ran = 0;
        for (int round = 0; round < 1000; ++round) {
            const QString path =
                scratch.write("weights.pt", QByteArray::fromStdString(withOtherNumbers(m_seeds[round % 2])));
            const auto info = worker.load({.path = path.toStdString(), .size = 32, .threads = 1});
            const auto found = info ? worker.predict({.bytes = image}) : info.error();
            QVERIFY2(found || found.error().code != ErrorCode::Disconnected,
                     qPrintable(QString("Round %1").arg(round)));
            ran += bool(found);
        }
        QVERIFY2(ran > 50 && ran < 950, qPrintable(QString::number(ran)));
    }

private:
    std::string mutated(std::string bytes)
    {
        for (auto edits = 1 + m_random() % 4; edits > 0; --edits) {
            const std::size_t at = m_random() % bytes.size();
            if (m_random() % 4 != 0)
                bytes[at] = char(m_random());
            else
                bytes.replace(at, m_random() % 8,
                              bytes.substr(m_random() % bytes.size(), 1 + m_random() % 8));
        }
        return bytes;
    }

    /// Keeps the pickle sound, so that the change reaches the code that builds and runs the network.
    std::string withOtherNumbers(std::string bytes)
    {
        constexpr std::int64_t numbers[] = {0, 1, 2, 3, -1, -2, 7, 64, 4096, 1LL << 31, INT64_MAX, INT64_MIN};
        std::vector<std::size_t> places;
        for (auto at = bytes.find("\x8a\x08"); at != std::string::npos; at = bytes.find("\x8a\x08", at + 10))
            places.push_back(at);
        for (auto edits = 1 + m_random() % 2; edits > 0; --edits) {
            const std::size_t place = places[m_random() % places.size()];
            bytes.replace(place, 10, integer(numbers[m_random() % std::size(numbers)]));
        }
        return bytes;
    }

    std::vector<std::string> m_seeds;
    QRandomGenerator m_random{1};
};

QTEST_GUILESS_MAIN(TestCheckpointFuzz)
#include "tst_checkpointfuzz.moc"
