#pragma once

#include <QColor>
#include <QFont>

class QAbstractButton;
class QLabel;

/// The look of the window. Custom painters ask for colours when they paint, and repaint on
/// QEvent::PaletteChange.
namespace sortie::theme {

/// Chooses the light or the dark colours, and gives them to the application's palette.
void setDark(bool isDark);
[[nodiscard]] bool isDark();

enum class Color {
    Window,  ///< Behind a page.
    Surface, ///< Cards, tables and editors.
    Sunken,  ///< The side bar, and behind images.
    Border,
    Text,
    Muted,
    Accent,
    OnAccent,
    Success,
    Warning,
    Error,
};
[[nodiscard]] QColor color(Color role);
/// A wash of the colour over Surface, for the background of a badge, banner or selection.
[[nodiscard]] QColor tint(Color role, double strength = 0.13);
/// Distinct colours for curves and classes; they repeat after ten.
[[nodiscard]] QColor seriesColor(int index);

enum class Text { Body, Strong, Muted, Caption, Heading, Title, Display, Code };
[[nodiscard]] QFont font(Text role);
void setTextRole(QLabel *label, Text role);

/// Fills the button with the accent colour. A view has at most one.
void makePrimary(QAbstractButton *button);
inline constexpr const char *primaryProperty = "sortiePrimary";

/// Every margin and gap is one of these.
namespace space {
inline constexpr int tiny = 4;
inline constexpr int small = 8;
inline constexpr int medium = 12;
inline constexpr int large = 16;
inline constexpr int page = 24;
} // namespace space

inline constexpr double cornerRadius = 6;

} // namespace sortie::theme
