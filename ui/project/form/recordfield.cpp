#include "project/form/field.h"
#include "widgets/controls.h"

#include <QFormLayout>
#include <QLabel>

namespace sortie::ui {
namespace {

/// A label and a field for each of a record's keys.
class RecordField : public Field {
public:
    RecordField(const Place &place, std::size_t skipped) : Field(place), m_layout(setFormLayout(this))
    {
        for (std::size_t i = skipped; i < key().children.size(); ++i)
            addRow(key().children[i]);
    }

    [[nodiscard]] bool isWide() const override { return true; }

private:
    struct Row {
        Field *field;
        QLabel *label;
    };

    void addRow(const spec::Key &child)
    {
        Field *field = create(placeOf(child));
        const bool isGroup = child.type == spec::Key::Type::Record;
        QLabel *label = nullptr;
        if (!field->isWide()) {
            label = makeLabel(child.type == spec::Key::Type::Bool ? QString() : child.label);
            label->setMinimumWidth(fontMetrics().averageCharWidth() * 19);
            label->setBuddy(field->input());
            m_layout->addRow(label, field);
        } else {
            // The labels of a group's own fields say enough, as does a step's title of its commands.
            if (!isGroup && child.name != key().shortFor)
                m_layout->addRow(label = makeLabel(child.label, theme::Text::Strong));
            // An empty table has no placeholder to say what its default is.
            if (child.type == spec::Key::Type::List && !child.item().isScalar() && !child.wispOnly)
                m_layout->addRow(makeParagraph(child.help, theme::Text::Caption));
            m_layout->addRow(field);
        }
        if (label)
            label->setToolTip(plainToolTip(child.help));
        m_rows.append({field, label});
    }

    void showValue(const spec::Value &value) override
    {
        for (const auto &[field, label] : std::as_const(m_rows)) {
            const spec::Value &child = *value.find(QStringView(field->key().name));
            field->refresh(child);
            if (!field->key().wispOnly)
                continue;
            const bool shown = child.given || field->hasFocus();
            field->setVisible(shown);
            label->setVisible(shown);
        }
    }

    QFormLayout *m_layout;
    QList<Row> m_rows;
};

} // namespace

Field *createRecordField(const Field::Place &place, std::size_t skipped)
{
    return new RecordField(place, skipped);
}

} // namespace sortie::ui
