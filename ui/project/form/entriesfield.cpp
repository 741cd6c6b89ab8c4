#include "project/form/field.h"
#include "project/form/fieldhost.h"
#include "project/form/rows.h"
#include "support/text.h"
#include "theme/icons.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace sortie::ui {
namespace {

using spec::Key;

/// How many of an entry's keys are columns. The others fold away below its row.
std::size_t columnCount(const Key &collection)
{
    const auto &keys = collection.item().children;
    const std::size_t room = collection.type == Key::Type::Table ? 2 : 3;
    const auto end =
        std::ranges::find_if(keys, [](const Key &key) { return !key.isScalar() || key.wispOnly; });
    return std::min(room, std::size_t(end - keys.begin()));
}

int stretchOf(const Key &column)
{
    return column.type == Key::Type::Bool ? 0 : column.type == Key::Type::Choice ? 2 : 3;
}

/// One entry of a table or of a list of records.
class EntryRow : public Field {
public:
    EntryRow(const Place &place, const Key &collection)
        : Field(place), m_collection(collection), m_column(setVBox(this, {}))
    {
        m_column->addLayout(m_row);
        m_row->setHorizontalSpacing(theme::space::tiny);
        m_row->setVerticalSpacing(2);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
        if (collection.type == Key::Type::Table)
            addCell(makeNameEdit(), Tr::tr("Name"), 3);
        const std::size_t columns = columnCount(collection);
        if (key().isScalar())
            addCell(m_whole = create(place), key().label, 3);
        for (std::size_t i = 0; i < columns; ++i) {
            const Key &column = key().children[i];
            addCell(m_cells.emplace_back(create(placeOf(column))),
                    column.type == Key::Type::Bool ? QString() : column.label, stretchOf(column));
        }
        if (std::ssize(key().childNames()) > qsizetype(columns))
            addDetailsButton(place, columns);
        addCell(m_remove, {}, 0);
        connect(m_remove, &QToolButton::clicked, this,
                [this] { form()->setValue(path(), QJsonValue(), nullptr); });
    }

    /// The titles of the columns, which the first row carries.
    void showTitles()
    {
        for (QLabel *title : std::as_const(m_titles))
            title->show();
    }

    void startEditing()
    {
        auto *first = findChild<QLineEdit *>(m_name ? m_name->objectName() : QString());
        first->setFocus();
        first->selectAll();
    }

private:
    void addCell(QWidget *widget, const QString &title, int stretch)
    {
        const int column = int(m_titles.size());
        QLabel *label = m_titles.emplace_back(makeLabel(title, theme::Text::Caption));
        // A title must not widen its column, which the rows below have no title in.
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        label->hide();
        m_row->addWidget(label, 0, column);
        m_row->addWidget(widget, 1, column, Qt::AlignVCenter);
        m_row->setColumnStretch(column, stretch);
    }

    QLineEdit *makeNameEdit()
    {
        m_name = new QLineEdit;
        m_name->setAccessibleName(Tr::tr("Name"));
        form()->adopt(m_name);
        // A name that is not usable yet is let be while it is typed, and refused when the user moves on.
        connect(m_name, &QLineEdit::textEdited, this, [this](const QString &name) {
            if (isUsable(name) && !form()->has(path().first(path().size() - 1) << name))
                form()->rename(path(), name, this);
        });
        connect(m_name, &QLineEdit::editingFinished, this, [this] {
            const QString name = m_name->text();
            if (name == path().last() || !isVisible())
                return;
            m_name->setText(path().last());
            if (isUsable(name))
                form()->rename(path(), name, this);
            else if (!name.isEmpty())
                emit form()
                    -> failed(makeError(ErrorCode::BadInput, Tr::tr("%1 cannot be a name in %2. Use %3.")
                                                                 .arg(spec::quoted(name), m_collection.name,
                                                                      m_collection.expected)));
        });
        return m_name;
    }

