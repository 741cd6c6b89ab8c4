#pragma once

#include "testsupport.h"

#include <QWidget>

namespace sortie::test {

/// The child with this object name. A test that names a missing one cannot go on.
template <typename T = QWidget>
T *child(const QObject *parent, const QString &name)
{
    T *found = parent->findChild<T *>(name);
    if (!found)
        qFatal("There is no widget named %s", qPrintable(name));
    return found;
}

/// Clicks the visible child of that name with the mouse.
void click(QWidget *parent, const QString &name);

/// Drags files onto the widget and lets go.
void dropFiles(QWidget *target, const QStringList &paths);

/// Where SORTIE_SCREENSHOTS names a folder, saves NAME-light.png and NAME-dark.png there.
void screenshot(QWidget *widget, const QString &name);

} // namespace sortie::test
