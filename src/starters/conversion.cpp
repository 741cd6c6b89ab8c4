#include "starters/conversion.h"

#include "spec/yaml/emit.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::starters {

namespace {

constexpr qsizetype mostNotes = 200;

Node named(const QString &name, const QJsonValue &value)
{
    Node node = Node::fromJson(value);
    node.name = name;
    return node;
}

Node flowMap(std::vector<Node> entries)
{
    return {.kind = Node::Kind::Map, .style = Node::Style::Flow, .children = std::move(entries)};
}

bool looksSecret(const QString &name)
{
    static const QRegularExpression pattern(
        "(^|_)(API_?KEY|ACCESS_KEY(_ID)?|(SECRET|PRIVATE)_KEY|TOKEN|SECRET|PASSWORD|PASSWD)$",
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(name).hasMatch();
}

bool isCredentialFile(const QString &path)
{
    static const QRegularExpression pattern(
        R"((^|/)(\.(ssh|aws|kube|azure|gnupg|docker|kaggle|netrc|gitconfig|git-credentials|pypirc|env)|gcloud|)"
        R"(credentials(\.json)?|token|id_(rsa|dsa|ecdsa|ed25519))(/|$)|\.(pem|key|p12)$)");
    return pattern.match(path).hasMatch();
}

} // namespace

Node block(Node::Kind kind, const QString &name, std::vector<Node> children)
{
    return {.kind = kind, .style = Node::Style::Block, .children = std::move(children), .name = name};
}

const Node &entry(const Node &map, const QString &key)
{
    static const Node none;
    if (!map.isMap())
        return none;
    if (const Node *exact = map.find(key))
        return *exact;
    const QString wanted = spec::folded(key);
    const auto found = std::ranges::find_if(
        map.children, [&](const Node &child) { return spec::folded(child.name) == wanted; });
    return found == map.children.end() ? none : *found;
}

std::vector<const Node *> itemsOf(const Node &node)
{
    std::vector<const Node *> items;
    if (node.isList())
        std::ranges::transform(node.children, std::back_inserter(items),
                               [](const Node &child) { return &child; });
    else if (!node.isNull())
        items.push_back(&node);
    return items;
}

QString textOf(const Node &node)
{
    return node.isScalar() && !node.isNull() ? node.text : QString();
}

QString workspacePath(const QString &path)
{
    QStringList parts = path.split('/', Qt::SkipEmptyParts);
    parts.removeIf([](const QString &part) { return part == "~" || part == "." || part == ".."; });
    if (parts.value(0) == "sky_workdir")
        parts.removeFirst();
    return parts.join('/');
}

Conversion::Conversion() : m_spec(block(Node::Kind::Map, {}, {}))
{
    set("version", 1);
}

const Node &Conversion::take(const Node &map, const QString &key)
{
    return take(entry(map, key));
}

const Node &Conversion::take(const Node &node)
{
    return **m_taken.insert(&node);
}

const Node &Conversion::open(const Node &map, const QString &key)
{
    return open(entry(map, key));
}

const Node &Conversion::open(const Node &node)
{
    return **m_opened.insert(&node);
}

QString Conversion::takeText(const Node &map, const QString &key)
{
    static const QRegularExpression placeholder("^<[^<>]*>$");
    if (!entry(map, key).isScalar())
        return {};
    QString text = textOf(take(map, key)).trimmed();
    if (!placeholder.match(text).hasMatch())
        return text;
    note(Tr::tr("%1 holds the placeholder %2, and was left out.").arg(key, text));
    return {};
}

double Conversion::takeNumber(const Node &map, const QString &key, spec::Unit unit)
{
    const QString text = takeText(map, key);
    const std::optional<double> number = spec::parseQuantity(text, unit);
    if (number && *number >= 0)
        return *number;
    if (!text.isEmpty())
        note(Tr::tr("%1 is %2, which Sortie cannot read as an amount. It was left out.")
                 .arg(key, spec::quoted(text)));
    return 0;
}

bool Conversion::takeFlag(const Node &map, const QString &key)
{
    const QString text = takeText(map, key);
    const std::optional<bool> flag = spec::parseBool(text);
    if (!flag && !text.isEmpty())
        note(Tr::tr("%1 is %2, which is neither true nor false. It was left out.")
                 .arg(key, spec::quoted(text)));
    return flag.value_or(false);
}

Node &Conversion::at(const QString &path, Node::Kind kind)
{
    Node *node = &m_spec;
    const QStringList names = path.split('.');
    for (qsizetype depth = 0; depth < names.size(); ++depth) {
        const auto found = std::ranges::find(node->children, names.at(depth), &Node::name);
        const Node::Kind wanted = depth + 1 == names.size() ? kind : Node::Kind::Map;
        node = found != node->children.end()
                   ? &*found
                   : &node->children.emplace_back(block(wanted, names.at(depth), {}));
    }
    return *node;
}

bool Conversion::has(const QString &path) const
{
    const Node *node = &m_spec;
    for (const QString &name : path.split('.'))
        node = node ? node->find(name) : nullptr;
    return node != nullptr;
}

void Conversion::set(const QString &path, const QJsonValue &value)
{
    if (value != "" && value != 0 && value != false)
        setNode(path, Node::fromJson(value));
}

void Conversion::setNode(const QString &path, Node value)
{
    Node &place = at(path, value.kind);
    value.name = place.name;
    place = std::move(value);
}

void Conversion::setPod(Node pod)
{
    removeCredentials(pod);
    setNode("kubernetes.pod", std::move(pod));
}

void Conversion::removeCredentials(Node &node)
{
    std::erase_if(node.children, [&](const Node &variable) {
        const QString name = textOf(entry(variable, "name"));
        if (node.name != "env" || !looksSecret(name) || entry(variable, "value").isEmpty())
            return false;
        note(Tr::tr("%1 was left out of kubernetes.pod, since it looks like a credential.").arg(name));
        return true;
    });
    for (Node &child : node.children)
        removeCredentials(child);
}

void Conversion::addWord(const QString &path, const QString &word)
{
    if (word.isEmpty() || m_listed.contains(path + '=' + word))
        return;
    m_listed.insert(path + '=' + word);
    Node &list = at(path, Node::Kind::List);
    list.style = Node::Style::Flow;
    list.children.push_back(Node::fromJson(word));
}

void Conversion::addCommand(const QString &step, const QString &command)
{
    const QString text = command.trimmed();
    if (!text.isEmpty())
        at(step + ".script", Node::Kind::List)
            .children.push_back(Node::fromJson(text.contains('\n') ? text + '\n' : text));
}

void Conversion::addVariable(const QString &name, const QString &value)
{
    static const QRegularExpression validName("^[A-Za-z_][A-Za-z0-9_]*$");
    if (!validName.match(name).hasMatch()) {
        note(Tr::tr("The variable %1 has a name that no shell can use, and was left out.")
                 .arg(spec::quoted(name)));
    } else if (looksSecret(name)) {
        addWord("secrets", name);
        note(
            Tr::tr(
                "%1 is listed under secrets, without a value. Save that in the keychain or your environment.")
                .arg(name));
    } else if (hasVariable(name)) {
        *std::ranges::find(at("env", Node::Kind::Map).children, name, &Node::name) = named(name, value);
    } else {
        m_listed.insert(name);
        at("env", Node::Kind::Map).children.push_back(named(name, value));
    }
}

void Conversion::addInput(const QString &source, const QString &destination, bool extract)
{
    const QString scheme = source.contains("://") ? source.section("://", 0, 0) : QString();
    if (!QStringList{"", "s3", "https", "http"}.contains(scheme))
        return note(Tr::tr("%1 was left out: Sortie reads s3://, https:// and local paths.").arg(source));
    if (scheme.isEmpty() && (isCredentialFile(source) || isCredentialFile(destination)))
        return note(
            Tr::tr(
                "%1 was left out: it may hold credentials, which Sortie does not upload. List what the job "
                "needs under secrets.")
                .arg(source));
    const QString to = workspacePath(destination);
    std::vector<Node> entries{named("from", source)};
    if (!to.isEmpty())
        entries.push_back(named("to", to));
    if (extract)
        entries.push_back(named("extract", true));
    at("io.inputs", Node::Kind::List).children.push_back(flowMap(std::move(entries)));
    if ((destination.startsWith('/') || destination.startsWith('~')) && !destination.contains("sky_workdir"))
        note(
            Tr::tr("What was at %1 is now at %2 in the workspace. Change the commands that use the old path.")
                .arg(destination, to));
}

void Conversion::addOutput(const QString &pattern)
{
    at("io.outputs", Node::Kind::List).children.push_back(flowMap({named("from", pattern)}));
}

void Conversion::note(const QString &sentence)
{
    m_notes.append(sentence);
}

void Conversion::noteLeftovers(const Node &root, const QString &path)
{
    for (const Node &child : root.children) {
        const QString childPath = root.isList()    ? path
                                  : path.isEmpty() ? child.name
                                                   : path + '.' + child.name;
        if (m_taken.contains(&child) || child.isEmpty())
            continue;
        if (m_opened.contains(&child) && !child.isScalar())
            noteLeftovers(child, childPath);
        else
            note(Tr::tr("%1 has no counterpart in Sortie, and was left out.").arg(childPath));
    }
}

QString Conversion::yaml() const
{
    QString text;
    for (const char *name : {"version", "project", "env", "secrets", "environment", "setup", "run",
                             "resources", "distributed", "job", "io", "service", "kubernetes"}) {
        if (const Node *node = m_spec.find(QString(name)))
            text += spec::yaml::emitEntry(*node, {}) + '\n';
    }
    return text;
}

QStringList Conversion::notes() const
{
    QStringList distinct = m_notes;
    distinct.removeDuplicates();
    if (distinct.size() <= mostNotes)
        return distinct;
    return distinct.first(mostNotes) << Tr::tr("There are %1 more notes.").arg(distinct.size() - mostNotes);
}

} // namespace sortie::starters
