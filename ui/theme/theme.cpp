#include "theme/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFontDatabase>
#include <QLabel>
#include <QToolTip>

#include <array>

namespace sortie::theme {

namespace {

bool dark = false;

QColor mix(const QColor &base, const QColor &other, double share)
{
    const auto blend = [share](float a, float b) { return float(a + (b - a) * share); };
    return QColor::fromRgbF(blend(base.redF(), other.redF()), blend(base.greenF(), other.greenF()),
                            blend(base.blueF(), other.blueF()));
}

QPalette makePalette()
{
    QPalette palette(color(Color::Surface), color(Color::Window));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, color(Color::Text));
        palette.setColor(QPalette::Disabled, role, mix(color(Color::Muted), color(Color::Window), 0.35));
    }
    palette.setColor(QPalette::Base, color(Color::Surface));
    palette.setColor(QPalette::Disabled, QPalette::Base, color(Color::Window));
    palette.setColor(QPalette::AlternateBase, mix(color(Color::Surface), color(Color::Window), 0.6));
    palette.setColor(QPalette::ToolTipBase, color(Color::Surface));
    palette.setColor(QPalette::PlaceholderText, color(Color::Muted));
    palette.setColor(QPalette::Highlight, tint(Color::Accent, dark ? 0.32 : 0.18));
    palette.setColor(QPalette::HighlightedText, color(Color::Text));
    palette.setColor(QPalette::Link, color(Color::Accent));
    palette.setColor(QPalette::LinkVisited, color(Color::Accent));
    palette.setColor(QPalette::Mid, color(Color::Border));
    return palette;
}

QFont scaled(double factor, QFont::Weight weight)
{
    QFont result = QApplication::font();
    result.setPointSizeF(result.pointSizeF() * factor);
    result.setWeight(weight);
    return result;
}

} // namespace

void setDark(bool isDark)
{
    dark = isDark;
    QApplication::setPalette(makePalette());
    QToolTip::setPalette(makePalette());
}

bool isDark()
{
    return dark;
}

QColor color(Color role)
{
    struct Pair {
        QRgb light;
        QRgb dark;
    };
    static constexpr std::array<Pair, 11> colors{{
        {0xf7f8fa, 0x16181d}, // Window
        {0xffffff, 0x1f2229}, // Surface
        {0xeceef2, 0x101216}, // Sunken
        {0xd9dde4, 0x353a45}, // Border
        {0x1b1f27, 0xe6e8ec}, // Text
        {0x626b7a, 0x98a1b0}, // Muted
        {0x3b5bdb, 0x7c96ff}, // Accent
        {0xffffff, 0x0e1222}, // OnAccent
        {0x1a7f45, 0x4cc783}, // Success
        {0xa15c00, 0xf0b04a}, // Warning
        {0xc92a3a, 0xff7a85}, // Error
    }};
    const Pair &pair = colors.at(std::size_t(role));
    return {dark ? pair.dark : pair.light};
}

QColor tint(Color role, double strength)
{
    return mix(color(Color::Surface), color(role), strength);
}

QColor seriesColor(int index)
{
    static constexpr std::array<QRgb, 10> colors{0x4263eb, 0xf76707, 0x0ca678, 0xd6336c, 0x7950f2,
                                                 0x1098ad, 0xd9a000, 0x66a80f, 0xae3ec9, 0x868e96};
    const QColor base(colors.at(std::size_t(std::abs(index)) % colors.size()));
    return dark ? mix(base, Qt::white, 0.22) : base;
}

QFont font(Text role)
{
    switch (role) {
    case Text::Strong:
        return scaled(1, QFont::DemiBold);
    case Text::Caption:
        return scaled(0.9, QFont::Normal);
    case Text::Heading:
        return scaled(1.12, QFont::DemiBold);
    case Text::Title:
        return scaled(1.5, QFont::DemiBold);
    case Text::Display:
        return scaled(2.1, QFont::Bold);
    case Text::Code: {
        QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        code.setStyleHint(QFont::Monospace);
        code.setPointSizeF(QApplication::font().pointSizeF() * 0.95);
        return code;
    }
    default:
        return QApplication::font();
    }
}

void setTextRole(QLabel *label, Text role)
{
    label->setFont(font(role));
    const bool isMuted = role == Text::Muted || role == Text::Caption;
    label->setForegroundRole(isMuted ? QPalette::PlaceholderText : QPalette::WindowText);
}

void makePrimary(QAbstractButton *button)
{
    button->setProperty(primaryProperty, true);
    button->setFont(font(Text::Strong));
}

} // namespace sortie::theme