    [[nodiscard]] bool isUsable(const QString &name) const
    {
        return !name.isEmpty() && m_collection.pattern.match(name).hasMatch();
    }

    void addDetailsButton(const Place &place, std::size_t skipped)
    {
        m_more = makeIconButton("chevron-down", Tr::tr("More settings"), {});
        m_more->setCheckable(true);
        addCell(m_more, {}, 0);
        connect(m_more, &QToolButton::toggled, this, [this, place, skipped](bool open) {
            if (!m_whole) {
                m_column->addWidget(m_whole = createRecordField(place, skipped));
                m_whole->setContentsMargins(theme::space::large, 0, 0, theme::space::small);
                form()->refresh();
                orderTabsByLayout(this);
            }
            m_whole->setVisible(open);
            m_more->setIcon(theme::icon(open ? "chevron-up" : "chevron-down", theme::Color::Muted));
        });
    }

    void showValue(const spec::Value &value) override
    {
        const QString prefix = path().join('.');
        m_remove->setObjectName(prefix + ":remove");
        if (m_more)
            m_more->setObjectName(prefix + ":more");
        if (m_name)
            m_name->setObjectName(prefix + ":name");
        if (m_name && m_name->text() != value.name)
            m_name->setText(value.name);
        if (m_whole)
            m_whole->refresh(value);
        for (qsizetype i = 0; i < m_cells.size(); ++i)
            m_cells[i]->refresh(value.children[i]);
    }

    const Key &m_collection;
    QVBoxLayout *m_column;
    QGridLayout *m_row = new QGridLayout;
    QLineEdit *m_name = nullptr;
    QList<Field *> m_cells;
    Field *m_whole = nullptr; ///< A scalar entry's field, or a record's folded keys.
    QToolButton *m_more = nullptr;
    QToolButton *m_remove = makeIconButton("close", Tr::tr("Remove"), {});
    QList<QLabel *> m_titles;
};

/// A table of variables, parameters, roles, inputs or outputs.
class EntriesField : public Field {
public:
    explicit EntriesField(const Place &place) : Field(place), m_list(new Rows(Tr::tr("Add"), this))
    {
        m_list->addButton()->setAccessibleName(Tr::tr("Add to %1").arg(key().label));
        connect(m_list->addButton(), &QPushButton::clicked, this, &EntriesField::addEntry);
    }

    [[nodiscard]] bool isWide() const override { return true; }

private:
    void addEntry()
    {
        const Key &item = key().item();
        QString name = QString::number(m_rows.size());
        if (key().type == Key::Type::Table) {
            const QString stem = item.isScalar() ? "NAME" : "name";
            name = stem;
            for (int number = 2; form()->has(path() << name); ++number)
                name = stem + '_' + QString::number(number);
        }
        const auto first = std::ranges::find_if(item.children, &Key::isScalar);
        const QJsonValue blank =
            item.isScalar() ? item.fallback : QJsonObject{{first->name, first->fallback}};
        if (form()->setValue(path() << name, blank, nullptr) && !m_rows.isEmpty())
            m_rows.last()->startEditing();
    }

    void showValue(const spec::Value &value) override
    {
        m_list->addButton()->setObjectName(path().join('.') + ":add");
        const qsizetype count = m_list->fit(std::ssize(value.children));
        while (m_rows.size() > count)
            m_list->remove(m_rows.takeLast());
        while (m_rows.size() < count) {
            auto *row = new EntryRow(placeOf(key().item()), key());
            if (m_rows.isEmpty())
                row->showTitles();
            m_list->insert(m_rows.size(), row);
            m_rows.append(row);
        }
        for (qsizetype i = 0; i < count; ++i)
            m_rows[i]->refresh(value.children[i]);
    }

    Rows *m_list;
    QList<EntryRow *> m_rows;
};

} // namespace

Field *createEntriesField(const Field::Place &place)
{
    return new EntriesField(place);
}

} // namespace sortie::ui
