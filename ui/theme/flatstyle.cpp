#include "theme/flatstyle.h"

#include "theme/icons.h"
#include "theme/painting.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace sortie::theme {

namespace {

constexpr int controlHeight = 30;

bool has(const QStyleOption *option, QStyle::State flags)
{
    return option->state.testAnyFlags(flags);
}

bool isPrimary(const QStyleOption *option, const QWidget *widget)
{
    return widget && widget->property(primaryProperty).toBool() && has(option, QStyle::State_Enabled);
}

bool hasKeyboardFocus(const QStyleOption *option)
{
    return has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
}

void drawButton(const QStyleOption *option, QPainter *painter, const QWidget *widget)
{
    const bool pressed = has(option, QStyle::State_Sunken);
    const bool hovered = has(option, QStyle::State_MouseOver) && has(option, QStyle::State_Enabled);
    if (isPrimary(option, widget)) {
        const QColor fill = color(Color::Accent).darker(pressed ? 125 : hovered ? 110 : 100);
        drawBox(painter, option->rect, fill, hasKeyboardFocus(option) ? color(Color::Text) : fill);
        return;
    }
    const bool checked = has(option, QStyle::State_On);
    const QColor fill = checked ? tint(Color::Accent)
                                : tint(Color::Text, pressed   ? 0.12
                                                    : hovered ? 0.05
                                                              : 0);
    drawBox(painter, option->rect, fill,
            color(checked || hasKeyboardFocus(option) ? Color::Accent : Color::Border));
}

void drawField(const QStyleOption *option, QPainter *painter, const QWidget *widget)
{
    const bool isWrong = widget && widget->property(FlatStyle::wrongProperty).toBool();
    const Color usual = has(option, QStyle::State_HasFocus) ? Color::Accent : Color::Border;
    drawBox(painter, option->rect, option->palette.base().color(), color(isWrong ? Color::Error : usual));
}

void drawGlyph(const char *name, Color role, QPainter *painter, const QRect &area, int size)
{
    QRect square(0, 0, size, size);
    square.moveCenter(area.center());
    icon(name, role).paint(painter, square);
}

void drawIndicator(const QStyleOption *option, QPainter *painter, bool round)
{
    const bool on = has(option, QStyle::State_On | QStyle::State_NoChange);
    const QColor accent = color(has(option, QStyle::State_Enabled) ? Color::Accent : Color::Muted);
    const QRectF box = option->rect;
    const QColor outline = hasKeyboardFocus(option) ? color(Color::Text)
                           : on                     ? accent
                                                    : tint(Color::Muted, 0.7);
    drawBox(painter, box, on ? accent : color(Color::Surface), outline, round ? box.height() / 2 : 4);
    if (on && round)
        drawBox(painter, box.adjusted(5, 5, -5, -5), color(Color::OnAccent), Qt::transparent,
                box.height() / 2);
    else if (on)
        drawGlyph(has(option, QStyle::State_On) ? "check" : "minus", Color::OnAccent, painter, option->rect,
                  12);
}

void drawTab(const QStyleOption *option, QPainter *painter)
{
    if (!has(option, QStyle::State_Selected | QStyle::State_MouseOver))
        return;
    const QRect &tab = option->rect;
    painter->fillRect(tab.left() + 4, tab.bottom() - 1, tab.width() - 8, 2,
                      color(has(option, QStyle::State_Selected) ? Color::Accent : Color::Border));
}

void drawProgress(const QStyleOptionProgressBar &bar, QPainter *painter)
{
    QRectF done = bar.rect;
    done.setWidth(done.width() * (double(bar.progress) - bar.minimum) / (double(bar.maximum) - bar.minimum));
    if (done.width() >= 2)
        drawBox(painter, done, color(Color::Accent), Qt::transparent, 3);
}

void drawSlider(const QStyleOption *option, const QRect &handle, QPainter *painter)
{
    const QColor accent = color(has(option, QStyle::State_Enabled) ? Color::Accent : Color::Muted);
    const QPointF centre = QRectF(handle).center();
    QRectF track(option->rect.left(), centre.y() - 2, option->rect.width(), 4);
    drawBox(painter, track, color(Color::Border), Qt::transparent, 2);
    track.setRight(centre.x());
    drawBox(painter, track, accent, Qt::transparent, 2);
    drawBox(painter, QRectF(centre - QPointF(7, 7), QSizeF(14, 14)), accent,
            hasKeyboardFocus(option) ? color(Color::Text) : accent, 7);
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool:
        return drawButton(option, painter, widget);
    case PE_PanelLineEdit:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
            frame && frame->lineWidth > 0)
            return drawField(option, painter, widget);
        break;
    case PE_Frame:
        return drawBox(painter, option->rect, Qt::transparent, color(Color::Border), 0);
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
    case PE_IndicatorRadioButton:
        return drawIndicator(option, painter, element == PE_IndicatorRadioButton);
    case PE_FrameTabWidget:
        return painter->fillRect(option->rect.x(), option->rect.y() + 1, option->rect.width(), 1,
                                 color(Color::Border));
    case PE_FrameFocusRect:
        if (widget && (widget->inherits("QAbstractButton") || widget->inherits("QAbstractItemView")) &&
            !widget->property("autoRaise").toBool())
            return; // These show focus by their outline or selection. An icon button has neither.
        if (has(option, State_KeyboardFocusChange))
            drawBox(painter, option->rect, Qt::transparent, color(Color::Accent));
        return;
    case PE_FrameTabBarBase:
    case PE_FrameStatusBarItem:
        return;
    default:
        break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    switch (element) {
    case CE_PushButtonLabel:
        if (const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option)) {
            QStyleOptionButton label = *button;
            if (isPrimary(option, widget))
                label.palette.setColor(QPalette::ButtonText, color(Color::OnAccent));
            if (!label.icon.isNull() && !label.text.isEmpty())
                label.text.prepend(' ');
            return QProxyStyle::drawControl(element, &label, painter, widget);
        }
        break;
    case CE_TabBarTabShape:
        return drawTab(option, painter);
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(option->rect, color(Color::Surface));
        return painter->fillRect(option->rect.x(), option->rect.bottom(), option->rect.width(), 1,
                                 color(Color::Border));
    case CE_HeaderLabel:
        if (const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option)) {
            QStyleOptionHeader label = *header;
            label.palette.setColor(QPalette::ButtonText, color(Color::Muted));
            label.state &= ~State_On;
            return QProxyStyle::drawControl(element, &label, painter, widget);
        }
        break;
    case CE_ProgressBarGroove:
        return drawBox(painter, option->rect, color(Color::Border), Qt::transparent, 3);
    case CE_ProgressBarContents:
        if (const auto *bar = qstyleoption_cast<const QStyleOptionProgressBar *>(option);
            bar && bar->maximum > bar->minimum)
            return drawProgress(*bar, painter);
        break;
    case CE_Splitter:
        return;
    default:
        break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option,
                                   QPainter *painter, const QWidget *widget) const
{
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    switch (control) {
    case CC_ComboBox:
        drawField(option, painter, widget);
        return drawGlyph("chevron-down", Color::Muted, painter, part(SC_ComboBoxArrow).translated(-3, 0), 14);
    case CC_SpinBox:
        drawField(option, painter, widget);
        if (part(SC_SpinBoxUp).isEmpty())
            return;
        drawGlyph("chevron-up", Color::Muted, painter, part(SC_SpinBoxUp).translated(-2, 2), 12);
        return drawGlyph("chevron-down", Color::Muted, painter, part(SC_SpinBoxDown).translated(-2, -2), 12);
    case CC_ScrollBar:
        painter->fillRect(option->rect, option->palette.window());
        return drawBox(painter, part(SC_ScrollBarSlider).adjusted(3, 3, -3, -3),
                       tint(Color::Muted, has(option, State_MouseOver | State_Sunken) ? 0.8 : 0.45),
                       Qt::transparent, 3);
    case CC_Slider:
        if (has(option, State_Horizontal))
            return drawSlider(option, part(SC_SliderHandle), painter);
        break;
    default:
        break;
    }
    QProxyStyle::drawComplexControl(control, option, painter, widget);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                                  const QWidget *widget) const
{
    const QSize plain = QProxyStyle::sizeFromContents(type, option, size, widget);
    const auto roomy = [&](int extraWidth, int height) {
        return QSize(plain.width() + extraWidth, std::max(plain.height(), height));
    };
    switch (type) {
    case CT_PushButton:
        return roomy(space::large, controlHeight);
    case CT_LineEdit:
    case CT_ComboBox:
    case CT_SpinBox:
        return roomy(space::medium, controlHeight);
    case CT_ToolButton:
        return roomy(space::tiny, controlHeight);
    case CT_MenuItem: {
        const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option);
        return item && item->menuItemType == QStyleOptionMenuItem::Separator
                   ? plain
                   : roomy(space::large, controlHeight - 2);
    }
    case CT_TabBarTab:
        return roomy(space::tiny, controlHeight + space::tiny);
    case CT_HeaderSection:
    case CT_ItemViewItem:
        return roomy(space::small, controlHeight - 2);
    default:
        return plain;
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    const QRect plain = QProxyStyle::subElementRect(element, option, widget);
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    const bool isFramedField = element == SE_LineEditContents && frame && frame->lineWidth > 0;
    return isFramedField ? plain.adjusted(5, 0, -5, 0) : plain;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    const QRect plain = QProxyStyle::subControlRect(control, option, part, widget);
    const bool isTextArea = (control == CC_ComboBox && part == SC_ComboBoxEditField) ||
                            (control == CC_SpinBox && part == SC_SpinBoxEditField);
    return isTextArea ? plain.adjusted(4, 0, 0, 0) : plain;
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption *option, const QWidget *widget) const
{
    // Fusion would search the desktop's icon themes for it, which slows the start.
    return which == SP_LineEditClearButton ? icon("close", Color::Muted)
                                           : QProxyStyle::standardIcon(which, option, widget);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 12;
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
        return 16;
    case PM_SplitterWidth:
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return space::small;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *returned) const
{
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_ComboBox_Popup:
    case SH_EtchDisabledText:
    case SH_UnderlineShortcut:
        return 0;
    case SH_Table_GridLineColor:
        return int(color(Color::Border).rgba());
    default:
        return QProxyStyle::styleHint(hint, option, widget, returned);
    }
}

} // namespace sortie::theme
