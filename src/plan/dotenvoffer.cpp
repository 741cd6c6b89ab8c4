#include "plan/dotenvoffer.h"

#include "plan/summary.h"
#include "secrets/dotenv.h"
#include "spec/edit.h"
#include "support/text.h"

#include <QJsonArray>

namespace sortie::core {

/// On another machine these would hide its programs, or take GPUs that the job was not given.
static bool describesThisComputer(const QString &name)
{
    static const QStringList names{"PATH",        "HOME",         "USER",       "SHELL",
                                   "PWD",         "TMPDIR",       "DISPLAY",    "LD_LIBRARY_PATH",
                                   "VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONHOME", "CUDA_VISIBLE_DEVICES"};
    return names.contains(name);
}

QStringList DotenvOffer::variableNames() const
{
    QStringList names;
    for (const spec::Variable &variable : variables)
        names.append(variable.name);
    return names;
}

DotenvOffer dotenvOfferFor(const Plan &plan)
{
    if (!plan.workspace || std::ranges::count(plan.workspace->manifest, ".env", &protocol::Entry::path) > 0 ||
        std::ranges::count(plan.request.inputs, ".env", &protocol::InputRequest::to) > 0)
        return {};
    const Result<secrets::Dotenv> dotenv = secrets::readDotenv(plan.specPath);
    if (!dotenv)
        return {.warnings = {dotenv.error().message}};
    DotenvOffer offer;
    QStringList outdated;
    for (const secrets::DotenvEntry &entry : dotenv->entries) {
        if (entry.value.isEmpty() || describesThisComputer(entry.name) ||
            plan.spec.secrets.contains(entry.name))
            continue;
        const auto known = std::ranges::find(plan.spec.env, entry.name, &spec::Variable::name);
        if (known != plan.spec.env.end()) {
            if (known->value != entry.value && !known->value.contains(u"${{"))
                outdated.append(entry.name);
        } else if (entry.isSecret || entry.value.contains(u"${{")) { // `env` would take that for a parameter.
            offer.secrets.append(entry.name);
        } else {
            offer.variables.append({entry.name, entry.value});
        }
    }
    if (!outdated.isEmpty())
        offer.warnings.append(Tr::tr("The spec's env and .env differ in %1. The job gets the spec's values.")
                                  .arg(firstOf(outdated, 8)));
    QStringList lines;
    for (const int line : dotenv->badLines)
        lines.append(QString::number(line));
    if (!lines.isEmpty())
        offer.warnings.append(
            Tr::tr(
                "These lines of .env are not of the form NAME=VALUE, or have a quote that is not closed, and are "
                "skipped: %1.")
                .arg(firstOf(lines, 8)));
    return offer;
}

Result<QString> withOffer(const QString &specText, const DotenvOffer &offer)
{
    QString text = specText;
    const spec::LoadedSpec loaded = spec::loadText(text);
    if (!offer.secrets.isEmpty()) {
        QStringList names = loaded.spec.secrets + offer.secrets;
        names.removeDuplicates();
        SORTIE_LET(edited, spec::setValue(text, {"secrets"}, QJsonArray::fromStringList(names)));
        text = edited;
    }
    for (const spec::Variable &variable : offer.variables) {
        SORTIE_LET(edited, spec::setValue(text, {"env", variable.name}, variable.value));
        text = edited;
    }
    return text;
}

} // namespace sortie::core
