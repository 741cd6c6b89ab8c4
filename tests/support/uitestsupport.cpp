#include "uitestsupport.h"

#include "theme/apply.h"
#include "theme/theme.h"

#include <QDir>
#include <QDropEvent>
#include <QMimeData>
#include <QTest>
#include <QUrl>

namespace sortie::test {

void click(QWidget *parent, const QString &name)
{
    for (QWidget *widget : parent->findChildren<QWidget *>(name)) {
        if (widget->isVisible())
            return QTest::mouseClick(widget, Qt::LeftButton);
    }
    QFAIL(qPrintable("There is no visible widget named " + name));
}

void dropFiles(QWidget *target, const QStringList &paths)
{
    QList<QUrl> urls;
    for (const QString &path : paths)
        urls.append(QUrl::fromLocalFile(path));
    QMimeData data;
    data.setUrls(urls);
    const QPoint centre = target->rect().center();
    QDragEnterEvent enter(centre, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QCoreApplication::sendEvent(target, &enter);
    QDropEvent drop(centre, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QCoreApplication::sendEvent(target, &drop);
}

void screenshot(QWidget *widget, const QString &name)
{
    const QString folder = qEnvironmentVariable("SORTIE_SCREENSHOTS");
    if (folder.isEmpty())
        return;
    QDir().mkpath(folder);
    for (const theme::Mode mode : {theme::Mode::Dark, theme::Mode::Light}) {
        theme::apply(mode);
        QTest::qWait(150);
        widget->grab().save(folder + '/' + name + (theme::isDark() ? "-dark.png" : "-light.png"));
    }
}

} // namespace sortie::test
