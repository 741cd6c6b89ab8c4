#pragma once

#include "spec/value.h"

namespace sortie::spec {

struct Suggestion {
    QString label;
    QString insert;
    QString help;
};

struct Completion {
    qsizetype begin = 0; ///< A suggestion replaces the text from here to the cursor.
    QList<Suggestion> suggestions;
};

/// What could be typed at `cursor`. It goes by indentation, since half-typed text is rarely valid YAML.
Completion complete(const QString &text, qsizetype cursor, const QStringList &paramNames);

/// The description of the key whose name is at `position`, or null.
const Key *keyAt(const QString &text, qsizetype position);

} // namespace sortie::spec
