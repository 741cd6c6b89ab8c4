#pragma once

#include "charts/run.h"

#include <QTreeWidget>

namespace sortie::ui {

/// The legend of overlaid runs: each one's colour and name, and the parameters in which they differ.
class RunTable : public QTreeWidget {
    Q_OBJECT

public:
    explicit RunTable(QWidget *parent = nullptr);
    void setRuns(const QList<CurvesRun> &runs);

protected:
    void changeEvent(QEvent *event) override;

private:
    void paintSwatches();
};

} // namespace sortie::ui
