#pragma once

#include "spec/load.h"

#include <QWidget>

class QComboBox;

namespace sortie::ui {

/// How many GPUs one launch takes, whatever its spec says.
class GpuChoice : public QWidget {
    Q_OBJECT

public:
    explicit GpuChoice(const spec::Accelerators &inSpec, QWidget *parent = nullptr);

    /// 0 for none, and below 1 for a share.
    void choose(double count);
    [[nodiscard]] spec::LoadedSpec appliedTo(const spec::LoadedSpec &loaded) const;

signals:
    void changed();

private:
    QComboBox *m_box;
};

} // namespace sortie::ui
