#pragma once

#include <QString>

namespace sortie::core {

/// A target, for a list to choose from.
struct Destination {
    QString target;
    QString title;
    QString icon = "machines";
};

} // namespace sortie::core
