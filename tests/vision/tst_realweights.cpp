#include "agreement.h"
#include "testsupport.h"

#include <QJsonDocument>
#include <QTest>

using namespace sortie;
using namespace sortie::test;

/// Other people's checkpoints, against what their trainers' Python gave.
class TestRealWeights : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (sharedData("weights/yolov5n.pt").isEmpty())
            QSKIP("The shared weights are not here.");
    }

    void agreesWithPython_data()
    {
        QTest::addColumn<QString>("family");
        QTest::addColumn<QString>("firstName");
        QTest::addColumn<float>("confidence");
        QTest::addColumn<int>("atLeast");
        QTest::newRow("yolov5n") << "YOLOv5" << "person" << 0.25F << 400;
        QTest::newRow("v5n_cs2_windowspath") << "YOLOv5" << "head" << 0.25F << 20;
        QTest::newRow("v8n_cls_waste") << "YOLOv8" << "cardboard" << -1.F << 50;
    }

    void agreesWithPython()
    {
        QFETCH(float, confidence);
        QFETCH(int, atLeast);
        const QString name = QTest::currentDataTag();
        const auto info =
            m_worker.load({.path = sharedData("weights/" + name + ".pt").toStdString(), .threads = 1});
        VERIFY_OK(info);
        QTEST(QString::fromStdString(info->family), "family");
        QTEST(QString::fromStdString(info->names.at(0)), "firstName");
        const QJsonObject expected =
            QJsonDocument::fromJson(contentsOf(sharedData("expected/" + name + ".json"))).object();
        const Agreement agreement = compareWithTrainer(m_worker, sharedData("coco128/images/train2017"),
                                                       expected, {.confidence = confidence});
        QVERIFY2(agreement.faults.isEmpty() && agreement.matched >= atLeast, agreement.summary());
        qInfo("%s", agreement.summary().constData());
    }

    void namesTheCause_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("lfs_pointer") << "Git LFS pointer";
        QTest::newRow("yolov5n_truncated") << "truncated";
        QTest::newRow("lstm_state_dict_cuda") << "LSTM";
        QTest::newRow("v5_plate_custom_layers") << "ShuffleV2Block, StemBlock";
    }

    void namesTheCause()
    {
        QFETCH(QString, cause);
        const QString path = sharedData(QString("weights/unusable/%1.pt").arg(QTest::currentDataTag()));
        VERIFY_CONTAINS(failureOf(m_worker.load({path.toStdString()})).c_str(), cause);
    }

private:
    InferProcess m_worker{inferProgram()};
};

QTEST_GUILESS_MAIN(TestRealWeights)
#include "tst_realweights.moc"
