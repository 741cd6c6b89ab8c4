#include "results/classpicker.h"

#include "widgets/controls.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QWidgetAction>

namespace sortie::ui {

QIcon classDot(const QColor &color)
{
    constexpr int side = 48; // Large, so that it is sharp at any scale.
    QPixmap dot(side, side);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(QPointF(side, side) / 2, 0.3 * side, 0.3 * side);
    painter.end();
    QIcon icon(dot);
    icon.addPixmap(dot, QIcon::Selected);
    return icon;
}

ClassPicker::ClassPicker() : m_search(new QLineEdit), m_list(new QListWidget)
{
    setObjectName("classPicker");
    setAccessibleName(tr("Classes to show"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_search->setObjectName("classSearch");
    m_search->setPlaceholderText(tr("Search classes"));
    m_search->setAccessibleName(m_search->placeholderText());
    setNames(m_list, "classList", tr("Classes"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setUniformItemSizes(true);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton *all = makeButton(tr("All"), "showAllClasses");
    QPushButton *none = makeButton(tr("None"), "hideAllClasses");

    auto *panel = new QWidget;
    panel->setFixedSize(260, 320);
    auto *grid = new QGridLayout(panel);
    grid->setContentsMargins(QMargins() + theme::space::small);
    grid->addWidget(m_search, 0, 0, 1, 2);
    grid->addWidget(m_list, 1, 0, 1, 2);
    grid->addWidget(all, 2, 0);
    grid->addWidget(none, 2, 1);
    auto *holder = new QWidgetAction(this);
    holder->setDefaultWidget(panel);
    setMenu(new QMenu(this));
    menu()->addAction(holder);

    connect(menu(), &QMenu::aboutToShow, m_search, qOverload<>(&QWidget::setFocus));
    connect(m_search, &QLineEdit::textChanged, this, &ClassPicker::search);
    connect(m_list, &QListWidget::itemChanged, this, &ClassPicker::announce);
    connect(all, &QPushButton::clicked, this, [this] { tickListed(Qt::Checked); });
    connect(none, &QPushButton::clicked, this, [this] { tickListed(Qt::Unchecked); });
    announce();
}

void ClassPicker::setClasses(const QList<Class> &classes)
{
    const QSet<QString> hidden = hiddenClasses();
    m_search->clear();
    m_list->clear();
    QSet<QString> listed;
    for (const Class &entry : classes) {
        if (listed.contains(entry.name))
            continue;
        listed.insert(entry.name);
        auto *item = new QListWidgetItem(classDot(entry.color), entry.name);
        item->setCheckState(hidden.contains(entry.name) ? Qt::Unchecked : Qt::Checked);
        m_list->addItem(item);
    }
    announce();
}

QSet<QString> ClassPicker::hiddenClasses() const
{
    QSet<QString> hidden;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Unchecked)
            hidden.insert(m_list->item(row)->text());
    }
    return hidden;
}

void ClassPicker::search(const QString &text)
{
    for (int row = 0; row < m_list->count(); ++row)
        m_list->setRowHidden(row, !m_list->item(row)->text().contains(text, Qt::CaseInsensitive));
}

void ClassPicker::tickListed(Qt::CheckState state)
{
    QSignalBlocker quiet(m_list);
    for (int row = 0; row < m_list->count(); ++row) {
        if (!m_list->isRowHidden(row))
            m_list->item(row)->setCheckState(state);
    }
    quiet.unblock();
    announce();
}

void ClassPicker::announce()
{
    const qsizetype shown = m_list->count() - hiddenClasses().size();
    setText(shown == m_list->count() ? tr("All classes")
                                     : tr("%1 of %n class(es)", nullptr, m_list->count()).arg(shown));
    emit changed();
}

} // namespace sortie::ui
