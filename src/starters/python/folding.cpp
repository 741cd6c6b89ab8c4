#include "starters/python/folding.h"

#include <QDir>
#include <QRegularExpression>

#include <cmath>

namespace sortie::starters::python {
namespace {

using enum Value::Kind;

constexpr qsizetype longestText = 10'000;

std::optional<Value> number(double value, bool isWhole)
{
    if (!std::isfinite(value) || (isWhole && std::abs(value) > 9e15))
        return std::nullopt;
    if (isWhole)
        return Value{Int, QString::number(qint64(value))};
    const bool isOrdinary = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e16);
    const QString text = QString::number(value, isOrdinary ? 'f' : 'e', QLocale::FloatingPointShortest);
    return Value{Float, text.contains('.') || text.contains('e') ? text : text + ".0"};
}

std::optional<Value> arithmetic(const QString &sign, const Value &left, const Value &right)
{
    const double a = left.text.toDouble();
    const double b = right.text.toDouble();
    const bool isWhole = left.is(Int) && right.is(Int);
    if (sign == u"+" || sign == u"-")
        return number(sign == u"+" ? a + b : a - b, isWhole);
    if (sign == u"*")
        return number(a * b, isWhole);
    if (sign == u"/")
        return number(a / b, false);
    if (sign == u"//" && isWhole)
        return number(std::floor(a / b), true);
    if (sign == u"**")
        return number(std::pow(a, b), isWhole && b >= 0);
    return std::nullopt;
}

QString joined(const QString &folder, const QString &name)
{
    if (name.startsWith('/') || folder.isEmpty())
        return name;
    return folder.endsWith('/') ? folder + name : folder + '/' + name;
}

std::optional<Value> joinAll(Value::Kind kind, QString path, const QList<Value *> &parts)
{
    for (const Value *part : parts) {
        if (!part->isText() || path.size() > longestText)
            return std::nullopt;
        path = joined(path, part->text);
    }
    return Value{kind, path};
}

QString absolute(const QString &path)
{
    return path.startsWith('~') ? path : QDir::cleanPath(joined(projectRoot, path));
}

std::optional<Value> foldPathMethod(const Value &call)
{
    const QString name = call.name();
    const QString &path = call.owner->text;
    if (name == u"resolve" || name == u"absolute" || name == u"expanduser")
        return Value{Path, absolute(path)};
    if (name == u"as_posix")
        return Value{String, path};
    return name == u"joinpath" ? joinAll(Path, path, call.items) : std::nullopt;
}

} // namespace

std::optional<Value> foldNumber(QString literal)
{
    literal.remove('_');
    bool ok = false;
    if (const qint64 whole = literal.toLongLong(&ok, literal.startsWith(u"0x") ? 16 : 10); ok)
        return Value{Int, QString::number(whole)};
    const double real = literal.toDouble(&ok);
    const bool isReal = literal.contains('.') || literal.contains('e', Qt::CaseInsensitive);
    return ok && isReal ? number(real, false) : std::nullopt;
}

QString withoutEscapes(const QString &text)
{
    static const QRegularExpression escape(
        R"(\\(x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[0-7]{1,3}|[\n\\'"abfnrtv]))");
    QString result;
    qsizetype done = 0;
    for (const auto &match : escape.globalMatch(text)) {
        result += text.mid(done, match.capturedStart() - done);
        done = match.capturedEnd();
        const QString code = match.captured(1);
        if (code[0].isDigit() || code.size() > 1) {
            const char32_t point =
                code[0].isDigit() ? code.toUInt(nullptr, 8) : code.mid(1).toUInt(nullptr, 16);
            result += QString::fromUcs4(&point, 1);
        } else if (const qsizetype letter = QStringView(u"abfnrtv").indexOf(code[0]); letter >= 0) {
            result += QStringView(u"\a\b\f\n\r\t\v")[letter];
        } else if (code != u"\n") {
            result += code;
        }
    }
    return result + text.mid(done);
}

std::optional<Value> foldOperator(const QString &sign, const Value &left, const Value &right)
{
    if ((sign == u"==" || sign == u"!=") && left.is(String) && right.is(String))
        return Value{Bool, (left.text == right.text) == (sign == u"==") ? "True" : "False"};
    if ((sign == u"is" || sign == u"is not") && right.is(None) && !left.is(Unknown) && !left.is(External) &&
        (!left.is(Call) || left.name().endsWith(u"Parser")))
        return Value{Bool, left.is(None) == (sign == u"is") ? "True" : "False"};
    if (left.isNumber() && right.isNumber())
        return arithmetic(sign, left, right);
    if (left.text.size() + right.text.size() + left.items.size() + right.items.size() > longestText)
        return std::nullopt;
    if (sign == u"+" && left.is(String) && right.is(String))
        return Value{String, left.text + right.text};
    if (sign == u"+" && left.is(List) && right.is(List))
        return Value{List, {}, left.items + right.items};
    if (sign == u"/" && left.isText() && right.isText())
        return Value{Path, joined(left.text, right.text)};
    if (sign == u"|" && (left.is(External) || left.is(Call)))
        return right.is(None) ? std::optional(left) : std::nullopt; // The annotation `int | None`.
    return std::nullopt;
}

std::optional<Value> foldAttribute(const Value &object, const QString &name)
{
    if (object.is(Path) && name == u"parent")
        return Value{Path, QFileInfo(QDir::cleanPath(object.text)).path()};
    return std::nullopt;
}

std::optional<Value> foldCall(const Value &call)
{
    const QString &name = call.text;
    if (call.hasUnknowns)
        return std::nullopt;
    if (call.owner && call.owner->is(Path))
        return foldPathMethod(call);
    if (name == u"pathlib.Path" || name == u"os.path.join")
        return joinAll(name == u"pathlib.Path" ? Path : String, {}, call.items);
    if (name == u"pathlib.Path.cwd" || name == u"os.getcwd")
        return Value{name == u"os.getcwd" ? String : Path, projectRoot};
    if (call.items.isEmpty())
        return std::nullopt;
    const Value &first = *call.items.first();
    if ((name == u"list" || name == u"tuple") && first.is(List))
        return first;
    if ((name == u"int" || name == u"float") && first.isNumber())
        return number(first.text.toDouble(), name == u"int");
    if (name == u"str" && (first.isText() || first.isNumber()))
        return Value{String, first.text};
    static const QStringList resolvers{"os.path.abspath", "os.path.realpath", "os.path.relpath",
                                       "os.path.normpath", "os.path.expanduser"};
    if (first.isText() && resolvers.contains(name))
        return Value{String, absolute(first.text)};
    if (first.isText() && name == u"os.path.dirname")
        return Value{String, first.text.section('/', 0, -2)};
    return std::nullopt;
}

std::optional<bool> truthOf(const Value &value)
{
    if (value.is(None) || value.is(Bool))
        return value.isTrue();
    if (value.isNumber())
        return value.text.toDouble() != 0;
    if (value.is(String))
        return !value.text.isEmpty();
    return std::nullopt;
}

} // namespace sortie::starters::python
