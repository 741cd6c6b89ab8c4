#pragma once

#include "base/result.h"

#include <QStringList>

namespace sortie::starters {

struct Template {
    QString name; ///< For `sortie init --template`.
    QString title;
    QString description;
    QStringList folders; ///< Below resources/templates.
};

/// "blank" is first.
QList<Template> templates();

/// The files that createProject() would write, the spec last; or why it would refuse.
Result<QStringList> planProject(const QString &folder, const QString &templateName);

/// Makes the folder if need be, and returns the files that it wrote. It never overwrites: where the folder
/// has a spec, or a different file under a name that the template needs, it writes nothing.
Result<QStringList> createProject(const QString &folder, const QString &templateName);

/// Saves `text` as the folder's sortie.yml, unless it has a spec already.
Result<void> createSpec(const QString &folder, const QString &text);

} // namespace sortie::starters
