#pragma once

#include "theme/theme.h"

#include <QWidget>

namespace sortie::core {
struct TrackedJob;
}

namespace sortie::ui {

/// A job's stages in a row, from the upload to the download, each with its time.
class StepTimeline : public QWidget {
    Q_OBJECT

public:
    explicit StepTimeline(QWidget *parent = nullptr);

    void showJob(const core::TrackedJob &job);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    struct Stage {
        enum class State { Waiting, Active, Done, Failed, Stopped };
        QString name;
        QString note;
        State state = State::Waiting;
    };

    static void drawMark(QPainter &painter, const QRectF &circle, Stage::State state);

    QList<Stage> m_stages;
};

} // namespace sortie::ui
