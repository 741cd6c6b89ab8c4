#pragma once

#include "results/resultsmemory.h"

#include <QObject>

namespace sortie::ui {

class ModelSession;
class ImageSources;

/// Says when the open models and images are worth remembering, and opens remembered ones again.
class StateSaver : public QObject {
    Q_OBJECT

public:
    StateSaver(ModelSession *session, ImageSources *sources);

    [[nodiscard]] ResultsMemory memory() const;
    void restore(const ResultsMemory &memory);

signals:
    void changed();

private:
    void report();

    ModelSession *m_session;
    ImageSources *m_sources;
    bool m_isStale = false;
};

} // namespace sortie::ui
