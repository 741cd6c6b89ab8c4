#include "cluster.h"

#include <QJsonDocument>
#include <QTest>

using namespace sortie::test;

/// `sortie storage` on a namespace's volume, on the real node.
class TestClusterDisk : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void aVolumeIsShownAndCleanedButNeverMade()
    {
        if (!clusterObstacle().isEmpty())
            QSKIP(qPrintable(clusterObstacle()));
        const Namespace space("disk");
        VERIFY_CONTAINS(runSortie({"storage", space.target()}).out, "Sortie holds nothing on k8s:lab/disk.");
        QCOMPARE(space.objects(), QStringList());

        const Project project(m_scratch, "birds", space.target());
        m_scratch.write("photos", QByteArray(2 << 20, 'p'));
        project.setScript({"wc -c < in > size"}, "io: {inputs: [{from: ../photos, to: in}]}");
        const QString id = project.start();
        AWAIT_FIELD(id, "state", "succeeded");
        const Outcome cleaned = runSortie({"storage", "clean", space.target(), "--json"});
        VERIFY_STATUS(cleaned, 0);
        QCOMPARE(cleaned.json()["freed_bytes"].toInteger() >> 20, 4);
        QCOMPARE(contentsOf(runSortie({"job", "fetch", id}).out.trimmed()), "2097152\n");
    }
};

QTEST_GUILESS_MAIN(TestClusterDisk)
#include "tst_clusterdisk.moc"
