#include "mockcloud.h"

#include "jobtestsupport.h"
#include "sshserver.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace sortie::test {

static const QStringList bearerClouds{"lambda", "paperspace", "runpod", "vast"};

MockCloud::MockCloud(const Scratch &scratch)
{
    if (!obstacle().isEmpty())
        qFatal("%s", qPrintable(obstacle()));
    m_server.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_server.start("/usr/bin/python3", {"-B", sourcePath("tests/cloud/mock/server.py"), m_folder.path(),
                                        depsPath("moto/bin/python")});
    const QByteArray url = ask("url").toString().toUtf8();
    qputenv("SORTIE_LAMBDA_URL", url + "/lambda/api/v1");
    qputenv("SORTIE_PAPERSPACE_URL", url + "/paperspace/v1");
    qputenv("SORTIE_RUNPOD_URL", url + "/runpod/v2");
    qputenv("SORTIE_VAST_URL", url + "/vast/api");
    qputenv("AWS_ENDPOINT_URL_EC2", url + "/aws/");
    qputenv("SORTIE_CLOUD_PACE", "0.002");
    qputenv("SORTIE_CATALOG", m_folder.filePath("catalog").toUtf8());
    QDir().mkpath(scratch.path("home/.ssh"));
    qputenv("HOME", scratch.path("home").toUtf8());
    for (const char *name :
         {"SORTIE_LIVE_PRICES", "SSH_AUTH_SOCK", "AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_SESSION_TOKEN",
          "AWS_REGION", "AWS_DEFAULT_REGION", "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"})
        qunsetenv(name);
    setKeyVariables(true);
}

MockCloud::~MockCloud()
{
    m_server.closeWriteChannel();
    m_server.waitForFinished(timeout);
}

QString MockCloud::obstacle()
{
    return SshServer::obstacle();
}

QString MockCloud::key(const QString &cloud)
{
    return (cloud == "aws" ? "AKIAMOCKMOCKMOCKMOCK:" : "") + ("mock-secret-of-" + cloud);
}

void MockCloud::setKeyVariables(bool areSet)
{
    QHash<QString, QString> variables{{"AWS_ACCESS_KEY_ID", key("aws").section(':', 0, 0)},
                                      {"AWS_SECRET_ACCESS_KEY", key("aws").section(':', 1)}};
    for (const QString &cloud : bearerClouds)
        variables.insert(cloud.toUpper() + "_API_KEY", key(cloud));
    for (const auto &[name, value] : variables.asKeyValueRange())
        areSet ? qputenv(qPrintable(name), value.toUtf8()) : qunsetenv(qPrintable(name));
}

QJsonValue MockCloud::ask(const QString &verb, const QJsonObject &arguments)
{
    m_server.write(QJsonDocument(QJsonArray{verb, arguments}).toJson(QJsonDocument::Compact) + '\n');
    while (!m_server.canReadLine()) {
        if (!m_server.waitForReadyRead(timeout))
            qFatal("The mock providers did not answer \"%s\"", qPrintable(verb));
    }
    return QJsonDocument::fromJson(m_server.readLine()).array().at(0);
}

QList<MockMachine> MockCloud::machines()
{
    QList<MockMachine> all;
    for (const QJsonValue machine : ask("machines").toArray()) {
        const auto text = [&machine](const char *field) { return machine[field].toString(); };
        all.append({text("cloud"), text("id"), text("name"), text("type"), text("region"), text("state"),
                    text("released_by"), text("released_how"), text("address"), text("home"), text("guard"),
                    text("log"), machine["is_spot"].toBool(), machine["is_foreign"].toBool(),
                    machine["boots"].toInt(), machine["request"].toObject()});
    }
    return all;
}

QList<MockMachine> MockCloud::billedMachines()
{
    QList<MockMachine> billed = machines();
    billed.removeIf([](const MockMachine &machine) {
        return machine.isForeign || machine.state == "stopped" || machine.state == "terminated";
    });
    return billed;
}

MockMachine MockCloud::machine(const QString &nameOrId)
{
    MockMachine found;
    for (const MockMachine &machine : machines()) {
        if (machine.name == nameOrId || machine.id == nameOrId)
            found = machine;
    }
    return found;
}

int MockCloud::creates(const QString &name)
{
    return int(std::ranges::count(machines(), name, &MockMachine::name));
}

int MockCloud::requests(const QString &cloud, const QString &kind)
{
    return ask("requests", {{"cloud", cloud}, {"kind", kind}}).toInt();
}

QJsonArray MockCloud::holdings(const QString &cloud, const QString &kind)
{
    return ask("holdings", {{"cloud", cloud}, {"kind", kind}}).toArray();
}

void MockCloud::fail(const QString &cloud, const QString &kind, Fault fault, int times)
{
    ask("fail", {{"cloud", cloud}, {"kind", kind}, {"fault", int(fault)}, {"times", times}});
}

void MockCloud::failAtRandom(unsigned seed, double rateOfEach)
{
    ask("fail_at_random", {{"seed", qint64(seed)}, {"rate", rateOfEach}});
}

void MockCloud::clearFaults()
{
    ask("clear_faults");
}

void MockCloud::setNoCapacity(const QString &cloud, const QString &instanceType, const QString &region,
                              bool isListed)
{
    ask("no_capacity",
        {{"cloud", cloud}, {"name", instanceType}, {"region", region}, {"is_listed", isListed}});
}

void MockCloud::setPrice(const QString &cloud, const QString &instanceType, double dollars)
{
    ask("price", {{"cloud", cloud}, {"name", instanceType}, {"dollars", dollars}});
}

void MockCloud::set(const QString &cloud, const QString &setting, const QJsonValue &value)
{
    ask("set", {{"cloud", cloud}, {"setting", setting}, {"value", value}});
}

void MockCloud::preempt(const QString &nameOrId)
{
    ask("preempt", {{"name", nameOrId}});
}

QString MockCloud::addForeign(const QString &cloud, const QString &name)
{
    return ask("add_foreign", {{"cloud", cloud}, {"name", name}}).toString();
}

void MockCloud::reset()
{
    ask("reset");
}

} // namespace sortie::test
