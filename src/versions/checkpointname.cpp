#include "versions/checkpointname.h"

#include "metrics/merit.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::versions {

namespace {

using Mark = CheckpointName::Mark;

QRegularExpression anyCase(const char *pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

Mark markOf(const QString &name)
{
    static const QRegularExpression last("^(model|ckpt|checkpoint)?(last|latest)(model|ckpt|checkpoint)?$");
    const QStringList words = wordsIn(name);
    const auto has = [&](const char *mark) {
        return std::ranges::any_of(
            words, [&](const QString &word) { return word.startsWith(mark) || word.endsWith(mark); });
    };
    return has("best")                ? Mark::Best
           : has("final")             ? Mark::Final
           : words.indexOf(last) >= 0 ? Mark::Last
                                      : Mark::None;
}

/// Takes the first match out of the text, and returns its number.
std::optional<double> takeNumber(QString &text, const QRegularExpression &pattern)
{
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const double number = match.captured(1).toDouble();
    text.replace(match.capturedStart(), match.capturedLength(), "-");
    return number;
}

/// The metric's name at the end of the text: "val_loss" for "resnet_val_loss".
QString metricAtEndOf(const QString &text)
{
    static const QRegularExpression split =
        anyCase(R"((?<![a-z])(val|valid|validation|eval|dev|test|train)[_/.-]?[a-z][\w/@]*$)");
    static const QRegularExpression lastWord = anyCase(R"([a-z][a-z0-9@]*$)");
    const QRegularExpressionMatch match = split.match(text);
    const QString name = match.hasMatch() ? match.captured() : lastWord.match(text).captured();
    return match.hasMatch() || metrics::isLossOrScore(name.toStdString()) ? name : QString();
}

void takeScores(QString &text, CheckpointName &name)
{
    static const QRegularExpression score(R"([=_ -]?((?<==)-)?(\d+\.\d+))");
    QString rest;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : score.globalMatch(text)) {
        const QString before = text.mid(done, match.capturedStart() - done);
        name.scores.insert(metricAtEndOf(before), match.captured(1) + match.captured(2));
        rest += before + '-';
        done = match.capturedEnd();
    }
    text = rest + text.mid(done);
}

void readCounters(QString &text, CheckpointName &name)
{
    static const QRegularExpression epoch =
        anyCase(R"((?:epoch|(?<![a-z])ep?)[=_ -]?(?:epoch=)?(\d+)(?!\d|\.\d))");
    static const QRegularExpression step = anyCase(R"((?:steps?|iter|iteration)[=_ -]?(\d+)(?!\d|\.\d))");
    name.epoch = takeNumber(text, epoch);
    name.step = takeNumber(text, step);
}

} // namespace

QStringList wordsIn(const QString &name)
{
    QStringList words;
    for (const std::string &word : metrics::wordsOf(name.toStdString()))
        words.append(toQt(word));
    return words;
}

bool isKerasFile(const QString &path)
{
    return path.endsWith(".keras") || path.endsWith(".h5") || path.endsWith(".hdf5");
}

CheckpointName CheckpointName::of(const QString &path)
{
    static const QRegularExpression suffix(R"((\.weights|\.pth?|\.ckpt)?\.[A-Za-z]\w*$)");
    static const QRegularExpression part = anyCase(R"(-\d+-of-\d+|(rank|fold|seed)[=_-]?\d+|-v\d+$)");
    static const QRegularExpression bare =
        anyCase(R"((?:^|[_.-]|model|checkpoint|ckpt|weights)(\d+)(?![\da-z]))");
    static const QRegularExpression numberedFolder = anyCase(R"(^(?:checkpoint|ckpt)[_-]?(\d+)$)");
    static const QRegularExpression savedFolder = anyCase(R"(^(epoch|(global_)?step|iter)[=_-]?\d+)");
    QStringList folders = path.split('/');
    QString stem = folders.takeLast().remove(suffix);
    // Lightning makes a folder of a name such as "epoch=3-val/loss=0.10.ckpt".
    if (stem.contains('=') && !folders.isEmpty() && folders.last().contains('=') &&
        !folders.last().back().isDigit())
        stem.prepend(folders.takeLast() + '/');

    CheckpointName name{.mark = markOf(stem), .words = wordsIn(stem)};
    stem.remove(part);
    readCounters(stem, name);
    takeScores(stem, name);
    name.number = takeNumber(stem, bare);
    if (name.mark != Mark::None || name.epoch || name.step)
        return name;
    for (auto folder = folders.crbegin(); folder != folders.crend(); ++folder) {
        QString text = *folder;
        if (const auto number = takeNumber(text, numberedFolder)) {
            name.number = number;
            return name;
        }
        if (text.contains(savedFolder)) {
            readCounters(text, name);
            takeScores(text, name);
            return name;
        }
    }
    if (!name.number && !folders.isEmpty())
        name.mark = markOf(folders.last());
    return name;
}

} // namespace sortie::versions
