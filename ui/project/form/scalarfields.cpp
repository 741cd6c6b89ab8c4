#include "project/form/browse.h"
#include "project/form/field.h"
#include "project/form/fieldhost.h"
#include "support/text.h"
#include "widgets/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QDoubleSpinBox>
#include <QJsonArray>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include <cmath>

namespace sortie::ui {
namespace {

using spec::Key;
using spec::Unit;
using spec::Value;

class TextField : public Field {
public:
    explicit TextField(const Place &place) : Field(place)
    {
        QToolButton *browse = makeBrowseButton(*this, form(), m_edit);
        setRow(browse ? QList<QWidget *>{m_edit, browse} : QList<QWidget *>{m_edit});
        m_edit->setMaxLength(int(1e6));
        const QString fallback = key().fallback.toString();
        m_edit->setPlaceholderText(fallback.isEmpty() ? key().help : fallback);
        if (!key().choices.isEmpty())
            m_edit->setCompleter(new QCompleter(key().choices, m_edit));
        connect(m_edit, &QLineEdit::textChanged, this, [this](const QString &typed) {
            const QString text = key().type == Key::Type::Literal ? typed : typed.trimmed();
            const bool keepsKey = key().required || key().name.isEmpty();
            write(text.isEmpty() && !keepsKey ? QJsonValue() : text);
        });
    }

private:
    void showValue(const Value &value) override
    {
        // A value that was refused is shown all the same, so that it can be mended here.
        const bool refused = !value.given && value.node && value.node->isScalar() && !value.node->isNull();
        const QString text = value.given ? value.text() : refused ? value.node->text : QString();
        if (m_edit->text() == text)
            return;
        const QSignalBlocker blocker(m_edit);
        m_edit->setText(text);
        m_edit->setCursorPosition(0);
    }

    QLineEdit *m_edit = new QLineEdit;
};

class ChoiceField : public Field {
public:
    explicit ChoiceField(const Place &place) : Field(place)
    {
        m_box->addItems(key().choices);
        setRow({m_box});
        connect(m_box, &QComboBox::currentTextChanged, this, [this](const QString &text) { write(text); });
    }

private:
    void showValue(const Value &value) override
    {
        const QSignalBlocker blocker(m_box);
        m_box->setCurrentText(value.text());
    }

    QComboBox *m_box = new QComboBox;
};

class BoolField : public Field {
public:
    explicit BoolField(const Place &place) : Field(place), m_box(new QCheckBox(key().label))
    {
        setRow({m_box});
        connect(m_box, &QCheckBox::clicked, this, [this](bool checked) { write(checked); });
    }

private:
    void showValue(const Value &value) override { m_box->setChecked(value.flag()); }

    QCheckBox *m_box;
};

/// Shows 16 and 0.5, where a QDoubleSpinBox would show 16.000 and 0.500.
class NumberBox : public QDoubleSpinBox {
    [[nodiscard]] QString textFromValue(double value) const override
    {
        QLocale plain = locale();
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        return plain.toString(value, 'f', QLocale::FloatingPointShortest);
    }

    void focusInEvent(QFocusEvent *event) override
    {
        QDoubleSpinBox::focusInEvent(event);
        // Digits cannot be typed into the word that stands for 0. The click places the cursor after this.
        if (text() == specialValueText())
            QMetaObject::invokeMethod(this, &QDoubleSpinBox::selectAll, Qt::QueuedConnection);
    }
};

class NumberField : public Field {
public:
    explicit NumberField(const Place &place) : Field(place)
    {
        m_box->setDecimals(key().type == Key::Type::Integer ? 0 : 3);
        m_box->setRange(key().min, key().max);
        m_box->setSingleStep(key().unit == Unit::DollarsPerHour ? 0.25 : 1);
        m_box->setFixedWidth(fontMetrics().horizontalAdvance('0') * 14);
        if (key().min == 0 && key().fallback == 0)
            m_box->setSpecialValueText(Tr::tr("Not set"));
        QBoxLayout *row = key().unit == Unit::Gigabytes
                              ? setRow({m_box, makeUnitBox()})
                              : setRow({m_box, makeLabel(unitName(), theme::Text::Muted)});
        row->addStretch(1);
        connect(m_box, &QDoubleSpinBox::valueChanged, this, &NumberField::writeNumber);
    }

private:
    enum Size { Megabytes, Gigabytes, Terabytes };

