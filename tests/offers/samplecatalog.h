#pragma once

#include "testsupport.h"

#include <QHostAddress>
#include <QMap>
#include <QTcpServer>
#include <QTcpSocket>

namespace sortie::test {

inline const QByteArray priceHeader =
    "InstanceType,AcceleratorName,AcceleratorCount,vCPUs,MemoryGiB,Price,SpotPrice,Region\n";

/// Seven made-up machines on two clouds.
inline QMap<QString, QByteArray> sampleLists()
{
    return {{"aws", priceHeader + "small,,,2,8,0.1,0.03,us-east-1\n"
                                  "t4,T4,1,4,16,0.5,0.2,us-east-1\n"
                                  "t4,T4,1,4,16,0.6,0.15,eu-west-1\n"
                                  "t4x4,T4,4,48,192,4,,us-east-1\n"
                                  "a10g,A10G,1,4,16,1,0.4,us-east-1\n"
                                  "v100,V100,1,8,61,3,0.9,eu-west-1\n"},
            {"lambda", priceHeader + "a100,A100,1,30,200,1.5,,us-west-1\n"
                                     "h100x8,H100,8,208,1800,24,,asia-south-1\n"}};
}

/// Returns the catalog's folder.
inline QString writeSampleCatalog(const Scratch &scratch)
{
    const QMap<QString, QByteArray> lists = sampleLists();
    for (auto list = lists.begin(); list != lists.end(); ++list)
        scratch.write("catalog/" + list.key() + "/vms.csv", list.value());
    return scratch.path("catalog");
}

/// Serves a catalog on loopback while the test's event loop runs.
class CatalogServer : public QTcpServer {
public:
    /// Whole HTTP responses by cloud. An empty one is never sent, and any other cloud gets 404.
    QMap<QString, QByteArray> responses;
    int requests = 0;

    CatalogServer()
    {
        const QMap<QString, QByteArray> lists = sampleLists();
        for (auto list = lists.begin(); list != lists.end(); ++list)
            responses[list.key()] = response(list.value());
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this] {
            while (QTcpSocket *socket = nextPendingConnection())
                connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { answer(socket); });
        });
    }

    [[nodiscard]] QString url() const { return QString("http://127.0.0.1:%1/v8").arg(serverPort()); }

    static QByteArray response(const QByteArray &body, const QByteArray &status = "200 OK")
    {
        return "HTTP/1.1 " + status +
               "\r\nConnection: close\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" +
               body;
    }

private:
    void answer(QTcpSocket *socket)
    {
        if (!socket->peek(socket->bytesAvailable()).endsWith("\r\n\r\n"))
            return;
        ++requests;
        const QString cloud = QString::fromUtf8(socket->readAll()).section('/', 2, 2);
        const QByteArray bytes = responses.value(cloud, response({}, "404 Not Found"));
        socket->write(bytes);
        if (!bytes.isEmpty())
            socket->disconnectFromHost();
    }
};

} // namespace sortie::test
