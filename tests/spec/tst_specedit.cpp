#include "spec/edit.h"
#include "spec/gpunames.h"
#include "spec/load.h"
#include "testsupport.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

using namespace sortie;
using namespace sortie::spec;

namespace {

QJsonValue json(const QString &text)
{
    return QJsonDocument::fromJson('[' + text.toUtf8() + ']').array().at(0);
}

/// Each value that the file gives, by its dotted path.
void flatten(const Value &value, const Path &path, QMap<QString, QJsonValue> &flat)
{
    if (value.key->children.empty() && value.given)
        flat.insert(path.join('.'), value.scalar);
    for (const Value &child : value.children)
        flatten(child, Path(path) << child.name, flat);
}

QMap<QString, QJsonValue> flatten(const LoadedSpec &loaded)
{
    QMap<QString, QJsonValue> flat;
    flatten(*loaded.values, {}, flat);
    return flat;
}

/// Makes the edits that the form can make.
class Editor {
public:
    explicit Editor(quint32 seed) : m_random(seed) {}

    struct Edit {
        Path path;
        QJsonValue value;
    };

    Edit next(const Value &root)
    {
        Path path;
        const Key *key = root.key;
        while (!key->isScalar() && !(key->type == Key::Type::List && key->item().isScalar())) {
            const Value *value = root.find(path);
            const qsizetype count = value ? std::ssize(value->children) : 0;
            const qsizetype pick = m_random.bounded(count + 1);
            if (key->type == Key::Type::Record)
                path << any(key->childNames());
            else
                path << (pick < count                   ? value->children[pick].name
                         : key->type == Key::Type::List ? QString::number(pick)
                                                        : any({"A", "null", "y", "b_2"}));
            key = key->child(path.last());
            if (key->type == Key::Type::Opaque || key->name == "version")
                return next(root);
        }
        if (m_random.bounded(5) == 0)
            return {path, QJsonValue()};
        if (key->isScalar())
            return {path, scalar(*key)};
        QJsonArray list = root.find(path) ? root.find(path)->toJson().toArray() : QJsonArray();
        if (list.size() > 1 && m_random.bounded(2) == 0)
            list.removeAt(m_random.bounded(list.size()));
        else
            list.insert(m_random.bounded(list.size() + 1), scalar(key->item()));
        return {path, list};
    }

private:
    QString any(const QStringList &options) { return options[m_random.bounded(options.size())]; }

    QJsonValue scalar(const Key &key)
    {
        using enum Key::Type;
        if (key.type == Bool)
            return m_random.bounded(2) == 0;
        if (key.type == Integer || key.type == Number)
            return m_random.bounded(1, 900) / (key.type == Number ? 8.0 : 1.0);
        if (key.type == Gpu || !key.choices.isEmpty())
            return any(key.type == Gpu ? gpuNames() : key.choices);
        if (key.type == Word || key.name == "compute_capability")
            return any(key.type == Word ? QStringList{"a", "no", "Null", "us_1"} : QStringList{"8.0", "9"});
        static const QStringList pieces = {"a",
                                           "b c",
                                           ": ",
                                           " #",
                                           "'",
                                           "\"",
                                           "\\",
                                           "[",
                                           "]",
                                           "{x",
                                           "}",
                                           ",",
                                           "- ",
                                           "&a",
                                           "*",
                                           "!",
                                           "|",
                                           ">",
                                           "%",
                                           "null",
                                           "yes",
                                           "1.10",
                                           "é",
                                           "😀",
                                           "\n",
                                           "\n  ",
                                           "\t",
                                           "---",
                                           "\x01",
                                           "?",
                                           QString(QChar(0x2028))};
        QString text = "\n";
        while (text.trimmed().isEmpty() || (key.type == Command && text.endsWith('\n'))) {
            text.clear();
            for (int count = m_random.bounded(1, 5); count > 0; --count)
                text += any(pieces);
        }
        return key.type == Text ? text.trimmed() : text;
    }

    QRandomGenerator m_random;
};

} // namespace

