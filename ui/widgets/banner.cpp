#include "widgets/banner.h"

#include "support/logging.h"
#include "support/text.h"
#include "theme/icons.h"
#include "theme/painting.h"
#include "widgets/controls.h"
#include "widgets/iconlabel.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

#include <array>

namespace sortie::ui {

namespace {

struct Look {
    const char *icon;
    theme::Color color;
};

Look lookOf(Banner::Severity severity)
{
    static constexpr std::array<Look, 4> looks{{{"info", theme::Color::Accent},
                                                {"success", theme::Color::Success},
                                                {"warning", theme::Color::Warning},
                                                {"error", theme::Color::Error}}};
    return looks.at(std::size_t(severity));
}

} // namespace

Banner::Banner(QWidget *parent)
    : QWidget(parent), m_icon(new IconLabel({}, 18)), m_text(makeParagraph({}, theme::Text::Body)),
      m_detail(makeLabel({}, theme::Text::Code)), m_button(makeButton({}, "bannerAction")),
      m_close(makeIconButton("close", tr("Dismiss"), "bannerClose"))
{
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_detail->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long line of output must not widen the window.
    m_detail->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto *grid = new QGridLayout(this);
    grid->setContentsMargins(theme::space::medium, theme::space::small, theme::space::small,
                             theme::space::small);
    grid->addWidget(m_icon, 0, 0);
    grid->addWidget(m_text, 0, 1);
    grid->addWidget(m_button, 0, 2);
    grid->addWidget(m_close, 0, 3);
    grid->addWidget(m_detail, 1, 1, 1, 3);
    grid->setColumnStretch(1, 1);

    connect(m_close, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, [this] {
        const auto action = m_action; // It may show another message, which replaces m_action.
        action();
    });
    hide();
}

void Banner::showMessage(Severity severity, const QString &text, const QString &detail)
{
    showMessage(severity, Message(text), detail);
}

void Banner::showMessage(Severity severity, const Message &message, const QString &detail)
{
    const QString text = message;
    if (severity == Severity::Error && (isHidden() || m_text->text() != text))
        logShownError(message);
    m_severity = severity;
    m_icon->setIcon(theme::icon(lookOf(severity).icon, lookOf(severity).color));
    m_text->setText(text);
    m_detail->setText(detail.trimmed());
    m_detail->setVisible(!m_detail->text().isEmpty());
    m_button->hide();
    show();
    update();
}

void Banner::showError(const Error &error)
{
    showMessage(Severity::Error, error.message, toQt(error.detail));
}

void Banner::setAction(const QString &text, std::function<void()> action)
{
    m_action = std::move(action);
    m_button->setText(text);
    m_button->show();
}

void Banner::setDismissible(bool dismissible)
{
    m_close->setVisible(dismissible);
}

QString Banner::text() const
{
    return m_text->text();
}

void Banner::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const theme::Color role = lookOf(m_severity).color;
    theme::drawBox(&painter, rect(), theme::tint(role, 0.09), theme::tint(role, 0.35));
}

Banner *makePinnedBanner(const QString &objectName)
{
    auto *banner = new Banner;
    banner->setObjectName(objectName);
    banner->setDismissible(false);
    return banner;
}

} // namespace sortie::ui
