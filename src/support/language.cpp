#include "support/language.h"

#include "base/message.h"
#include "support/paths.h"
#include "support/settings.h"

#include <QCoreApplication>
#include <QDir>
#include <QLocale>
#include <QSettings>
#include <QTranslator>

namespace sortie {

namespace {

constexpr auto english = "en";
constexpr auto settingsKey = "appearance/language";

/// Lets tr("%n job(s)", nullptr, n) read "1 job" and "2 jobs" wherever no translation has the text.
class EnglishPlurals : public QTranslator {
public:
    using QTranslator::QTranslator;

    [[nodiscard]] bool isEmpty() const override { return false; }

    QString translate(const char * /*context*/, const char *source, const char * /*disambiguation*/,
                      int count) const override
    {
        return count < 0 ? QString() : QString::fromStdString(englishPlural(source, count));
    }
};

QString &languageInUse()
{
    static QString code = english;
    return code;
}

/// The language of ours that a name such as "zh-Hans-CN" or "en_GB.UTF-8" means, if any.
QString languageCalled(const QString &name)
{
    const QLocale wanted(name);
    for (const Language &language : languages()) {
        const QLocale offered(language.code);
        if (offered.language() == wanted.language() && offered.script() == wanted.script())
            return language.code;
    }
    return {};
}

} // namespace

QList<Language> languages()
{
    QList<Language> found{{english, "English"}};
    for (const QFileInfo &file : QDir(":/translations").entryInfoList({"sortie_*.qm"})) {
        const QString code = file.baseName().section('_', 1);
        found.append({code, QLocale(code).nativeLanguageName()});
    }
    return found;
}

QString savedLanguage()
{
    return QSettings(paths::settingsFile(), QSettings::IniFormat).value(settingsKey).toString();
}

void saveLanguage(const QString &code)
{
    logIfFailed(saveSettings({{settingsKey, code}}));
}

QString preferredLanguage()
{
    const QStringList choices = QStringList{qEnvironmentVariable("SORTIE_LANGUAGE"), savedLanguage()} +
                                QLocale::system().uiLanguages();
    for (const QString &choice : choices) {
        if (QString code = choice.isEmpty() ? choice : languageCalled(choice); !code.isEmpty())
            return code;
    }
    return english;
}

void useLanguage(const QString &code)
{
    qDeleteAll(qApp->findChildren<QTranslator *>(Qt::FindDirectChildrenOnly));
    QCoreApplication::installTranslator(new EnglishPlurals(qApp));
    languageInUse() = code;
    // English goes with the formats of any country. Another language brings its own, unless the system has
    // them.
    const bool keepsFormats = code == english || QLocale::system().language() == QLocale(code).language();
    QLocale::setDefault(keepsFormats ? QLocale::system() : QLocale(code));
    if (code == english)
        return;
    for (const QString &catalogue : {"qtbase_" + code + ".qm", "sortie_" + code + ".qm"}) {
        auto *translator = new QTranslator(qApp);
        if (translator->load(":/translations/" + catalogue))
            QCoreApplication::installTranslator(translator);
    }
}

QString currentLanguage()
{
    return languageInUse();
}

} // namespace sortie
