#include "pythonprojects.h"

#include <QDateTime>
#include <QFile>
#include <QJsonArray>
#include <QProcessEnvironment>

namespace sortie::test {

void useBareMachine(const Scratch &scratch)
{
    for (const QString &name : QProcessEnvironment::systemEnvironment().keys()) {
        if (name.startsWith("PIP_") || name.startsWith("UV_") || name.startsWith("CONDA_") ||
            name.startsWith("PYTHON") || name == "VIRTUAL_ENV")
            qunsetenv(qPrintable(name));
    }
    qputenv("PATH", "/usr/bin:/bin");
    qputenv("HOME", scratch.path("home").toUtf8());
    qputenv("XDG_CONFIG_HOME", scratch.path("home/.config").toUtf8());
    qputenv("UV_PYTHON_DOWNLOADS", "never");
    qputenv("UV_HTTP_RETRIES", "0");
    for (const auto &[name, version] : {std::pair("tiny", "1"), {"tiny", "2"}, {"other", "1"}})
        runProgram("python3",
                   {sourcePath("tests/deploy/make_wheel.py"), scratch.path("wheels"), name, version});
    scratch.write("home/.config/pip/pip.conf",
                  "[global]\nno-index = true\nfind-links = " + scratch.path("wheels").toUtf8() + '\n');
}

void useCachedCondaPackages()
{
    qputenv("CONDA_PKGS_DIRS", depsPath("mamba/pkgs").toUtf8());
    qputenv("MAMBA_OFFLINE", "true");
    qputenv("MAMBA_COMPILE_PYC", "false");
}

void writePackage(const Project &project, const QString &folder, const QByteArray &dependencies)
{
    project.write(folder + "/backend.py", contentsOf(sourcePath("tests/python/backend.py")));
    project.write(folder + "/pyproject.toml",
                  "[project]\nname = 'moth'\nversion = '1'\nrequires-python = '>=3.11'\ndependencies = [" +
                      dependencies +
                      "]\n[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n");
    setWord(project, folder, "one");
}

void setWord(const Project &project, const QString &folder, const QByteArray &word)
{
    QFile file(project.write(folder + "/src/moth.py", "def main(): print('moth " + word + "')\n"));
    if (file.open(QFile::ReadWrite))
        file.setFileTime(QDateTime::fromSecsSinceEpoch(1'700'000'000), QFile::FileModificationTime);
}

QString versionOf(const QString &module)
{
    return QString("echo %1 $(python -c 'import %1; print(%1.VERSION)' 2>/dev/null || echo missing)")
        .arg(module);
}

QByteArray lastLineOf(const Outcome &outcome)
{
    if (outcome.status != 0)
        qInfo("%s", (outcome.out + outcome.err).constData());
    return outcome.status == 0 ? outcome.out.trimmed().split('\n').last() : "the job failed";
}

bool skippedEnvironment()
{
    const QJsonObject step = askAboutJob("show", newestJob()["id"].toString())["steps"][0].toObject();
    return step["name"] == "environment" && step["skipped"].toBool();
}

} // namespace sortie::test