class TestSpecEdit : public QObject {
    Q_OBJECT

private slots:
    void touchesOnlyItsOwnLines_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("after");
        const auto row = [](const char *name, const QString &before, const QString &path,
                            const QString &value, const QString &after) {
            QTest::newRow(name) << before << path << value << after;
        };
        row("scalar", "job:\n  budget:   5   # 😀\n  odd: 1\n", "job.budget", "7.5",
            "job:\n  budget:   7.5   # 😀\n  odd: 1\n");
        row("after wide characters", "# 😀😀\njob: {budget: 5}", "job.budget", "6",
            "# 😀😀\njob: {budget: 6}");
        row("keeps quotes", "project: {name: 'a'}", "project.name", "\"b\"", "project: {name: 'b'}");
        row("same value", "resources: {memory: 16 GB}", "resources.memory", "16",
            "resources: {memory: 16 GB}");
        row("into flow", "job: {budget: 5}", "job.retries", "2", "job: {budget: 5, retries: 2}");
        row("empty file", "# hello", "run.script", R"(["a"])", "# hello\nrun:\n  script:\n    - a\n");
        row("under null", "teardown: null  # later\n", "teardown.script", R"(["a"])",
            "teardown:  # later\n  script:\n    - a\n");
        row("the file's indentation", "run:\n    script: a\n", "job.budget", "1",
            "run:\n    script: a\njob:\n    budget: 1\n");
        row("in order", "# top\n\n# why\nrun: a\n", "environment.pip", "\"r\"",
            "# top\n\nenvironment:\n  pip: r\n# why\nrun: a\n");
        row("placeholder", "project:\n  name: { MY-NAME }\n", "project.name", "\"x\"",
            "project:\n  name: x\n");
        row("list insert", "run:\n- a # 1\n# 2\n- c # 3\n", "run.script", R"(["a","b","c"])",
            "run:\n- a # 1\n- b\n# 2\n- c # 3\n");
        row("list remove", "run:\n- a # 1\n- b\n- c # 3\n", "run.script", R"(["a","c"])",
            "run:\n- a # 1\n- c # 3\n");
        row("tall flow list", "secrets: [\n  A, # 1\n  B # 2\n]\n", "secrets", R"(["A"])",
            "secrets: [\n  A, # 1\n]\n");
        row("several lines", "run:\n  - a # 1\n", "run.script", R"(["a\nb"])",
            "run:\n  - |- # 1\n    a\n    b\n");
        row("after a line of spaces", "run:\n- |-\n  a\n    \n\n", "run.script", R"(["a\n  ","b"])",
            "run:\n- |-\n  a\n    \n- b\n\n");
        row("no swallowed comment", "run:\n  - a\n      # 1\n", "run.script", R"(["a\nb"])",
            "run:\n  - \"a\\nb\"\n      # 1\n");
        row("removal leaves no trace", "run: a\njob:\n  autostop:\n    enabled: no\n", "job.autostop.enabled",
            "null", "run: a\n");
        row("removal keeps a comment", "job:\n  budget: 5 # why\n", "job.budget", "null",
            "job:\n  budget: null # why\n");
        row("short step", "prepare: make # 1\n", "prepare.creates", "\"d\"",
            "prepare: # 1\n  script:\n    - make\n  creates: d\n");
        row("short step as a list", "prepare:\n  # 1\n  - a # 2\n", "prepare.creates", "\"d\"",
            "prepare:\n  script:\n    # 1\n    - a # 2\n  creates: d\n");
        row("short GPU", "resources:\n  accelerators: t4:2\n", "resources.accelerators.name", R"(["L4"])",
            "resources:\n  accelerators:\n    name: [L4]\n    n_accelerators: 2\n");
        row("count in the name", "resources:\n  accelerators:\n    name: T4:2 # 1\n    odd: 1\n",
            "resources.accelerators.n_accelerators", "4",
            "resources:\n  accelerators:\n    name: [T4] # 1\n    n_accelerators: 4\n    odd: 1\n");
        row("anchor", "job: {budget: &b 5, retries: *b}", "job.budget", "6",
            "job: {budget: &b 6, retries: *b}");
        row("below an alias", "x-a: &a {vcpus: 1}\nresources: *a\n", "resources.vcpus", "2",
            "x-a: &a {vcpus: 1}\nresources: {vcpus: 2}\n");
        row("merged", "x-a: &a {vcpus: 1}\nresources:\n  <<: *a\n", "resources.vcpus", "2",
            "x-a: &a {vcpus: 1}\nresources:\n  <<: *a\n  vcpus: 2\n");
        row("merged removal", "x-a: &a {vcpus: 1}\nresources:\n  <<: *a\n", "resources.vcpus", "null",
            "x-a: &a {vcpus: 1}\nresources:\n  <<: *a\n  vcpus: null\n");
        row("first key of an item", "io:\n  inputs:\n  - to: b\n    from: a\n", "io.inputs.0.to", "null",
            "io:\n  inputs:\n  - from: a\n");
        row("append a record", "io:\n  inputs: null\n", "io.inputs.0", R"({"to":"b","from":"a"})",
            "io:\n  inputs:\n    - from: a\n      to: b\n");
        row("buckets", "io:\n  inputs: {buckets: [{name: b, mode: ro}]}\n", "io.inputs.1", R"({"from":"a"})",
            "io:\n  inputs:\n    - from: s3://b\n      mode: ro\n    - from: a\n");
    }

    void touchesOnlyItsOwnLines()
    {
        QFETCH(QString, before);
        QFETCH(QString, path);
        QFETCH(QString, value);
        const auto after = setValue(before, path.split('.'), json(value));
        VERIFY_OK(after);
        QTEST(*after, "after");
    }

    void refusesWhatWouldLoseSomething()
    {
        QVERIFY(!setValue("run: [", {"job", "budget"}, 1));
        QVERIFY(!setValue("env: {A: &a 1, B: *a}", {"env", "A"}, QJsonValue()));
        QVERIFY(!renameEntry("env: {A: 1, B: 2}", {"env", "A"}, "B"));
        QCOMPARE(*renameEntry("env:\n  A: 1 # c\n", {"env", "A"}, "C"), "env:\n  C: 1 # c\n");
    }

    void formEditsRoundTrip_data()
    {
        QTest::addColumn<QString>("start");
        QTest::newRow("empty") << "";
        QTest::newRow("full") << QString(test::contentsOf(test::sourcePath("tests/spec/full.yml")));
        QTest::newRow("JSON") << QString(
            QJsonDocument(loadFile(test::sourcePath("tests/spec/full.yml"))->json).toJson());
        QTest::newRow("short forms")
            << "x-r: &r {vcpus: 2, clouds: aws}\nx-s: &s [a, b]\nproject: p\nparams: {n: 1, s: '2'}\nenv: [A=1]\n"
               "run: make # 1\nsetup:\n- *s\n- c\nprepare:\n- d # 2\ntest: *s\nresources:\n  <<: *r\n  accelerators: T4:2\n"
               "service: {resources: *r}\njob: {autostop: no, budget: }\nio: {inputs: data, outputs: [a, b]}\nsecrets: A, B\n";
    }

    /// After each of a long run of edits, the value reads back, no other has changed, and the comments
    /// remain.
    void formEditsRoundTrip()
    {
        QFETCH(QString, start);
        for (quint32 seed = 0; seed < quint32(std::max(8, qEnvironmentVariableIntValue("SORTIE_SEEDS")));
             ++seed) {
            Editor editor(seed);
            QString text = start;
            LoadedSpec before = loadText(text);
            for (int step = 0; step < 60; ++step) {
                const auto [path, value] = editor.next(*before.values);
                const QString dotted = path.join('.');
                const auto edited = setValue(text, path, value);
                const QByteArray story =
                    (dotted + " = " + QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact) + "\n" +
                     text + "\nbecame\n" + edited.valueOr("an error"))
                        .toUtf8();
                const LoadedSpec after = loadText(edited.valueOr("["));
                QVERIFY2(after.values, story);
                const Value *got = after.values->find(path);
                QVERIFY2(value.isNull() ? !got || !got->given : got && got->toJson() == value, story);

                auto others = std::pair(flatten(before), flatten(after));
                for (auto *flat : {&others.first, &others.second})
                    flat->removeIf([&](auto entry) { return (entry.key() + '.').startsWith(dotted + '.'); });
                QVERIFY2(others.first == others.second, story);
                const bool deletesAnEntry = value.isNull() || value.isArray();
                for (const QString &line : start.split('\n').filter("# ")) {
                    const QString comment = line.mid(line.indexOf("# "));
                    const bool ownsItsLine = line.trimmed() == comment;
                    if (text.contains(comment) && (ownsItsLine || !deletesAnEntry))
                        QVERIFY2(edited->contains(comment), story);
                }
                QCOMPARE(edited->contains("x-team: vision"), start.contains("x-team: vision"));
                text = *edited;
                before = after;
            }
        }
    }
};

QTEST_GUILESS_MAIN(TestSpecEdit)
#include "tst_specedit.moc"
