#include "theme/apply.h"

#include "support/language.h"
#include "theme/flatstyle.h"
#include "theme/theme.h"

#include <QApplication>
#include <QFontDatabase>

namespace sortie::theme {

static QFont interfaceFont()
{
    QFont chosen = QApplication::font();
    if (QFontDatabase::hasFamily("Inter")) {
        chosen.setFamily("Inter");
        chosen.setPointSizeF(std::clamp(chosen.pointSizeF(), 9.75, 11.0));
    }
    // Outside a Chinese locale, the system would fall back on the Japanese shapes of the same characters.
    if (currentLanguage() == "zh_CN")
        chosen.setFamilies({chosen.family(), "Noto Sans CJK SC"});
    return chosen;
}

void apply(Mode mode)
{
    // Read once, before our own palette hides the desktop's.
    static const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    if (!qobject_cast<FlatStyle *>(QApplication::style())) {
        QApplication::setStyle(new FlatStyle);
        QApplication::setFont(interfaceFont());
    }
    setDark(mode == Mode::Dark || (mode == Mode::System && desktopIsDark));
}

} // namespace sortie::theme
