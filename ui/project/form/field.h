#pragma once

#include "spec/value.h"

#include <QWidget>

class QBoxLayout;

namespace sortie::ui {

class FieldHost;

/// The controls for one key of the spec. A field holds no state: it asks the form for an edit of the text,
/// and is shown the outcome.
class Field : public QWidget {
public:
    /// Where a field belongs.
    struct Place {
        FieldHost *form = nullptr;
        const Field *owner = nullptr; ///< Null for a top-level key.
        const spec::Key *key = nullptr;
    };

    /// The field that suits the key.
    static Field *create(const Place &place);

    /// Shows the value, unless the user is changing it in this very field.
    void refresh(const spec::Value &value);
    [[nodiscard]] spec::Path path() const;
    [[nodiscard]] const spec::Key &key() const { return *m_place.key; }
    /// The main control, if it has one. It is not the focus proxy: Tab would jump back to it from the editor.
    [[nodiscard]] QWidget *input() const { return m_input; }
    /// Whether it takes a form's whole width, with its label above it.
    [[nodiscard]] virtual bool isWide() const { return false; }

protected:
    explicit Field(const Place &place);

    virtual void showValue(const spec::Value &value) = 0;
    [[nodiscard]] FieldHost *form() const { return m_place.form; }
    [[nodiscard]] Place placeOf(const spec::Key &child) const { return {form(), this, &child}; }
    /// Null removes the key.
    void write(const QJsonValue &value);
    /// Lays the widgets out side by side. The first is the main control, which takes the spare room and which
    /// tests find by the dotted path.
    QBoxLayout *setRow(const QList<QWidget *> &widgets);

private:
    Place m_place;
    QString m_name;
    QWidget *m_input = nullptr;
    bool m_writing = false;
};

/// Past this many entries, a list is left to the YAML: a row of widgets for each would stall the window.
inline constexpr qsizetype mostFormRows = 60;

Field *createScalarField(const Field::Place &place);
Field *createOpaqueField(const Field::Place &place);
Field *createWordsField(const Field::Place &place);
Field *createLinesField(const Field::Place &place);
Field *createEntriesField(const Field::Place &place);
/// Leaves out the first `skipped` of the record's keys.
Field *createRecordField(const Field::Place &place, std::size_t skipped = 0);

} // namespace sortie::ui