    QComboBox *makeUnitBox()
    {
        m_size = new QComboBox;
        m_size->addItems({Tr::tr("MB"), Tr::tr("GB"), Tr::tr("TB")});
        m_size->setCurrentIndex(Gigabytes);
        m_size->setAccessibleName(Tr::tr("Unit of %1").arg(key().label));
        form()->adopt(m_size);
        connect(m_size, &QComboBox::currentIndexChanged, this, &NumberField::writeNumber);
        return m_size;
    }

    [[nodiscard]] QString unitName() const
    {
        switch (key().unit) {
        case Unit::Hours:
            return Tr::tr("hours");
        case Unit::Minutes:
            return Tr::tr("minutes");
        case Unit::Dollars:
            return Tr::tr("US dollars");
        case Unit::DollarsPerHour:
            return Tr::tr("US dollars an hour");
        default:
            return {};
        }
    }

    void writeNumber()
    {
        const double number = m_box->value();
        if (number == 0 && key().fallback == 0)
            write(QJsonValue());
        else if (!m_size || m_size->currentIndex() == Gigabytes)
            write(number);
        else
            write(spec::scalarText(number) + (m_size->currentIndex() == Megabytes ? 'M' : 'T'));
    }

    void showValue(const Value &value) override
    {
        const QSignalBlocker blocker(m_box);
        double number = value.number();
        if (m_size && number > 0) {
            const QString written = value.node->text.toUpper();
            const Size size = written.contains('T')                            ? Terabytes
                              : written.contains('M') || written.contains('K') ? Megabytes
                                                                               : Gigabytes;
            const QSignalBlocker sizeBlocker(m_size);
            m_size->setCurrentIndex(size);
            number *= std::pow(1024.0, Gigabytes - size);
        }
        if (m_box->value() != number)
            m_box->setValue(number);
    }

    QDoubleSpinBox *m_box = new NumberBox;
    QComboBox *m_size = nullptr;
};

/// Keys that belong to another program are edited as text.
class OpaqueField : public Field {
public:
    explicit OpaqueField(const Place &place) : Field(place)
    {
        QPushButton *button = makeButton(Tr::tr("Edit in YAML"), {});
        QBoxLayout *row = setRow({button, m_summary});
        row->setStretch(0, 0);
        row->setStretch(1, 1);
        connect(button, &QPushButton::clicked, this, [this] {
            if (m_isEmpty)
                form()->setValue(path(), QJsonObject{{"volumes", QJsonArray()}}, nullptr);
            form()->showInText(path());
        });
    }

private:
    void showValue(const Value &value) override
    {
        m_isEmpty = !value.node || value.node->isEmpty();
        m_summary->setText(m_isEmpty ? Tr::tr("Not set")
                                     : value.scalar.toObject().keys().mid(0, 8).join(", "));
    }

    QLabel *m_summary = makeParagraph();
    bool m_isEmpty = true;
};

} // namespace

Field *createScalarField(const Field::Place &place)
{
    switch (place.key->type) {
    case Key::Type::Choice:
        return new ChoiceField(place);
    case Key::Type::Bool:
        return new BoolField(place);
    case Key::Type::Integer:
    case Key::Type::Number:
        return new NumberField(place);
    default:
        return new TextField(place);
    }
}

Field *createOpaqueField(const Field::Place &place)
{
    return new OpaqueField(place);
}

} // namespace sortie::ui
