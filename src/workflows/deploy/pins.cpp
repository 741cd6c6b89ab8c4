#include "workflows/deploy/pins.h"

#include "spec/yaml/emit.h"
#include "spec/yaml/parse.h"
#include "support/text.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace sortie::core {

using protocol::Origin;
using protocol::Package;

namespace {

/// "py-opencv" for "conda-forge::py_opencv=4.*". Empty for an option, a path or an address.
QString nameIn(const QString &requirement)
{
    static const QRegularExpression name(R"(^\s*(?:[\w/.-]+::)?(\w[\w.-]*)\s*(?:$|[\s=<>!~\[;@]))");
    return name.match(requirement).captured(1).toLower().replace('_', '-');
}

bool isCudaOnly(const QString &name)
{
    static const QRegularExpression names(
        "^(nvidia-(?!ml-py).*|cuda.*|cudnn|nccl|libcu(blas|dnn|dss|fft|file|rand|solver|sparse).*|(lib)?magma.*|cupy.*|"
        "(torch|pytorch-)?triton|xformers|flash-attn.*|pytorch-(cuda|gpu)|tensorflow-gpu|jax-cuda.*)$");
    return name.contains(names);
}

/// They do nothing but choose a build.
bool choosesCpu(const QString &name)
{
    return name == "cpuonly" || name == "pytorch-cpu" || name == "pytorch-mutex";
}

bool isFramework(const QString &name)
{
    return name == "pytorch" || name == "tensorflow" || name == "jaxlib";
}

bool namesDevice(const QString &build)
{
    static const QRegularExpression device(R"(cpu|cuda|gpu|cu\d)");
    return build.contains(device);
}

const Package *findIn(const Origin &origin, const QString &name, const char *installer)
{
    const auto found = std::ranges::find_if(origin.packages, [&](const Package &package) {
        return package.installer == installer && nameIn(toQt(package.name)) == name;
    });
    return found == origin.packages.end() ? nullptr : &*found;
}

/// Without the "+cu121" that names a build.
QString publicVersion(const Package &package)
{
    return toQt(package.version).section('+', 0, 0);
}

bool isFromIndexOrServer(const Package &package)
{
    return package.installer == "pip" && !package.url.starts_with("file:");
}

/// PyTorch's own index has a folder for each build. The default index has the CUDA one.
QString optionFor(QString option, Build build)
{
    static const QRegularExpression cudaFolder(R"(/whl/cu\d+)");
    if (build == Build::Cpu)
        return option.replace(cudaFolder, "/whl/cpu");
    return option.contains("/whl/cpu") ? QString() : option;
}

QStringList pipLines(const QStringList &original, const Origin &origin, Build build)
{
    static const QRegularExpression passedOver(
        R"(^(#|-[rc]\b|--(requirement|constraint|require-hashes|hash)))");
    QStringList lines;
    for (const QString &written : original) {
        const QString line = written.trimmed();
        const QString name = nameIn(line);
        const Package *found = findIn(origin, name, "pip");
        const bool isPinned = found ? isFromIndexOrServer(*found)
                                    : name.isEmpty() && line.contains("://") && !line.startsWith('-');
        if (!isPinned && !line.contains(passedOver) && !(build == Build::Cpu && isCudaOnly(name)))
            lines.append(name.isEmpty() ? optionFor(line, build) : line.section(" \\", 0, 0));
    }
    for (const Package &package : origin.packages) {
        const QString name = toQt(package.name);
        const bool isAskedFor =
            std::ranges::any_of(original, [&](const QString &line) { return nameIn(line) == name; });
        if (isFromIndexOrServer(package) && name != "pip" &&
            (!isCudaOnly(name) || (isAskedFor && build == Build::Cuda)))
            lines.append(package.url.empty() ? name + "==" + publicVersion(package)
                                             : name + " @ " + toQt(package.url));
    }
    lines.removeAll(QString());
    return lines;
}

/// `asked` is the original file's entry for it, if it has one.
QString condaPin(const Package &package, const QString &asked, Build build)
{
    static const QRegularExpression buildPart(R"(^[^=<> ]+[= ]=?[^=<> ,]+[= ]([^=<> ,]+)$)");
    const QString name = toQt(package.name);
    const QString askedBuild = buildPart.match(asked).captured(1);
    const QString channel = asked.contains("::") ? asked.section("::", 0, 0) + "::" : QString();
    QString wanted = namesDevice(askedBuild) ? QString() : askedBuild;
    if (isFramework(name) && namesDevice(toQt(package.build)))
        wanted = build == Build::Cpu ? "*cpu*" : "*cuda*";
    return channel + name +
           (wanted.isEmpty() ? "==" + toQt(package.version) : '=' + toQt(package.version) + '=' + wanted);
}

QJsonArray condaDependencies(const QStringList &original, const Origin &origin, Build build)
{
    const auto isUnwanted = [&](const QString &name) {
        return choosesCpu(name) || (isCudaOnly(name) && build == Build::Cpu);
    };
    QJsonArray entries;
    QMap<QString, QString> asked;
    for (const QString &entry : original) {
        const QString name = nameIn(entry);
        asked.insert(name, entry);
        if (!findIn(origin, name, "conda") && !isUnwanted(name))
            entries.append(entry);
    }
    for (const Package &package : origin.packages) {
        const QString name = nameIn(toQt(package.name));
        const bool isImplied = name == "python" || (package.isPython && !isCudaOnly(name));
        if (package.installer == "conda" && !isUnwanted(name) && (isImplied || asked.contains(name)))
            entries.append(condaPin(package, asked.value(name), build));
    }
    return entries;
}

QStringList scalarsOf(const spec::yaml::Node *list)
{
    QStringList texts;
    for (const spec::yaml::Node &entry : list ? list->children : std::vector<spec::yaml::Node>()) {
        if (entry.isScalar())
            texts.append(entry.text);
    }
    return texts;
}

} // namespace

