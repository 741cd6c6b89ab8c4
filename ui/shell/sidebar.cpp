#include "shell/sidebar.h"

#include "theme/icons.h"
#include "theme/painting.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/iconlabel.h"

#include <QAction>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace sortie::ui {

using theme::Color;
namespace space = theme::space;

namespace {

class PageButton : public QToolButton {
public:
    explicit PageButton(QAction *action)
    {
        setDefaultAction(action);
        setObjectName(action->objectName());
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setFixedHeight(34);
        connect(action, &QAction::changed, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        QColor hover = theme::color(Color::Text);
        hover.setAlphaF(underMouse() ? 0.05F : 0);
        theme::drawBox(&painter, rect(), isChecked() ? theme::color(Color::Surface) : hover,
                       hasFocus()    ? theme::color(Color::Accent)
                       : isChecked() ? theme::color(Color::Border)
                                     : QColor(Qt::transparent));
        icon().paint(&painter, QRect(space::medium, (height() - 18) / 2, 18, 18));
        theme::setTextStyle(&painter, isChecked() ? theme::Text::Strong : theme::Text::Body, Color::Text);
        painter.drawText(rect().adjusted(40, 0, 0, 0), Qt::AlignVCenter, text());
        if (const int count = defaultAction()->data().toInt(); count > 0) {
            const QRect badge(width() - 34, (height() - 18) / 2, 26, 18);
            if (40 + painter.fontMetrics().horizontalAdvance(text()) > badge.left()) // Only a dot has room.
                return theme::drawBox(&painter, QRect(width() - 16, (height() - 8) / 2, 8, 8),
                                      theme::color(Color::Accent), Qt::transparent, 4);
            theme::drawBox(&painter, badge, theme::color(Color::Accent), Qt::transparent, 9);
            theme::setTextStyle(&painter, theme::Text::Caption, Color::OnAccent);
            painter.drawText(badge, Qt::AlignCenter, QString::number(count));
        }
    }
};

} // namespace

SideBar::SideBar(QAction *launch, QWidget *parent) : QWidget(parent)
{
    setFixedWidth(176);
    auto *logo = new IconLabel(QIcon(":/icons/sortie.svg"), 28);
    QLayout *brand = makeHBox({logo, {makeLabel("Sortie", theme::Text::Title), 1}}, space::small);
    brand->setContentsMargins(space::tiny, 0, 0, 0);

    QPushButton *button = makePrimaryButton(launch->text(), "launch", "launch");
    button->setFixedHeight(36);
    button->setToolTip(launch->toolTip());
    connect(button, &QPushButton::clicked, launch, &QAction::trigger);

    m_column = setVBox(this, {brand, Gap{space::large}, button, Gap{space::large}}, 2,
                       {space::medium, space::large, space::medium, space::medium});
}

void SideBar::addPage(QAction *action)
{
    m_column->addWidget(new PageButton(action));
}

void SideBar::addMenu(QMenu *menu)
{
    auto *action = new QAction(menu->icon(), menu->title(), this);
    action->setObjectName("menu." + menu->objectName());
    auto *button = new PageButton(action);
    // Upwards, since the row stands at the window's foot.
    connect(action, &QAction::triggered, menu,
            [button, menu] { menu->popup(button->mapToGlobal(QPoint(0, -menu->sizeHint().height()))); });
    m_column->addWidget(button);
}

void SideBar::addGap()
{
    m_column->addStretch();
}

void SideBar::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme::color(Color::Sunken));
    painter.fillRect(width() - 1, 0, 1, height(), theme::color(Color::Border));
}

} // namespace sortie::ui
