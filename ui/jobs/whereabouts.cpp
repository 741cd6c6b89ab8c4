#include "jobs/whereabouts.h"

#include "support/text.h"

#include <QClipboard>
#include <QGuiApplication>

namespace sortie::ui {

static QStringList distinct(const std::vector<std::string> &names)
{
    QStringList list;
    std::ranges::transform(names, std::back_inserter(list), toQt);
    list.removeDuplicates();
    return list;
}

Whereabouts::Whereabouts(QWidget *parent) : Banner(parent)
{
    setObjectName("jobWhereabouts");
    setDismissible(false);
}

void Whereabouts::showJob(const store::Job &job)
{
    constexpr qsizetype mostNamed = 6;
    const QStringList folders = distinct(job.status.uploadFolders);
    const QStringList left = distinct(job.status.leftBehind);
    QStringList lines;
    if (!folders.isEmpty())
        lines.append(tr("The job's folder in its bucket: %1").arg(folders.join(", ")));
    if (!left.isEmpty()) {
        const QString named = left.mid(0, mostNamed).join(", ");
        lines.append(tr("Not among the outputs, and kept only on the machine: %1")
                         .arg(left.size() > mostNamed
                                  ? tr("%1 and %2 more").arg(named, QString::number(left.size() - mostNamed))
                                  : named));
    }
    if (lines.isEmpty())
        return hide();
    showMessage(Severity::Info, lines.join('\n'));
    if (!folders.isEmpty())
        setAction(tr("Copy Address"),
                  [folders] { QGuiApplication::clipboard()->setText(folders.join('\n')); });
}

} // namespace sortie::ui
