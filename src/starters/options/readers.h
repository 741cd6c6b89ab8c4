#pragma once

#include "starters/options/option.h"
#include "starters/python/trace.h"

/// Each reader finds the options of one library among a script's calls, in the order of the command line.
namespace sortie::starters {

QList<Option> readArgparse(const python::Trace &trace);
QList<Option> readClick(const python::Trace &trace);
QList<Option> readTyper(const python::Trace &trace);
QList<Option> readFire(const python::Trace &trace);
QList<Option> readAbsl(const python::Trace &trace);
QList<Option> readHuggingFace(const python::Trace &trace);
/// The paths that the configs name are added to `paths`, under their keys.
QList<Option> readHydra(const python::Trace &trace, const QString &project, const QString &script,
                        QMultiMap<QString, QString> &paths);

/// An option in the terms that the libraries share.
struct Declaration {
    QString name;
    QString flag; ///< Empty for a positional argument.
    /// What the library makes of the text: "int", "float", "str", "bool" or "Path". Anything else is a
    /// function of unknown effect.
    QString type = "str";
    const python::Value *fallback = nullptr; ///< The default; null for none.
    const python::Value *choices = nullptr;
    QString help;
    Option::Form form = Option::Form::Value;
    bool isRequired = false;
    /// Passing the default might not be the same as passing nothing.
    bool isDoubtful = false;
};

Option toOption(const Declaration &declared);
/// A truth value that `word` turns from its default.
Option toSwitch(const QString &name, const QString &word, bool fallback, const QString &help);
Option toCount(const Declaration &declared);
Option toSubcommand(const QString &word);

/// Takes the type, the choices and the form from a Python type such as `Optional[list[int]]`.
void applyAnnotation(const python::Value *annotation, Declaration &declared, Option::Form formOfLists);
/// The type of a constant; "str" for anything else.
QString typeOf(const python::Value *value);
/// The strings that name an option: "-e", "--amp/--no-amp" or a variable's name.
QStringList namesIn(const python::Value &call, qsizetype from = 0);
/// "batch_size" for "--batch-size".
QString variableOf(QString flag);
/// The first flag with two dashes, else the first.
QString longFlag(const QStringList &flags);
/// The position of the name that sounds most like training; -1 if there are several and none does.
qsizetype trainingCommand(const QStringList &names);
/// `help`, and then what the script does where the parameter is left empty.
QString withDefaultNoted(const QString &help, const QString &fallback);

} // namespace sortie::starters
