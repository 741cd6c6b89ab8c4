#include "project/form/field.h"
#include "spec/gpunames.h"
#include "support/text.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QJsonArray>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QWidgetAction>

namespace sortie::ui {
namespace {

struct Group {
    QString title;
    QStringList words;
};

QList<Group> gpusByMemory()
{
    QList<Group> groups = {{Tr::tr("Up to 16 GB")},
                           {Tr::tr("Up to 32 GB")},
                           {Tr::tr("Up to 48 GB")},
                           {Tr::tr("More than 48 GB")}};
    for (const QString &name : spec::gpuNames()) {
        const double vram = spec::gpuVramGb(name);
        groups[int(vram > 16) + int(vram > 32) + int(vram > 48)].words.append(name);
    }
    return groups;
}

/// A short list on one line, with a picker where the usual entries are known.
class WordsField : public Field {
public:
    explicit WordsField(const Place &place) : Field(place)
    {
        const spec::Key &item = key().item();
        const bool isConstraint = item.pattern.pattern().isEmpty();
        m_edit->setPlaceholderText(isConstraint ? Tr::tr("Any") : Tr::tr("Names, with commas between them"));
        m_edit->setMaxLength(int(1e6));
        if (item.type == spec::Key::Type::Gpu)
            setRow({m_edit,
                    makePicker(
                        QList<Group>{{Tr::tr("auto: a GPU where there is one, else the CPU. none: no GPU"),
                                      item.choices}} +
                        gpusByMemory())});
        else if (!item.choices.isEmpty())
            setRow({m_edit, makePicker({{key().label, item.choices}})});
        else
            setRow({m_edit});
        connect(m_edit, &QLineEdit::textChanged, this,
                [this] { write(words().isEmpty() ? QJsonValue() : QJsonArray::fromStringList(words())); });
    }

private:
    [[nodiscard]] QStringList words() const
    {
        QStringList result;
        for (const QString &part : m_edit->text().split(',')) {
            if (!part.trimmed().isEmpty())
                result.append(part.trimmed());
        }
        return result;
    }

    [[nodiscard]] static bool names(const QString &typed, const QString &word)
    {
        return typed.compare(word, Qt::CaseInsensitive) == 0 || spec::knownGpuName(typed) == word;
    }

    QPushButton *makePicker(const QList<Group> &groups)
    {
        QPushButton *button = makeButton(Tr::tr("Choose"), key().name + "Picker");
        button->setAccessibleName(Tr::tr("Choose %1").arg(key().label));
        auto *menu = new QMenu(button);
        button->setMenu(menu);
        connect(menu, &QMenu::aboutToShow, this, [this, menu, groups] {
            menu->clear();
            auto *action = new QWidgetAction(menu);
            action->setDefaultWidget(makeChoices(groups));
            menu->addAction(action);
        });
        return button;
    }

    QWidget *makeChoices(const QList<Group> &groups)
    {
        constexpr int columns = 4;
        auto *panel = new QWidget;
        auto *grid = new QGridLayout(panel);
        grid->setHorizontalSpacing(theme::space::large);
        grid->setVerticalSpacing(theme::space::tiny);
        for (const Group &group : groups) {
            const int top = grid->rowCount();
            grid->setRowMinimumHeight(top, theme::space::page);
            grid->addWidget(makeLabel(group.title, theme::Text::Caption), top, 0, 1, columns,
                            Qt::AlignBottom);
            for (int i = 0; i < group.words.size(); ++i)
                grid->addWidget(makeChoice(group.words[i]), top + 1 + i / columns, i % columns);
        }
        return panel;
    }

    QCheckBox *makeChoice(const QString &word)
    {
        auto *box = new QCheckBox(word);
        box->setObjectName("choose" + word);
        const auto isWord = [word](const QString &typed) { return names(typed, word); };
        const auto follow = [this, box, isWord] { box->setChecked(std::ranges::any_of(words(), isWord)); };
        follow();
        connect(m_edit, &QLineEdit::textChanged, box, follow);
        connect(box, &QCheckBox::clicked, this, [this, word, isWord](bool checked) {
            QStringList chosen = words();
            chosen.removeIf(isWord);
            // Neither "auto" nor "none" goes with another word.
            if (const spec::Key &item = key().item(); checked && item.type == spec::Key::Type::Gpu)
                chosen.removeIf([&](const QString &other) {
                    return item.choices.contains(other) || item.choices.contains(word);
                });
            m_edit->setText((checked ? chosen << word : chosen).join(", "));
        });
        return box;
    }

    void showValue(const spec::Value &value) override
    {
        const QSignalBlocker blocker(m_edit);
        if (words() != value.texts())
            m_edit->setText(value.texts().join(", "));
    }

    QLineEdit *m_edit = new QLineEdit;
};

} // namespace

Field *createWordsField(const Field::Place &place)
{
    return new WordsField(place);
}

} // namespace sortie::ui
