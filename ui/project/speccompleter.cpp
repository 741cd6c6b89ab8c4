#include "project/speccompleter.h"

#include "project/specdocument.h"
#include "spec/completion.h"
#include "support/text.h"
#include "widgets/controls.h"

#include <QHeaderView>
#include <QPlainTextEdit>
#include <QStandardItemModel>
#include <QTreeView>

namespace sortie::ui {

SpecCompleter::SpecCompleter(QPlainTextEdit *editor, SpecDocument *spec)
    : QCompleter(editor), m_editor(editor), m_spec(spec), m_model(new QStandardItemModel(0, 2, this))
{
    setObjectName("specCompleter");
    auto *view = new QTreeView;
    styleAsTable(view);
    view->setFrameShape(QFrame::StyledPanel);
    view->setAccessibleName(Tr::tr("Suggestions"));
    view->header()->hide();
    view->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    setModel(m_model);
    setPopup(view);
    setWidget(editor);
    setCompletionMode(UnfilteredPopupCompletion);
    setMaxVisibleItems(9);
    connect(this, qOverload<const QModelIndex &>(&QCompleter::activated), this, &SpecCompleter::insert);
}

bool SpecCompleter::takesKey(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        suggest(true);
        return true;
    }
    static const QList<int> popupKeys = {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Backtab,
                                         Qt::Key_Escape};
    if (!popup()->isVisible() || !popupKeys.contains(event->key()))
        return false;
    event->ignore(); // QCompleter then acts on it.
    return true;
}

void SpecCompleter::followKey(const QKeyEvent *event)
{
    const QString typed = event->text();
    const bool inWord =
        typed.size() == 1 && (typed[0].isLetterOrNumber() || QStringView(u"_.").contains(typed[0]));
    if (inWord || (popup()->isVisible() && event->key() == Qt::Key_Backspace))
        suggest(false);
    else if (event->key() != Qt::Key_Shift)
        popup()->hide();
}

void SpecCompleter::suggest(bool asked)
{
    QStringList params;
    for (const spec::Param &param : m_spec->loaded().spec.params)
        params.append(param.name);
    const QString text = m_spec->text();
    const int cursor = m_editor->textCursor().position();
    const spec::Completion completion = spec::complete(text, cursor, params);
    m_begin = int(completion.begin);
    const QString typed = text.mid(m_begin, cursor - m_begin);
    // Once a value is whole, Enter must start a new line and not pick a longer one.
    const auto isTyped = [&](const spec::Suggestion &s) {
        return s.insert.compare(typed, Qt::CaseInsensitive) == 0;
    };
    if (completion.suggestions.isEmpty() ||
        (!asked && (typed.isEmpty() || std::ranges::any_of(completion.suggestions, isTyped))))
        return popup()->hide();

    m_model->setRowCount(0);
    for (const spec::Suggestion &suggestion : completion.suggestions) {
        auto *label = new QStandardItem(suggestion.label);
        label->setFont(theme::font(theme::Text::Code));
        label->setData(suggestion.insert, Qt::UserRole);
        auto *help = new QStandardItem(suggestion.help);
        help->setForeground(theme::color(theme::Color::Muted));
        m_model->appendRow({label, help});
    }
    QRect place = m_editor->cursorRect().translated(m_editor->viewport()->pos());
    place.setWidth(std::clamp(
        popup()->sizeHintForColumn(0) + popup()->sizeHintForColumn(1) + theme::space::page, 160, 560));
    complete(place);
    popup()->setCurrentIndex(completionModel()->index(0, 0));
}

void SpecCompleter::insert(const QModelIndex &index)
{
    QTextCursor cursor = m_editor->textCursor();
    cursor.setPosition(m_begin, QTextCursor::KeepAnchor);
    cursor.insertText(index.siblingAtColumn(0).data(Qt::UserRole).toString());
    m_editor->setTextCursor(cursor);
}

} // namespace sortie::ui
