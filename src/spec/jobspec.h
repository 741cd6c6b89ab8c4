#pragma once

#include <QJsonObject>
#include <QList>
#include <QMap>
#include <QStringList>

#include <optional>

/// A spec after reading, with its defaults filled in. Sizes are GB of 1024 MB; 0 and "" mean no constraint.
namespace sortie::spec {

struct Project {
    enum class Type { Local, Git };

    QString name; ///< The folder's name where a spec file gives none.
    Type type = Type::Local;
    QString url;
    QString ref;
};

struct Param {
    enum class Type { String, Int, Float, Bool };

    QString name;
    Type type = Type::String;
    std::optional<QString> defaultValue; ///< As a script sees it. Without one, a launch must give a value.
    std::optional<double> min;
    std::optional<double> max;
    QStringList choices; ///< Empty where any value of the type will do.
    QString help;

    bool operator==(const Param &) const = default;
};

struct Variable {
    QString name;
    QString value; ///< May mention parameters: see substituteParams().
};

struct Environment {
    QString conda; ///< A file in the project.
    QString pip;   ///< A file in the project.
    QString image;
    double downloadGb = 0; ///< Roughly what building it downloads; 0 where the spec does not say.
};

struct Step {
    QStringList script; ///< As written: see renderScript(). An entry may hold several lines.
};

struct Prepare {
    enum class Where { Target, Local };

    QStringList script;
    QString creates;
    Where where = Where::Target;
};

struct Accelerators {
    /// `Auto` takes a GPU where the target has one. `AsListed` goes by the other fields.
    enum class Mode { AsListed, Auto, None };

    QStringList names; ///< Any of them will do. Known GPUs are spelt as in the GPU table.
    int count = 0;
    double vramGb = 0;
    QString computeCapability; ///< The lowest that will do, such as "7.5".
    Mode mode = Mode::AsListed;
    double share = 1; ///< Below 1, the part of one GPU that the job takes; `count` is then 1.

    [[nodiscard]] bool wanted() const
    {
        return !names.isEmpty() || count > 0 || vramGb > 0 || !computeCapability.isEmpty();
    }
};

struct Resources {
    QStringList clouds; ///< In lower case.
    QStringList regions;
    QStringList areas;
    Accelerators accelerators;
    double vcpus = 0;
    double memoryGb = 0;
    double storageGb = 0;
    double persistentDiskGb = 0;
    QStringList instanceTypes;
    bool spot = false;
    double maxPrice = 0; ///< US dollars an hour.
};

struct Role {
    QString name;
    QStringList script;
    int count = 1;
    Resources resources;
};

struct Distributed {
    int nodes = 1;
    QString processesPerNode = "gpu"; ///< A number, "gpu", "cpu" or "auto".
    QString rendezvous = "c10d";
    QString endpoint;
    QList<Role> roles;
};

struct Autostop {
    bool enabled = true;
    double timeoutMinutes = 10;
};

struct Notification {
    bool emailOnSuccess = true;
    bool emailOnFailure = true;
    QString emailRecipient;
    QString webhook;
};

struct JobSettings {
    Autostop autostop;
    double budget = 0; ///< US dollars.
    double maxHours = 0;
    int retries = 0;
    Notification notification;
};

struct Input {
    QString from; ///< s3://, https://, a local path, host:PATH or job:ID/PATH.
    QString to;   ///< The last part of `from` where the spec gives none.
    bool extract = false;
    QString mode; ///< Of a Wisp bucket.
};

struct Output {
    QString from; ///< A pattern, relative to the workspace.
    QString to;
    QString mode; ///< Of a Wisp bucket.
};

struct Io {
    QList<Input> inputs;
    QList<Output> outputs;
};

struct Service {
    QStringList script;
    int port = 8000;
    QString health = "/health";
    int replicas = 1;
    Resources resources;
};

struct Kubernetes {
    QJsonObject pod;
    QString queue;
};

struct Slurm {
    QStringList options;
};

struct JobSpec {
    int version = 1;
    Project project;
    QList<Param> params; ///< In the file's order, like the other lists.
    QList<Variable> env;
    QStringList secrets;
    Environment environment;
    Step setup;
    Prepare prepare;
    Step run;
    Step test;
    Step teardown;
    Resources resources;
    Distributed distributed;
    JobSettings job;
    Io io;
    Service service;
    Kubernetes kubernetes;
    Slurm slurm;
};

/// Parameter values by name, as a script sees them: "10", "0.001", "true".
using ParamValues = QMap<QString, QString>;

} // namespace sortie::spec
