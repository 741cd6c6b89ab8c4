#include "project/form/fieldhost.h"

#include "project/specdocument.h"
#include "spec/edit.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QTextBlock>

namespace sortie::ui {

QList<spec::Problem> FieldHost::problemsIn(const spec::Value &value) const
{
    const spec::yaml::Node *node = value.node;
    if (!node)
        return {};
    const qsizetype begin = node->nameSpan.size() > 0 ? node->nameSpan.begin : node->outerBegin;
    QList<spec::Problem> found;
    for (const spec::Problem &problem : m_document->loaded().problems) {
        const int position =
            m_document->textDocument()->findBlockByNumber(problem.line - 1).position() + problem.column - 1;
        if (position >= begin && position < node->span.end)
            found.append(problem);
    }
    std::ranges::stable_partition(found, &spec::Problem::isError);
    return found;
}

bool FieldHost::apply(const Result<QString> &edited, const void *author)
{
    const Result<void> applied = m_document->apply(edited, author);
    if (!applied)
        emit failed(applied.error());
    return bool(applied);
}

bool FieldHost::setValue(const spec::Path &path, const QJsonValue &value, const void *author)
{
    return apply(spec::setValue(m_document->text(), path, value), author);
}

bool FieldHost::rename(const spec::Path &path, const QString &name, const void *author)
{
    return apply(spec::renameEntry(m_document->text(), path, name), author);
}

bool FieldHost::has(const spec::Path &path) const
{
    const auto &values = m_document->loaded().values;
    return values && values->find(path);
}

QString FieldHost::projectFolder() const
{
    return QFileInfo(m_document->path()).path();
}

QStringList FieldHost::paramNames() const
{
    QStringList names;
    for (const spec::Param &param : m_document->loaded().spec.params)
        names.append(param.name);
    return names;
}

void FieldHost::endStep()
{
    m_document->endStep();
}

void FieldHost::showInText(const spec::Path &path)
{
    if (const spec::Value *value = has(path) ? m_document->loaded().values->find(path) : nullptr;
        value && value->node)
        emit positionRequested(int(value->node->span.begin));
}

void FieldHost::adopt(QWidget *input)
{
    input->installEventFilter(this);
    if (input->focusPolicy() == Qt::WheelFocus)
        input->setFocusPolicy(Qt::StrongFocus);
}

bool FieldHost::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::FocusIn)
        endStep();
    if (event->type() == QEvent::Wheel && !static_cast<QWidget *>(watched)->hasFocus()) {
        event->ignore(); // It goes on to the scroll area.
        return true;
    }
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto *key = static_cast<QKeyEvent *>(event);
    if (key->matches(QKeySequence::Undo))
        m_document->undo();
    else if (key->matches(QKeySequence::Redo))
        m_document->redo();
    else
        return false;
    return true;
}

} // namespace sortie::ui