QString pinnedCondaFile(const QString &original, const Origin &origin, Build build)
{
    const spec::yaml::Node root = spec::yaml::parse(QString(original).remove('\r')).root;
    const spec::yaml::Node *dependencies = root.find(u"dependencies");
    QStringList forPip;
    for (const spec::yaml::Node &entry :
         dependencies ? dependencies->children : std::vector<spec::yaml::Node>())
        forPip += scalarsOf(entry.isMap() ? entry.find(u"pip") : nullptr);
    QJsonArray entries = condaDependencies(scalarsOf(dependencies), origin, build);
    if (const QStringList lines = pipLines(forPip, origin, build); !lines.isEmpty())
        entries.append(QJsonObject{{"pip", QJsonArray::fromStringList(lines)}});

    QJsonObject file{{"dependencies", entries}};
    if (const QStringList channels = scalarsOf(root.find(u"channels")); !channels.isEmpty())
        file.insert("channels", QJsonArray::fromStringList(channels));
    if (const spec::yaml::Node *variables = root.find(u"variables"))
        file.insert("variables", variables->toJson());
    QString text;
    for (const spec::yaml::Node &entry : spec::yaml::Node::fromJson(file).children)
        text += spec::yaml::emitEntry(entry, {}) + '\n';
    return text;
}

QString pinnedPipFile(const QString &original, const Origin &origin, Build build)
{
    return pipLines(original.split('\n'), origin, build).join('\n') + '\n';
}

QString pipConstraints(const Origin &origin)
{
    static const QRegularExpression release(R"(^\d+(\.\d+)*((a|b|rc)\d+)?(\.post\d+)?$)");
    QString text;
    for (const Package &package : origin.packages) {
        const QString name = toQt(package.name);
        if (package.installer == "pip" && package.url.empty() && !isCudaOnly(name) && name != "pip" &&
            name != "setuptools" && name != "wheel" && publicVersion(package).contains(release))
            text += name + "==" + publicVersion(package) + '\n';
    }
    return text;
}

} // namespace sortie::core
