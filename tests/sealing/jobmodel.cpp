#include "jobmodel.h"

namespace sortie::test {

// It reads a file of the project, a parameter and an input. It moves one file of that input and changes
// another.
const QByteArray JobModel::prepareScript = R"(mkdir made
read -r seed < seed
read -r first < set/train/0
echo "$seed $SORTIE_PARAM_n $first" > made/rows
mv set/train/0 made/first
echo "converted $seed" > set/train/1
)";

JobModel::JobModel(const Files &project, const Files &data, const QString &value)
{
    Files prepared = data;
    prepared["made/first"] = prepared.take("set/train/0");
    prepared["made/rows"] = project["seed"] + ' ' + value + ' ' + prepared["made/first"];
    prepared["set/train/1"] = "converted " + project["seed"];
    for (const auto &[path, text] : project.asKeyValueRange())
        m_files[path] = {text, path, false};
    for (const auto &[path, text] : prepared.asKeyValueRange())
        m_files[path] = {text, path, true};
}

QString JobModel::act(QRandomGenerator &random, const QString &text)
{
    const auto pick = [&random](const QStringList &choices) {
        return choices[random.bounded(int(choices.size()))];
    };
    QStringList changeable = m_files.keys();
    changeable.removeAll("twin");
    const QStringList folders{"set", "set/train", "set/val", "made", "src", "runs"};
    const QString folder = pick(folders);
    const QString place = folder + '/' + pick({"0", "1", "2", "new", "last.pt"});
    const QString path = changeable.isEmpty() ? QString() : pick(changeable);
    const auto takeBelow = [this](const QString &top) {
        QMap<QString, File> taken;
        for (const QString &below : m_files.keys().filter(QRegularExpression('^' + top + '/')))
            taken[below.mid(top.size())] = m_files.take(below);
        return taken;
    };
    switch (path.isEmpty() ? 0 : random.bounded(8)) {
    case 0:
        m_files[place] = {text};
        return QString("mkdir -p %1; echo %2 > %3").arg(folder, text, place);
    case 1:
        m_files[path] = {text};
        return QString("echo %1 > %2").arg(text, path);
    case 2:
        m_files[path] = {text};
        return QString("sed -i 's/.*/%1/' %2").arg(text, path);
    case 3: // The twin has the size and the time of every uploaded file.
        m_files[path] = {m_files["twin"].text};
        return "cp -p twin " + path;
    case 4:
        if (place == path)
            return ":";
        m_files[place] = m_files.take(path);
        m_files[place].wasMoved = true;
        return QString("mkdir -p %1; mv %2 %3").arg(folder, path, place);
    case 5:
        m_files.remove(path);
        return "rm " + path;
    case 6:
        takeBelow(folder);
        return "rm -rf " + folder;
    default:
        const QMap<QString, File> moved = takeBelow(folder);
        for (const auto &[below, file] : moved.asKeyValueRange())
            m_files["moved-" + text + below] = file;
        return moved.isEmpty() ? ":" : QString("mv %1 moved-%2").arg(folder, text);
    }
}

QStringList JobModel::listing() const
{
    QStringList lines;
    for (const auto &[path, file] : m_files.asKeyValueRange())
        lines.append(path + ':' + file.text);
    lines.sort();
    return lines;
}

Files JobModel::outputs() const
{
    Files outputs;
    for (const auto &[path, file] : m_files.asKeyValueRange()) {
        const bool isRenamed =
            file.wasMoved && file.givenAt != path && (!file.isData || path.endsWith(".pt"));
        if (file.givenAt.isEmpty() || isRenamed)
            outputs[path] = file.text;
    }
    return outputs;
}

} // namespace sortie::test
