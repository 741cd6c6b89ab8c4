#include "widgets/splittersizes.h"

#include "support/paths.h"
#include "support/settings.h"

#include <QEvent>
#include <QSettings>
#include <QSplitter>

namespace sortie::ui {
namespace {

/// Saves when the handle is let go, not at each step of the drag.
class SizeSaver : public QObject {
public:
    SizeSaver(QSplitter *splitter, QString key)
        : QObject(splitter), m_splitter(splitter), m_key(std::move(key))
    {
    }

protected:
    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() == QEvent::MouseButtonRelease)
            logIfFailed(saveSettings({{m_key, m_splitter->saveState()}}));
        return false;
    }

private:
    QSplitter *m_splitter;
    QString m_key;
};

} // namespace

void rememberSizes(QSplitter *splitter, const QString &name)
{
    const QString key = "window/" + name;
    splitter->setObjectName(name);
    splitter->restoreState(QSettings(paths::settingsFile(), QSettings::IniFormat).value(key).toByteArray());
    auto *saver = new SizeSaver(splitter, key);
    for (int i = 1; i < splitter->count(); ++i)
        splitter->handle(i)->installEventFilter(saver);
}

} // namespace sortie::ui
