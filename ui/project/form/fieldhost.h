#pragma once

#include "base/result.h"
#include "spec/problem.h"
#include "spec/value.h"

#include <QWidget>

namespace sortie::ui {

class SpecDocument;

/// What a field asks of the form that holds it: edits of the spec's text, and facts about it.
class FieldHost : public QWidget {
    Q_OBJECT

public:
    /// Shows the document's values again.
    virtual void refresh() = 0;

    // A failure is also signalled. `author` is as in SpecDocument::apply().
    bool setValue(const spec::Path &path, const QJsonValue &value, const void *author);
    bool rename(const spec::Path &path, const QString &name, const void *author);
    [[nodiscard]] bool has(const spec::Path &path) const;
    [[nodiscard]] QString projectFolder() const;
    [[nodiscard]] QStringList paramNames() const;
    /// Those that point into the value's text, errors first.
    [[nodiscard]] QList<spec::Problem> problemsIn(const spec::Value &value) const;
    /// Keeps the next edit apart from the last in the undo history.
    void endStep();
    void showInText(const spec::Path &path);
    /// Gives an input the document's undo history in place of its own, and keeps the wheel from changing it.
    void adopt(QWidget *input);

signals:
    void failed(const sortie::Error &error);
    void positionRequested(int position);

protected:
    FieldHost(SpecDocument *document, QWidget *parent) : QWidget(parent), m_document(document) {}

    [[nodiscard]] SpecDocument *document() const { return m_document; }
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool apply(const Result<QString> &edited, const void *author);

    SpecDocument *m_document;
};

} // namespace sortie::ui
