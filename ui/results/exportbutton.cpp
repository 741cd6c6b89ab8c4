#include "results/exportbutton.h"

#include "results/exportjob.h"
#include "theme/icons.h"

#include <QFileDialog>
#include <QMenu>

namespace sortie::ui {

ExportButton::ExportButton() : QPushButton(theme::icon("download"), tr("Export"))
{
    setObjectName("exportResults");
    setMenu(new QMenu(this));
    menu()->addAction(tr("Annotated Images…"), this, [this] {
        if (const QString folder = askForFolder("annotated"); !folder.isEmpty())
            emit chosen({.imagesFolder = folder});
    });
    menu()->addAction(tr("COCO JSON…"), this, [this] {
        const QString file = QFileDialog::getSaveFileName(this, tr("Export as COCO JSON"), "predictions.json",
                                                          tr("JSON (*.json)"));
        if (!file.isEmpty())
            emit chosen({.cocoFile = file});
    });
    menu()->addAction(tr("YOLO Text…"), this, [this] {
        if (const QString folder = askForFolder("predicted-labels"); !folder.isEmpty())
            emit chosen({.yoloFolder = folder});
    });
}

QString ExportButton::askForFolder(const QString &name)
{
    const QString parent =
        QFileDialog::getExistingDirectory(this, tr("Where should the folder \"%1\" go?").arg(name));
    return parent.isEmpty() ? QString() : unusedPath(parent, name);
}

} // namespace sortie::ui
