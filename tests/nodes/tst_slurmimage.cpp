#include "lab.h"

using namespace sortie::test;

/// A cluster as many sites run it: one shared SSH connection, and images that are files.
class TestSlurmImage : public QObject {
    Q_OBJECT

private slots:
    void imageFileRunsOnANode()
    {
        if (const QString obstacle = Lab::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        if (!QFile::exists(depsPath("apptainer")))
            QSKIP("There is no Apptainer. Run packaging/setup.sh test.");
        Lab lab;
        lab.startSlurm();
        lab.scratch.write("home/.ssh/config",
                          "ControlMaster auto\nControlPath " + lab.scratch.path("master").toUtf8());
        const QString path = "PATH=$PATH:" + depsPath("apptainer/bin");
        lab.addToProfiles("export APPTAINER_NO_PRIVS=1 " + path);
        lab.scratch.write("root/etc/image-name", "the box\n");
        lab.run("mkdir root/bin && cp /bin/busybox root/bin/sh && ln -s sh root/bin/cat && " + path +
                " apptainer build box.sif root");

        const Outcome ran = lab.project("slurm:login", {"cat /etc/image-name", "echo $SLURM_JOB_PARTITION"},
                                        "environment: {image: " + lab.scratch.path("box.sif").toUtf8() + '}')
                                .run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "the box\nmain\n");
        QCOMPARE(contentsOf(lab.login.path("log")).count("Accepted publickey"), 1);
    }
};

QTEST_GUILESS_MAIN(TestSlurmImage)
#include "tst_slurmimage.moc"
