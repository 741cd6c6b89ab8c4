#include "project/form/field.h"

#include "project/form/fieldhost.h"
#include "theme/flatstyle.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QBoxLayout>
#include <QScopedValueRollback>

namespace sortie::ui {

static void markProblems(QWidget *input, const QList<spec::Problem> &problems)
{
    input->setAccessibleDescription(problems.value(0).message);
    input->setProperty(theme::FlatStyle::wrongProperty,
                       std::ranges::any_of(problems, &spec::Problem::isError));
    input->update();
}

Field::Field(const Place &place) : m_place(place), m_name(place.key->name) {}

Field *Field::create(const Place &place)
{
    using enum spec::Key::Type;
    const spec::Key &key = *place.key;
    if (key.isScalar())
        return createScalarField(place);
    if (key.type == Opaque)
        return createOpaqueField(place);
    if (key.type == Record)
        return createRecordField(place);
    if (key.type == Table || !key.item().isScalar())
        return createEntriesField(place);
    return key.item().type == Word || key.item().type == Gpu ? createWordsField(place)
                                                             : createLinesField(place);
}

void Field::refresh(const spec::Value &value)
{
    m_name = value.name;
    if (m_input) {
        m_input->setObjectName(path().join('.'));
        markProblems(m_input, form()->problemsIn(value));
    }
    if (!m_writing)
        showValue(value);
}

spec::Path Field::path() const
{
    return (m_place.owner ? m_place.owner->path() : spec::Path()) << m_name;
}

void Field::write(const QJsonValue &value)
{
    {
        const QScopedValueRollback writing(m_writing, true);
        if (form()->setValue(path(), value, this))
            return;
    }
    form()->refresh();
}

QBoxLayout *Field::setRow(const QList<QWidget *> &widgets)
{
    m_input = widgets.first();
    QBoxLayout *row = setHBox(this, {}, theme::space::tiny);
    for (QWidget *widget : widgets)
        row->addWidget(widget, widget == m_input ? 1 : 0);
    m_input->setAccessibleName(key().label);
    if (!key().help.isEmpty())
        m_input->setToolTip(plainToolTip(key().help));
    form()->adopt(m_input);
    return row;
}

} // namespace sortie::ui
