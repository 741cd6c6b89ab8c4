#include "project/form/field.h"
#include "project/form/fieldhost.h"
#include "project/form/rows.h"
#include "project/rawtext.h"
#include "support/text.h"
#include "theme/painting.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QJsonArray>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QTextEdit>
#include <QToolButton>

#include <cmath>

namespace sortie::ui {
namespace {

/// One command: a box that grows with its text, with buttons to move and remove it.
class LineRow : public QWidget {
public:
    LineRow()
    {
        edit->setAcceptRichText(false);
        edit->setAcceptDrops(false);
        edit->setUndoRedoEnabled(false);
        edit->setTabChangesFocus(true);
        edit->setFont(theme::font(theme::Text::Code));
        edit->setFrameShape(QFrame::NoFrame);
        edit->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        edit->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        edit->viewport()->setAutoFillBackground(false);
        edit->setFixedHeight(edit->fontMetrics().height() + theme::space::small);
        connect(edit->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
                [this](QSizeF size) {
                    edit->setFixedHeight(
                        std::clamp(int(std::ceil(size.height())), edit->fontMetrics().height(), 4000));
                });
        QHBoxLayout *row = setHBox(this, {{edit, 1}}, 0, {theme::space::tiny, 2, 2, 2});
        for (QToolButton *button : {insert, up, remove}) {
            button->setFixedSize(theme::space::page, theme::space::page);
            button->setFocusPolicy(Qt::TabFocus); // A click leaves the cursor in the text.
            row->addWidget(button, 0, Qt::AlignTop);
        }
    }

    [[nodiscard]] QString text() const { return rawText(*edit->document()); }

    QTextEdit *edit = new QTextEdit;
    QToolButton *insert = makeIconButton("plus", Tr::tr("Insert a parameter"), "insertParam");
    QToolButton *up = makeIconButton("chevron-up", Tr::tr("Move up (Alt+Up)"), "moveLineUp");
    QToolButton *remove = makeIconButton("close", Tr::tr("Remove"), "removeLine");

private:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        theme::drawBox(&painter, rect(), theme::color(theme::Color::Window),
                       theme::color(edit->hasFocus() ? theme::Color::Accent : theme::Color::Border));
    }
};

/// A list with a row for each entry, such as a step's commands. A row that is still empty is not in the file.
class LinesField : public Field {
public:
    explicit LinesField(const Place &place)
        : Field(place),
          m_list(new Rows(
              key().item().type == spec::Key::Type::Command ? Tr::tr("Add Command") : Tr::tr("Add"), this))
    {
        connect(m_list->addButton(), &QPushButton::clicked, this,
                [this] { insertRow(m_rows.size())->edit->setFocus(); });
    }

    [[nodiscard]] bool isWide() const override { return key().item().type == spec::Key::Type::Command; }

private:
    [[nodiscard]] QStringList lines() const
    {
        QStringList result;
        for (const LineRow *row : m_rows) {
            QString text = row->text();
            // Or the YAML would gain and lose quotes with each word that is typed.
            while (row->edit->hasFocus() && text.endsWith(' '))
                text.chop(1);
            if (!text.trimmed().isEmpty())
                result.append(text);
        }
        return result;
    }

    void writeLines() { write(lines().isEmpty() ? QJsonValue() : QJsonArray::fromStringList(lines())); }

    /// For a change other than typing, which is a step of its own in the undo history.
    void writeStep()
    {
        form()->endStep();
        writeLines();
        form()->endStep();
    }

    LineRow *insertRow(qsizetype index)
    {
        auto *row = new LineRow;
        m_rows.insert(index, row);
        m_list->insert(index, row);
        form()->adopt(row->edit);
        row->edit->installEventFilter(this);
        row->edit->setToolTip(
            plainToolTip(Tr::tr("Enter adds an entry below. Shift+Enter adds a line to this one.")));
        connect(row->edit, &QTextEdit::textChanged, this, &LinesField::writeLines);
        row->insert->setVisible(isWide());
        connect(row->insert, &QToolButton::clicked, this, [this, row] { offerParams(row); });
        connect(row->up, &QToolButton::clicked, this, [this, row] { moveRow(row, -1); });
        connect(row->remove, &QToolButton::clicked, this, [this, row] { removeRow(row); });
        nameRows();
        return row;
    }

