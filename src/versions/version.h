#pragma once

#include "protocol/service.h"

#include <QJsonObject>
#include <QMap>
#include <QStringList>

/// Numbered models of a project. A version has its own files and facts, so it outlives its job and machine.
namespace sortie::versions {

struct File {
    QString path; ///< As in the job's workspace.
    std::uint64_t size = 0;
    QString sha256;

    bool operator==(const File &) const = default;
};

struct Version {
    QString id; ///< That of its job, if it has one.
    QString project;
    int number = 0;
    double createdAt = 0;
    QStringList tags;
    QList<File> files;
    QString weights;   ///< The main one among the files.
    QString addedFrom; ///< Empty if a job made it.
    QString specPath;
    QString target;
    QMap<QString, double> metrics;     ///< Where the weights were saved.
    std::optional<double> metricsStep; ///< That place; absent for the end of the run.
    QMap<QString, QString> params;
    QString commit; ///< With "+" appended if the project had changes.
    QStringList gpus;
    double cost = 0;
    double seconds = 0;
    bool tested = false; ///< Its spec has a test step, which passed.
    /// Its record then keeps only the id, project and number, so that neither comes back.
    bool isDeleted = false;

    bool operator==(const Version &) const = default;

    /// "shapes:3".
    [[nodiscard]] QString name() const { return project + ':' + QString::number(number); }
    [[nodiscard]] QString jobId() const { return addedFrom.isEmpty() ? id : QString(); }
    [[nodiscard]] std::uint64_t size() const;
    /// The weights or, where they need the files beside them, their folder: "" for the top one.
    [[nodiscard]] QString model() const;

    [[nodiscard]] QString folder() const;
    [[nodiscard]] QString filesFolder() const { return folder() + "/files"; }
    /// The project as it was at the launch, if it was kept: see core::saveSnapshot().
    [[nodiscard]] QString codeFolder() const { return folder() + "/code"; }

    /// These two read a file, and are empty where the version has none.
    [[nodiscard]] QJsonObject spec() const;
    [[nodiscard]] protocol::Origin origin() const;

    static constexpr auto recordKind = "version";
    [[nodiscard]] QJsonObject toJson() const;
    /// With the spec and the packages.
    [[nodiscard]] QJsonObject toFullJson() const;
    static Version fromJson(const QJsonObject &json);
};

QString versionsFolder();

} // namespace sortie::versions
