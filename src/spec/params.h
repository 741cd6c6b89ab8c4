#pragma once

#include "base/result.h"
#include "spec/jobspec.h"

namespace sortie::spec {

/// Checks `text` against the parameter's type, range and choices, and returns it as a script sees it.
Result<QString> checkParam(const Param &param, const QString &text);

/// A checked value for every parameter: the given one, else its default.
Result<ParamValues> resolveParams(const QList<Param> &params, const ParamValues &given);
/// The same from "NAME=VALUE" texts.
Result<ParamValues> resolveParams(const QList<Param> &params, const QStringList &assignments);

/// The variable in which a job finds the parameter: SORTIE_PARAM_<name>, with "_" for each "-".
QString paramVariable(const QString &name);

/// Puts the values in place of each `${{ params.x }}`, for text that no shell reads: env values and paths.
QString substituteParams(const QString &text, const ParamValues &values);

/// One `${{ ... }}` in a text.
struct Mention {
    qsizetype begin = 0;
    qsizetype length = 0;
    QString param; ///< Empty where it is not of the form params.NAME.
};
QList<Mention> findMentions(const QString &text);

} // namespace sortie::spec
