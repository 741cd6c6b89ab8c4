#include "project/paramsform.h"

#include "spec/params.h"
#include "spec/scalars.h"
#include "support/localised.h"
#include "support/text.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include <cmath>

namespace sortie::ui {
namespace {

using spec::Param;

Result<QString> checked(const Param &param, const QString &text)
{
    if (text.isEmpty() && !param.defaultValue)
        return makeError(ErrorCode::BadInput, Tr::tr("Give %1 a value.").arg(param.name));
    return spec::checkParam(param, text);
}

/// A spin box holds an int, and cannot be left empty.
bool suitsSpinBox(const Param &param, const QString &text)
{
    constexpr double widest = 1e9;
    return param.type == Param::Type::Int && param.defaultValue != QString() && checked(param, text) &&
           std::abs(text.toDouble()) < widest / 10 && std::abs(param.min.value_or(0)) < widest &&
           std::abs(param.max.value_or(0)) < widest;
}

} // namespace

ParamsForm::ParamsForm(QWidget *parent) : QWidget(parent), m_layout(setFormLayout(this))
{
    setObjectName("paramsForm");
    connect(this, &ParamsForm::changed, this, &ParamsForm::showFaults);
}

void ParamsForm::setParams(const QList<Param> &params, const spec::ParamValues &initial,
                           const Options &options)
{
    m_rows.clear();
    while (m_layout->rowCount() > 0)
        m_layout->removeRow(0);
    for (const Param &param : params) {
        Row row{param, {}, makeParagraph({}, theme::Text::Caption)};
        const QString text = initial.value(param.name, param.defaultValue.value_or(QString()));
        const QList<Option> offered = options.value(param.name);
        QWidget *input = offered.isEmpty() ? makeInput(row, text) : makePicker(row, text, offered);
        setNames(input, "param." + param.name, param.name);
        input->setAccessibleDescription(param.help);
        input->setFixedWidth(fontMetrics().averageCharWidth() * 26);
        row.note->setObjectName("note." + param.name);
        // Unless the input is aligned, the row is no taller than it, and cuts a long note.
        QLayout *line = makeHBox({{input, 0, Qt::AlignTop}, {row.note, 1}}, theme::space::medium);
        m_layout->addRow(makeLabel(param.name), line);
        m_rows.append(row);
    }
    showFaults();
}

QWidget *ParamsForm::makePicker(Row &row, const QString &text, const QList<Option> &options)
{
    auto *box = new QComboBox;
    box->setPlaceholderText(tr("Choose…"));
    for (const Option &option : options)
        box->addItem(option.title, option.value);
    if (!text.isEmpty() && box->findData(text) < 0)
        box->addItem(text, text);
    box->setCurrentIndex(box->findData(text));
    connect(box, &QComboBox::currentIndexChanged, this, &ParamsForm::changed);
    row.text = [box] { return box->currentData().toString(); };
    return box;
}

QWidget *ParamsForm::makeInput(Row &row, const QString &text)
{
    const Param &param = row.param;
    if (!param.choices.isEmpty()) {
        auto *box = new QComboBox;
        const bool isOptional = param.defaultValue == QString() && !param.choices.contains(QString());
        if (isOptional)
            box->addItem(tr("Not set"), QString());
        for (const QString &choice : param.choices)
            box->addItem(choice, choice);
        const auto isChosen = [&](const QString &choice) {
            return bool(spec::checkParam({.type = param.type, .choices = {choice}}, text));
        };
        const auto chosen = std::ranges::find_if(param.choices, isChosen);
        box->setCurrentIndex(chosen != param.choices.end() ? box->findData(*chosen) : isOptional ? 0 : -1);
        connect(box, &QComboBox::currentIndexChanged, this, &ParamsForm::changed);
        row.text = [box] { return box->currentData().toString(); };
        return box;
    }
    if (param.type == Param::Type::Bool) {
        auto *box = new QCheckBox;
        box->setChecked(spec::parseBool(text).value_or(false));
        connect(box, &QCheckBox::toggled, this, &ParamsForm::changed);
        row.text = [box] { return spec::scalarText(box->isChecked()); };
        return box;
    }
    if (suitsSpinBox(param, text)) {
        auto *box = new QSpinBox;
        box->setRange(int(std::ceil(param.min.value_or(INT_MIN))),
                      int(std::floor(param.max.value_or(INT_MAX))));
        box->setValue(checked(param, text)->toInt());
        connect(box, &QSpinBox::valueChanged, this, &ParamsForm::changed);
        row.text = [box] { return QString::number(box->value()); };
        return box;
    }
    auto *edit = new QLineEdit(text);
    edit->setCursorPosition(0);
    if (param.defaultValue == QString())
        edit->setPlaceholderText(tr("Not set"));
    connect(edit, &QLineEdit::textChanged, this, &ParamsForm::changed);
    row.text = [edit] { return edit->text(); };
    return edit;
}

Result<spec::ParamValues> ParamsForm::values() const
{
    spec::ParamValues values;
    for (const Row &row : m_rows) {
        SORTIE_LET(value, checked(row.param, row.text()));
        values.insert(row.param.name, value);
    }
    return values;
}

void ParamsForm::showFaults()
{
    for (const Row &row : std::as_const(m_rows)) {
        const auto value = checked(row.param, row.text());
        // An empty field needs its help most.
        const bool showsHelp = value || (row.text().isEmpty() && !row.param.help.isEmpty());
        setNote(row.note, showsHelp ? row.param.help : localised(value.error()), !value);
    }
}

} // namespace sortie::ui
