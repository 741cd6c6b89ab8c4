#include "eventfile.h"
#include "metrics/collector.h"
#include "metrics/journal.h"
#include "metrics/store.h"
#include "testsupport.h"

#include <QJsonDocument>
#include <QTest>

#include <random>

using namespace sortie;
using namespace sortie::metrics;

namespace {

/// SORTIE_FUZZ_ROUNDS asks for a longer run.
int rounds()
{
    return std::max(3000, qEnvironmentVariableIntValue("SORTIE_FUZZ_ROUNDS"));
}

std::string mutated(std::string bytes, std::mt19937 &random)
{
    static const std::vector<std::string> tokens{"\n",    "\r",   ",",     "\"",   "{",    "}",
                                                 "[",     "]",    ":",     "-",    "e9",   "NaN",
                                                 "1e999", "\xff", "\x1b[", "step", "loss", "tensor("};
    for (auto edits = 1 + random() % 4; edits > 0 && !bytes.empty(); --edits) {
        const std::size_t at = random() % bytes.size();
        switch (random() % 4) {
        case 0:
            bytes[at] = char(random());
            break;
        case 1:
            bytes.erase(at, random() % 12);
            break;
        case 2:
            bytes.insert(at, tokens[random() % tokens.size()]);
            break;
        default:
            bytes.insert(at, bytes.substr(random() % bytes.size(), random() % 40));
        }
    }
    return bytes;
}

std::string readInPieces(Format format, std::string_view bytes, std::size_t pieceSize)
{
    Collector collector;
    Log log(collector, format, "log");
    const auto reader = makeReader(format, log, true);
    for (std::size_t at = 0; at < bytes.size(); at += pieceSize)
        reader->feed(bytes.substr(at, pieceSize));
    reader->finish();
    Store store;
    store.add(collector.take());
    return toJson(store);
}

bool isJson(const std::string &text)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(text)).isObject();
}

} // namespace

class TestMetricFuzz : public QObject {
    Q_OBJECT

private slots:
    void readersGiveTheSameHoweverALogIsCut_data()
    {
        QTest::addColumn<int>("format");
        QTest::addColumn<QByteArray>("sample");
        const auto row = [](const char *name, Format format, const std::string &sample) {
            QTest::newRow(name) << int(format) << QByteArray::fromStdString(sample);
        };
        row("CSV", Format::Csv, "epoch, \"loss\",acc\r\n1,0.5,\r\n2,nan,1e-3\r\n3,0.25,0.75\r\n");
        row("JSON lines", Format::JsonLines,
            "{\"step\": 1, \"a\": NaN, \"b\": {\"c\": [1]}}\n{\"loss\": \"\\u00e9\", \"d\": -2.5e3}\n");
        row("trainer state", Format::TrainerState,
            "{\"a\": {}, \"log_history\": [{\"loss\": 2.5, \"step\": 1}, {\"step\": 2, \"x\": 1}]}");
        row("events", Format::Events,
            test::scalarRecord("a", 1, 1) + test::scalarRecord("b", 2, 2) + test::scalarRecord("a", 3, 3));
        row("output", Format::Output,
            "Epoch 1 batch 2 \x1b[1mval loss: 0.5 acc=1\r{'loss': 0.25, 'step': 4}\n");
    }

    void readersGiveTheSameHoweverALogIsCut()
    {
        QFETCH(int, format);
        QFETCH(QByteArray, sample);
        for (int seed = 0; seed < rounds(); ++seed) {
            std::mt19937 random(seed);
            const std::string bytes = mutated(sample.toStdString(), random);
            const std::string whole = readInPieces(Format(format), bytes, bytes.size() + 1);
            const std::string cut = readInPieces(Format(format), bytes, 1 + random() % 16);
            // A state with rubbish after its end is whole for a moment, which only a cut can show.
            QVERIFY2(isJson(whole) && isJson(cut) && (cut == whole || Format(format) == Format::TrainerState),
                     QByteArray::fromStdString(bytes).toPercentEncoding());
        }
    }

    /// A checksum stops random damage, so these are damaged first and sealed afterwards.
    void soundRecordsMayHoldRubbish()
    {
        const std::string event = test::summaryEvent(
            "loss", 7, test::protoField(8, "\x08\x01" + test::protoField(5, test::bytesOf(1.0F))));
        const std::string frame =
            encode({.series = {{"a", {{1, 0.1, 5}, {0.5, 2, 6}}}}, .warnings = {"careful"}});
        const std::string sound = encode({.series = {{"last", {{1, 1}}}}});
        for (int seed = 0; seed < rounds(); ++seed) {
            std::mt19937 random(seed);
            const std::string log =
                test::eventRecord(mutated(event, random)) + test::scalarRecord("last", 1, 1);
            const std::string json = readInPieces(Format::Events, log, 64);
            QVERIFY(isJson(json) && json.find("\"last\": [[1, 1]]") != std::string::npos);

            const std::string payload = mutated(frame.substr(12), random);
            Store store;
            VERIFY_OK(Decoder().feed(frame.substr(0, 4) + test::bytesOf(std::uint32_t(payload.size())) +
                                         test::bytesOf(maskedCrc(payload)) + payload + sound,
                                     [&](const Batch &batch) { store.add(batch); }));
            QVERIFY(isJson(toJson(store)) && store.find("last"));
        }
    }
};

QTEST_GUILESS_MAIN(TestMetricFuzz)
#include "tst_metricfuzz.moc"
