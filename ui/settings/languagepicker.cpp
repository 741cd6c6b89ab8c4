#include "settings/languagepicker.h"

#include "support/language.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QComboBox>
#include <QLabel>

namespace sortie::ui {

LanguagePicker::LanguagePicker(QWidget *parent) : QWidget(parent)
{
    auto *choice = new QComboBox;
    setNames(choice, "language", tr("Language"));
    choice->addItem(tr("Like the desktop"), QString());
    for (const Language &language : languages())
        choice->addItem(language.name, language.code);
    choice->setCurrentIndex(std::max(0, choice->findData(savedLanguage())));

    auto *title = new QLabel(tr("Language"));
    title->setBuddy(choice);
    QLabel *note = makeLabel({}, theme::Text::Caption);
    note->setObjectName("languageNote");
    connect(choice, &QComboBox::currentIndexChanged, this, [choice, note] {
        const QString code = choice->currentData().toString();
        saveLanguage(code);
        const QString next = preferredLanguage();
        note->setText(!code.isEmpty() && next != code ? tr("SORTIE_LANGUAGE is set, and comes first.")
                      : next != currentLanguage()     ? tr("It changes when Sortie next starts.")
                                                      : QString());
    });
    setHBox(this, {title, choice, {note, 1}}, theme::space::medium);
}

} // namespace sortie::ui
