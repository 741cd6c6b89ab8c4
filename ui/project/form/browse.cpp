#include "project/form/browse.h"

#include "project/form/field.h"
#include "project/form/fieldhost.h"
#include "support/paths.h"
#include "support/text.h"
#include "widgets/controls.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace sortie::ui {
namespace {

struct PathKey {
    bool takesFolders = false;
    bool mayLeaveProject = false;
};

void choose(FieldHost *form, QLineEdit *edit, QFileDialog::FileMode mode, bool mayLeaveProject)
{
    const QDir project = form->projectFolder();
    auto *dialog = new QFileDialog(edit, edit->accessibleName(), project.path());
    dialog->setObjectName("browseDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QFileDialog::fileSelected, edit, [=](const QString &chosen) {
        const QString relative = project.relativeFilePath(chosen);
        const bool isOutside = relative == u".." || relative.startsWith(u"../");
        if (isOutside && !mayLeaveProject)
            emit form->failed(
                makeError(ErrorCode::BadInput,
                          Tr::tr("%1 is outside the project. Choose something in %2.")
                              .arg(paths::abbreviated(chosen), paths::abbreviated(project.path()))));
        else
            edit->setText(isOutside ? paths::abbreviated(chosen) : relative);
    });
    dialog->open();
}

} // namespace

QToolButton *makeBrowseButton(const Field &field, FieldHost *form, QLineEdit *edit)
{
    static const QHash<QString, PathKey> pathKeys{{"environment.conda", {}},
                                                  {"environment.pip", {}},
                                                  {"prepare.creates", {.takesFolders = true}},
                                                  {"io.inputs.from", {true, true}},
                                                  {"io.outputs.from", {.takesFolders = true}}};
    spec::Path path = field.path();
    path.removeAll(QString()); // An entry of a list has no number until it is first shown.
    const auto key = pathKeys.constFind(path.join('.'));
    if (key == pathKeys.cend())
        return nullptr;
    QToolButton *button = makeIconButton("folder", Tr::tr("Browse…"), "browse");
    const auto chooser = [=, mayLeave = key->mayLeaveProject](QFileDialog::FileMode mode) {
        return [=] { choose(form, edit, mode, mayLeave); };
    };
    if (!key->takesFolders) {
        QObject::connect(button, &QToolButton::clicked, edit, chooser(QFileDialog::ExistingFile));
        return button;
    }
    auto *menu = new QMenu(button);
    menu->addAction(Tr::tr("Choose a Folder…"), edit, chooser(QFileDialog::Directory));
    menu->addAction(Tr::tr("Choose a File…"), edit, chooser(QFileDialog::ExistingFile));
    popUpOnClick(button, menu);
    return button;
}

} // namespace sortie::ui
