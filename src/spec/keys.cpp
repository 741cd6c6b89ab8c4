#include "spec/keys.h"

#include "support/clouds.h"
#include "support/text.h"

namespace sortie::spec {
namespace {

using enum Key::Type;

/// Lets the description below be written as one expression.
struct Make : Key {
    Make(Type keyType, const char *keyName = "", const QString &keyLabel = {}, const QString &keyHelp = {})
        : Key{keyType, keyName, keyLabel, keyHelp}
    {
        if (type == Integer || type == Number)
            fallback = 0;
        else if (type == Bool)
            fallback = false;
        else if (isScalar() && type != Literal)
            fallback = "";
    }

    template <typename Member, typename Given>
    Make &set(Member Key::*member, Given &&value)
    {
        this->*member = std::forward<Given>(value);
        return *this;
    }
    Make &of(std::vector<Key> keys) { return set(&Key::children, std::move(keys)); }
    Make &orElse(const QJsonValue &value) { return set(&Key::fallback, value); }
    Make &in(Unit value) { return set(&Key::unit, value); }
    Make &range(double low, double high) { return set(&Key::min, low).set(&Key::max, high); }
    Make &among(const QStringList &values) { return set(&Key::choices, values); }
    Make &oneOf(const QStringList &values) { return among(values).orElse(values.first()); }
    Make &shortForm(const char *childName) { return set(&Key::shortFor, childName); }
    Make &needed() { return set(&Key::required, true); }
    Make &withParams() { return set(&Key::takesParams, true); }
    Make &wisp() { return set(&Key::wispOnly, true); }
    Make &like(const char *regex, const Message &inWords)
    {
        return set(&Key::pattern, QRegularExpression(regex)).set(&Key::expected, inWords);
    }
    Make &variableName()
    {
        return like("^[A-Za-z_][A-Za-z0-9_]*$",
                    Tr::tr("letters, digits and \"_\", not starting with a digit"));
    }
};

Make script()
{
    return Make(List, "script", Tr::tr("Commands"),
                Tr::tr("They run in one shell, and the first to fail ends the step."))
        .of({Make(Command)});
}

Make step(const char *name, const QString &label, const QString &help, std::vector<Key> more = {})
{
    more.insert(more.begin(), script());
    return Make(Record, name, label, help).of(std::move(more)).shortForm("script");
}

Make variables()
{
    return Make(Table, "env", Tr::tr("Variables"), Tr::tr("Environment variables for every step."))
        .of({Make(Literal, "", Tr::tr("Value")).orElse("").withParams()})
        .variableName();
}

Make size(const char *name, const QString &label, const QString &help)
{
    return Make(Number, name, label, help).in(Unit::Gigabytes);
}

Key project()
{
    return Make(Record, "project", Tr::tr("Project"), Tr::tr("Where the code comes from."))
        .shortForm("name")
        .of({
            Make(Text, "name", Tr::tr("Name"),
                 Tr::tr("Names the project's jobs. The default is the folder's name.")),
            Make(Choice, "type", Tr::tr("Source"),
                 Tr::tr("Upload this folder (local) or clone a repository (git)."))
                .oneOf({"local", "git"}),
            Make(Text, "url", Tr::tr("Git URL"), Tr::tr("The repository to clone.")),
            Make(Text, "ref", Tr::tr("Git ref"), Tr::tr("A branch, tag or commit.")),
            Make(Text, "projectid", Tr::tr("Wisp project"),
                 Tr::tr("Wisp's id for the project. Sortie has no use for it."))
                .wisp(),
            variables().wisp(),
        });
}

Key params()
{
    const Key param = Make(Record).shortForm("default").of({
        Make(Choice, "type", Tr::tr("Type"), Tr::tr("Without one, the default's look decides."))
            .oneOf({"string", "int", "float", "bool"}),
        Make(Literal, "default", Tr::tr("Default"), Tr::tr("Without one, each launch must give a value.")),
        Make(Literal, "min", Tr::tr("Min"), Tr::tr("The lowest value allowed.")),
        Make(Literal, "max", Tr::tr("Max"), Tr::tr("The highest value allowed.")),
        Make(List, "choices", Tr::tr("Choices"), Tr::tr("The only values allowed.")).of({Make(Literal)}),
        Make(Text, "help", Tr::tr("Help"), Tr::tr("Shown beside the field at launch.")),
    });
    return Make(Table, "params", Tr::tr("Parameters"),
                Tr::tr("Values to choose at launch. Use one as ${{ params.NAME }}."))
        .of({param})
        .like("^[A-Za-z_][A-Za-z0-9_-]*$",
              Tr::tr("letters, digits, \"_\" and \"-\", starting with a letter"));
}

Key environment()
{
    return Make(Record, "environment", Tr::tr("Environment"), Tr::tr("The job's own Python and packages."))
        .of({
            Make(Text, "conda", Tr::tr("Conda file"), Tr::tr("A conda environment file in the project.")),
            Make(Text, "pip", Tr::tr("Pip file"), Tr::tr("A requirements file or pyproject.toml.")),
            Make(Text, "image", Tr::tr("Image"),
                 Tr::tr("A container image, or the path of a .sif file on the machine.")),
            size("download", Tr::tr("Download"),
                 Tr::tr("Roughly how much building it downloads, which is said before launch.")),
        });
}

Key accelerators()
{
    return Make(Record, "accelerators", Tr::tr("GPU"),
                Tr::tr("The GPUs of one machine. T4:2 is short for two T4s."))
        .shortForm("name")
        .of({
            Make(List, "name", Tr::tr("GPU models"),
                 Tr::tr("Any of these will do. auto takes a GPU where there is one, and none takes no GPU."))
                .of({Make(Gpu).among({"auto", "none"})}),
            Make(Number, "n_accelerators", Tr::tr("GPU count"),
                 Tr::tr("How many GPUs the job takes, or a share of one, such as 0.25."))
                .range(0, 1024),
            size("vram", Tr::tr("VRAM"), Tr::tr("The least memory of each GPU.")),
            Make(Text, "compute_capability", Tr::tr("Compute capability"),
                 Tr::tr("The lowest CUDA compute capability, such as 7.5."))
                .like(R"(^\d{1,2}(\.\d)?$)", Tr::tr("a version such as 7.5")),
        });
}

Key resources()
{
    return Make(Record, "resources", Tr::tr("Resources"), Tr::tr("The least that a machine must have."))
        .of({
            accelerators(),
            Make(Number, "vcpus", Tr::tr("vCPUs"), Tr::tr("The fewest virtual processors."))
                .range(0, 100'000),
            size("memory", Tr::tr("Memory"), Tr::tr("The least main memory.")),
            size("storage", Tr::tr("Storage"), Tr::tr("The least disk space.")),
            size("persistent_disk", Tr::tr("Persistent disk"), Tr::tr("A disk that outlives the machine.")),
            Make(List, "clouds", Tr::tr("Clouds"), Tr::tr("Only these clouds."))
                .of({Make(Word).among(cloud::knownCloudNames())}),
            Make(List, "regions", Tr::tr("Regions"), Tr::tr("Only these regions, such as us-east-1."))
                .of({Make(Word)}),
            Make(List, "areas", Tr::tr("Areas"), Tr::tr("Only these parts of the world, such as europe."))
                .of({Make(Word).among({"us", "north-america", "south-america", "europe", "asia", "oceania",
                                       "middle-east", "africa"})}),
            Make(List, "instance_types", Tr::tr("Instance types"), Tr::tr("Only these machine types."))
                .of({Make(Word)}),
            Make(Number, "max_price", Tr::tr("Highest price"), Tr::tr("In US dollars an hour."))
                .in(Unit::DollarsPerHour),
            Make(Bool, "spot", Tr::tr("Use spot machines"),
                 Tr::tr("They are cheaper, and can be taken away.")),
            Make(Text, "docker_image", Tr::tr("Docker image"), Tr::tr("Wisp's name for environment.image."))
                .wisp(),
        });
}

Key distributed()
{
    const Key role =
        step("", {}, {},
             {
                 Make(Integer, "count", Tr::tr("Count"), Tr::tr("How many machines have this role."))
                     .range(1, 100'000)
                     .orElse(1),
                 resources(),
             });
    return Make(Record, "distributed", Tr::tr("Distributed"), Tr::tr("Training on several machines."))
        .of({
            Make(Integer, "nodes", Tr::tr("Nodes"), Tr::tr("How many machines.")).range(1, 100'000).orElse(1),
            Make(Text, "processes_per_node", Tr::tr("Processes per node"),
                 Tr::tr("A number, or gpu for one on each GPU."))
                .like(R"(^([1-9]\d{0,3}|gpu|cpu|auto)$)", Tr::tr("a number, gpu, cpu or auto"))
                .oneOf({"gpu", "cpu", "auto"}),
            Make(Text, "rendezvous", Tr::tr("Rendezvous"), Tr::tr("How the processes find each other."))
                .oneOf({"c10d", "static", "etcd", "etcd-v2"}),
            Make(Text, "endpoint", Tr::tr("Endpoint"),
                 Tr::tr("HOST:PORT of a rendezvous server of your own.")),
            Make(Table, "roles", Tr::tr("Roles"), Tr::tr("Groups of machines that run different commands."))
                .of({role}),
        });
}

Key job()
{
    return Make(Record, "job", Tr::tr("Limits and notifications"),
                Tr::tr("When the job is stopped, and who is told."))
        .of({
            Make(Number, "max_hours", Tr::tr("Time limit"),
                 Tr::tr("The job is stopped after this many hours."))
                .in(Unit::Hours),
            Make(Number, "budget", Tr::tr("Budget"), Tr::tr("US dollars for the whole job."))
                .in(Unit::Dollars),
            Make(Integer, "retries", Tr::tr("Retries"),
                 Tr::tr("How often to start again after losing the machine."))
                .range(0, 1000),
            Make(Record, "autostop", Tr::tr("Autostop"), Tr::tr("Releases a rented machine that is idle."))
                .shortForm("enabled")
                .of({
                    Make(Bool, "enabled", Tr::tr("Release an idle machine"),
                         Tr::tr("Whether a rented machine is released when it is idle."))
                        .orElse(true),
                    Make(Number, "timeout_minutes", Tr::tr("Idle time"),
                         Tr::tr("For how many minutes it may be idle."))
                        .in(Unit::Minutes)
                        .orElse(10),
                }),
            Make(Record, "notification", Tr::tr("Notification"), Tr::tr("Who is told when the job ends."))
                .shortForm("email_recipient")
                .of({
                    Make(Text, "email_recipient", Tr::tr("Email"), Tr::tr("The address to write to.")),
                    Make(Bool, "email_on_success", Tr::tr("Email on success"),
                         Tr::tr("Whether to write when the job succeeds."))
                        .orElse(true),
                    Make(Bool, "email_on_failure", Tr::tr("Email on failure"),
                         Tr::tr("Whether to write when the job fails."))
                        .orElse(true),
                    Make(Text, "webhook", Tr::tr("Webhook"),
                         Tr::tr("A URL that is posted to when the job ends.")),
                }),
        });
}

Key io()
{
    const Key mode = Make(Text, "mode", Tr::tr("Mode"), Tr::tr("How Wisp attaches a bucket.")).wisp();
    const Key input = Make(Record).shortForm("from").of({
        Make(Text, "from", Tr::tr("From"),
             Tr::tr("A local path, host:PATH on the machine, s3://, https:// or job:ID/PATH."))
            .needed()
            .withParams(),
        Make(Text, "to", Tr::tr("To"),
             Tr::tr("Where it appears in the workspace. The default is its own name."))
            .withParams(),
        Make(Bool, "extract", Tr::tr("Extract"), Tr::tr("Whether to unpack an archive.")),
        mode,
    });
    const Key output = Make(Record).shortForm("from").of({
        Make(Text, "from", Tr::tr("From"), Tr::tr("A pattern in the workspace, such as runs/**/*.pt."))
            .needed()
            .withParams(),
        Make(Text, "to", Tr::tr("To"), Tr::tr("An s3:// prefix to copy the files to.")).withParams(),
        mode,
    });
    return Make(Record, "io", Tr::tr("Data"),
                Tr::tr("What goes to the job besides its code, and what comes back."))
        .of({
            Make(List, "inputs", Tr::tr("Inputs"),
                 Tr::tr("Data that is sent once. Each job gets a copy of its own."))
                .of({input}),
            Make(List, "outputs", Tr::tr("Outputs"),
                 Tr::tr("Files to bring back. The default is all that the job wrote."))
                .of({output}),
        });
}

Key describeSpec()
{
    return Make(Record).of({
        Make(Integer, "version", Tr::tr("Version"), Tr::tr("The version of the spec format."))
            .range(1, 1e9)
            .orElse(formatVersion),
        project(),
        params(),
        variables(),
        Make(List, "secrets", Tr::tr("Secrets"),
             Tr::tr("Variables filled from .env, else the keychain, else your environment."))
            .of({Make(Word).variableName()}),
        environment(),
        step("setup", Tr::tr("Setup"), Tr::tr("Installs what the job needs.")),
        step(
            "prepare", Tr::tr("Prepare"), Tr::tr("Makes the data, once."),
            {
                Make(
                    Text, "creates", Tr::tr("Creates"),
                    Tr::tr(
                        "The path or s3:// prefix that it makes. The step then runs again only when something that it uses has changed."))
                    .withParams(),
                Make(Choice, "where", Tr::tr("Runs on"),
                     Tr::tr("The training machine (target) or this computer (local)."))
                    .oneOf({"target", "local"}),
            }),
        step("run", Tr::tr("Run"), Tr::tr("The training itself.")).needed(),
        step("test", Tr::tr("Test"), Tr::tr("Must pass before the model is registered.")),
        step("teardown", Tr::tr("Teardown"), Tr::tr("Runs however the job ends.")),
        resources(),
        distributed(),
        job(),
        io(),
        step("service", Tr::tr("Service"), Tr::tr("Serves the trained model."),
             {
                 Make(Integer, "port", Tr::tr("Port"), Tr::tr("The port that the service listens on."))
                     .range(1, 65535)
                     .orElse(8000),
                 Make(Text, "health", Tr::tr("Health path"), Tr::tr("Answers once the service is ready."))
                     .orElse("/health"),
                 Make(Integer, "replicas", Tr::tr("Replicas"), Tr::tr("How many copies to run."))
                     .range(1, 10'000)
                     .orElse(1),
                 resources(),
             }),
        Make(Record, "kubernetes", Tr::tr("Kubernetes"), Tr::tr("For jobs on a Kubernetes cluster."))
            .of({
                Make(Opaque, "pod", Tr::tr("Pod"),
                     Tr::tr("Merged into the pod spec: volumes, affinity and the like.")),
                Make(Text, "queue", Tr::tr("Queue"),
                     Tr::tr("A queue of Kueue or Volcano, whichever the cluster has.")),
            }),
        Make(Record, "slurm", Tr::tr("Slurm"), Tr::tr("For jobs on a Slurm cluster."))
            .shortForm("options")
            .of({
                Make(List, "options", Tr::tr("Options"), Tr::tr("Further sbatch options.")).of({Make(Text)}),
            }),
    });
}

} // namespace

const Key *Key::child(const QString &childName) const
{
    if (type != Record)
        return children.empty() ? nullptr : &item();
    auto found = std::ranges::find(children, childName, &Key::name);
    if (found == children.end() && !childName.startsWith('.') && !childName.startsWith('_'))
        found =
            std::ranges::find(children, folded(childName), [](const Key &key) { return folded(key.name); });
    return found == children.end() ? nullptr : &*found;
}

QStringList Key::childNames() const
{
    QStringList names;
    for (const Key &key : children) {
        if (!key.wispOnly)
            names.append(key.name);
    }
    return names;
}

const Key &rootKey()
{
    static const Key root = describeSpec();
    return root;
}

} // namespace sortie::spec
