#include "widgets/page.h"

#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/elidedlabel.h"

namespace sortie::ui {

Page::Page(const QString &title, QWidget *parent)
    : QWidget(parent), m_title(new ElidedLabel(title, theme::Text::Title)),
      m_subtitle(new ElidedLabel(theme::Text::Muted)), m_banner(new Banner),
      m_header(makeHBox({m_title, Gap{theme::space::tiny}, {m_subtitle, 1}}, theme::space::small)),
      m_column(setVBox(this, {m_header, m_banner}, theme::space::medium,
                       {theme::space::page, theme::space::large, theme::space::page, theme::space::large}))
{
    m_banner->setObjectName("pageBanner");
    m_header->addStrut(32);
}

void Page::setTitle(const QString &title)
{
    m_title->setText(title);
}

void Page::setSubtitle(const QString &subtitle)
{
    m_subtitle->setText(subtitle);
}

void Page::addTitleWidget(QWidget *widget)
{
    m_header->insertWidget(m_header->indexOf(m_subtitle), widget);
}

void Page::addHeaderWidget(QWidget *widget)
{
    m_header->addWidget(widget);
}

void Page::setBody(QWidget *body)
{
    m_column->addWidget(body, 1);
}

} // namespace sortie::ui
