#pragma once

#include "base/message.h"

#include <QString>

namespace sortie::spec {

/// Something wrong at one place in a spec.
struct Problem {
    enum class Severity { Error, Warning };

    Severity severity = Severity::Error;
    int line = 1;    ///< From 1.
    int column = 1;  ///< From 1.
    Message message; ///< The cause, then the remedy.
    int length = 0;  ///< Of the text to mark.
    QString fix;     ///< What the marked text was probably meant to be; empty without a good guess.

    bool operator==(const Problem &) const = default;
    [[nodiscard]] bool isError() const { return severity == Severity::Error; }
};

} // namespace sortie::spec