    void offerParams(LineRow *row)
    {
        auto *menu = new QMenu(row);
        menu->setObjectName("paramMenu");
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const QString &name : form()->paramNames()) {
            menu->addAction(Tr::tr("Insert %1").arg("${{ params." + name + " }}"), row, [row, name] {
                // In a box that has not been typed in, the cursor is still before the program's name.
                const bool appends =
                    row->edit->textCursor().atStart() && !row->edit->textCursor().hasSelection();
                if (appends)
                    row->edit->moveCursor(QTextCursor::End);
                row->edit->setFocus();
                const QString gap = appends && !row->text().isEmpty() ? " " : "";
                row->edit->insertPlainText(gap + "${{ params." + name + " }}");
            });
        }
        if (menu->isEmpty())
            menu->addAction(Tr::tr("There are no parameters yet. Add one under Parameters."))
                ->setEnabled(false);
        menu->popup(row->insert->mapToGlobal(row->insert->rect().bottomLeft()));
    }

    void nameRows()
    {
        const QString prefix = path().join('.') + '.';
        m_list->addButton()->setObjectName(path().join('.') + ":add");
        for (qsizetype i = 0; i < m_rows.size(); ++i) {
            setNames(m_rows[i]->edit, prefix + QString::number(i),
                     key().label + ' ' + QString::number(i + 1));
            m_rows[i]->up->setVisible(i > 0);
        }
    }

    void moveRow(LineRow *row, int by)
    {
        const qsizetype to = m_rows.indexOf(row) + by;
        if (to < 0 || to >= m_rows.size())
            return;
        m_rows.move(to - by, to);
        m_list->layout()->removeWidget(row);
        m_list->insert(to, row);
        nameRows();
        writeStep();
    }

    void removeRow(LineRow *row)
    {
        const qsizetype index = m_rows.indexOf(row);
        m_rows.removeAt(index);
        if (row->edit->hasFocus() && index > 0) {
            m_rows[index - 1]->edit->setFocus();
            m_rows[index - 1]->edit->moveCursor(QTextCursor::End);
        }
        m_list->remove(row);
        nameRows();
        writeStep();
    }

    bool handleKey(LineRow *row, const QKeyEvent &event)
    {
        const bool enter = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
        if (enter && event.modifiers().testFlag(Qt::ShiftModifier))
            row->edit->insertPlainText("\n");
        else if (enter)
            insertRow(m_rows.indexOf(row) + 1)->edit->setFocus();
        else if (event.key() == Qt::Key_Backspace && row->text().isEmpty() && !event.isAutoRepeat())
            removeRow(row);
        else if (event.modifiers() == Qt::AltModifier &&
                 (event.key() == Qt::Key_Up || event.key() == Qt::Key_Down))
            moveRow(row, event.key() == Qt::Key_Up ? -1 : 1);
        else
            return false;
        return true;
    }

    bool eventFilter(QObject *watched, QEvent *event) override
    {
        const bool focusMoved = event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut;
        if (focusMoved)
            update();
        if (event->type() != QEvent::KeyPress)
            return false;
        auto *row = static_cast<LineRow *>(watched->parent());
        return m_rows.contains(row) && handleKey(row, *static_cast<QKeyEvent *>(event));
    }

    void showValue(const spec::Value &value) override
    {
        const QStringList wanted = value.texts();
        const qsizetype count = m_list->fit(wanted.size());
        if (lines() != wanted) {
            while (m_rows.size() > count)
                m_list->remove(m_rows.takeLast());
            for (qsizetype i = 0; i < count; ++i) {
                LineRow *row = i < m_rows.size() ? m_rows[i] : insertRow(i);
                const QSignalBlocker blocker(row->edit);
                if (row->text() != wanted[i])
                    row->edit->setPlainText(wanted[i]);
            }
        }
        nameRows();
    }

    Rows *m_list;
    QList<LineRow *> m_rows;
};

} // namespace

Field *createLinesField(const Field::Place &place)
{
    return new LinesField(place);
}

} // namespace sortie::ui
