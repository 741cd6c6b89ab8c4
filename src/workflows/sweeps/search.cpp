#include "workflows/sweeps/search.h"

#include "spec/params.h"
#include "support/text.h"

#include <QRegularExpression>

#include <cmath>
#include <random>
#include <set>

namespace sortie::core {

using spec::Param;
using spec::ParamValues;

namespace {

struct Range {
    double low = 0;
    double high = 0;
    bool isLog = false;
};

/// The values of one parameter: a list, or else a range to draw from.
struct Axis {
    Param param;
    QStringList values;
    Range range;
};

Error refusal(const Message &message)
{
    return makeError(ErrorCode::BadInput, message);
}

Error tooMany()
{
    return makeError(
        ErrorCode::TooLarge,
        Tr::tr("A sweep has at most %1 trials. Try fewer values, or a random search.").arg(mostTrials));
}

/// Short enough to read in a table, and long enough to tell apart the values of a range like 0.999..0.9999.
QString rounded(double value, const Range &range)
{
    const double size = std::max(std::abs(range.low), std::abs(range.high));
    const int digits =
        std::clamp(4 + int(std::ceil(std::log10(size / (range.high - range.low)) - 0.1)), 4, 17);
    const double near = QString::number(value, 'g', digits).toDouble();
    const bool isZero = !range.isLog && std::abs(near) < size * 1e-12;
    return QString::number(std::clamp(isZero ? 0 : near, range.low, range.high), 'g',
                           QLocale::FloatingPointShortest);
}

double along(const Range &range, double fraction)
{
    return range.isLog ? std::exp(std::lerp(std::log(range.low), std::log(range.high), fraction))
                       : std::lerp(range.low, range.high, fraction);
}

QString whole(double value)
{
    return QString::number(std::llround(value));
}

QStringList evenlySpaced(const Axis &axis, int count)
{
    QStringList values;
    for (int index = 0; index < count; ++index) {
        const double value = along(axis.range, double(index) / (count - 1));
        values.append(axis.param.type == Param::Type::Int ? whole(value) : rounded(value, axis.range));
    }
    return values;
}

/// `fraction` is at least 0 and less than 1.
QString draw(const Axis &axis, double fraction)
{
    if (!axis.values.isEmpty())
        return axis.values.at(qsizetype(fraction * double(axis.values.size())));
    if (axis.param.type != Param::Type::Int)
        return rounded(along(axis.range, fraction), axis.range);
    const Range &range = axis.range;
    return whole(std::clamp(std::floor(along({range.low, range.high + 1, range.isLog}, fraction)), range.low,
                            range.high));
}

Result<Range> parseBounds(const Param &param, const QString &low, const QString &high, bool isLog)
{
    Param unlisted = param;
    unlisted.choices.clear();
    SORTIE_LET(first, spec::checkParam(unlisted, low));
    SORTIE_LET(last, spec::checkParam(unlisted, high));
    const Range range{first.toDouble(), last.toDouble(), isLog};
    if (range.low >= range.high)
        return refusal(Tr::tr("The range of %1 must rise, as in 1..5.").arg(param.name));
    if (isLog && range.low <= 0)
        return refusal(Tr::tr("The log range of %1 must start above 0.").arg(param.name));
    if (std::max(-range.low, range.high) > (param.type == Param::Type::Int ? 1e15 : 1e300))
        return refusal(Tr::tr("The range of %1 is too wide. List its values.").arg(param.name));
    return range;
}

Result<Axis> parseRange(const Param &param, const QString &text, bool isRandom)
{
    static const QRegularExpression form(
        R"(^([^:,]+?)\.\.([^:,.][^:,]*)(:\s*log\s*)?(?::\s*(\d{1,9})\s*)?$)");
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return refusal(
            Tr::tr("Write the range of %1 as LOW..HIGH, then :log or :COUNT or both, as in 0.001..0.1:log:3.")
                .arg(param.name));
    SORTIE_LET(range, parseBounds(param, match.captured(1), match.captured(2), match.hasCaptured(3)));
    Axis axis{param, {}, range};
    if (!match.hasCaptured(4) && isRandom && param.choices.isEmpty())
        return axis;
    const bool isEveryNumber = param.type == Param::Type::Int && !range.isLog;
    if (!match.hasCaptured(4) && !isEveryNumber)
        return refusal(
            Tr::tr("Say how many values of %1 to try, as in %2:4.").arg(param.name, text.trimmed()));
    const double count = match.hasCaptured(4) ? match.captured(4).toInt() : range.high - range.low + 1;
    if (count < 2)
        return refusal(Tr::tr("A range has 2 values or more, and that of %1 has fewer.").arg(param.name));
    if (count > mostTrials)
        return tooMany();
    axis.values = evenlySpaced(axis, int(count));
    return axis;
}

QStringList splitList(const QString &text)
{
    static const QRegularExpression comma(R"((?<!\\),)");
    QStringList values = text.split(comma);
    const bool isList = values.size() > 1;
    for (QString &value : values)
        value = (isList ? value.trimmed() : value).replace("\\,", ",");
    return values;
}

Result<Axis> parseAxis(const Param &param, const QString &text, bool isRandom)
{
    const bool isNumeric = param.type == Param::Type::Int || param.type == Param::Type::Float;
    SORTIE_LET(axis, isNumeric && text.contains("..") ? parseRange(param, text, isRandom)
                                                      : Axis{param, splitList(text)});
    QStringList distinct;
    std::set<QString> seen;
    for (const QString &written : std::as_const(axis.values)) {
        SORTIE_LET(value, spec::checkParam(param, written));
        if (seen.insert(param.type == Param::Type::Float ? QString::number(value.toDouble(), 'g', 17) : value)
                .second)
            distinct.append(value);
    }
    axis.values = distinct;
    return axis;
}

/// The first parameter changes slowest, as in nested loops.
Result<QList<ParamValues>> everyCombination(const QList<Axis> &axes, const ParamValues &base)
{
    QList<ParamValues> trials{base};
    for (const Axis &axis : axes) {
        if (trials.size() * axis.values.size() > mostTrials)
            return tooMany();
        for (ParamValues trial : std::exchange(trials, {})) {
            for (const QString &value : axis.values) {
                trial.insert(axis.param.name, value);
                trials.append(trial);
            }
        }
    }
    return trials;
}

/// There are fewer than asked for where the values allow no more.
Result<QList<ParamValues>> randomCombinations(const QList<Axis> &axes, ParamValues trial,
                                              const Search &search)
{
    if (search.randomTrials > mostTrials)
        return tooMany();
    // The standard fixes this engine's output, but not that of its distributions.
    std::mt19937_64 engine(search.seed);
    QList<ParamValues> trials;
    std::set<QStringList> seen;
    for (int draws = 0; trials.size() < search.randomTrials && draws < 200 + 30 * search.randomTrials;
         ++draws) {
        for (const Axis &axis : axes)
            trial.insert(axis.param.name, draw(axis, std::ldexp(double(engine() >> 11), -53)));
        if (seen.insert(trial.values()).second)
            trials.append(trial);
    }
    return trials;
}

} // namespace

Result<qint64> countValues(const Param &param, const QString &text, bool isRandom)
{
    SORTIE_LET(axis, parseAxis(param, text, isRandom));
    return axis.values.size();
}

QString escapeValue(QString value)
{
    return value.replace(',', "\\,");
}

Result<QList<ParamValues>> expandSearch(const QList<Param> &params, const Search &search)
{
    QList<Axis> axes;
    ParamValues given = search.values; // Unknown names stay in it, to be refused.
    for (const Param &param : params) {
        if (!search.values.contains(param.name))
            continue;
        SORTIE_LET(axis, parseAxis(param, search.values[param.name], search.randomTrials > 0));
        given[param.name] = draw(axis, 0);
        if (axis.values.size() != 1)
            axes.append(axis);
    }
    SORTIE_LET(base, spec::resolveParams(params, given));
    if (axes.isEmpty())
        return refusal(
            params.isEmpty()
                ? Tr::tr("A sweep varies parameters, and this spec has none. Add some under params.")
                : Tr::tr("Give a parameter several values: a list such as 1,2,4 or a range such as 1..5."));
    return search.randomTrials > 0 ? randomCombinations(axes, base, search) : everyCombination(axes, base);
}

} // namespace sortie::core
