#pragma once

#include <QWidget>

namespace sortie::ui {

/// What the page shows before it has a model or an image.
class WelcomeView : public QWidget {
    Q_OBJECT

public:
    WelcomeView();

signals:
    void weightsWanted();
    void bucketWanted();
    void exampleWanted();
};

} // namespace sortie::ui
