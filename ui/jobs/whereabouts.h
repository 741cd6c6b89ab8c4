#pragma once

#include "store/records.h"
#include "widgets/banner.h"

namespace sortie::ui {

/// Names a job's folders in buckets, and what it wrote that is no output and stays on its machine.
class Whereabouts : public Banner {
    Q_OBJECT

public:
    explicit Whereabouts(QWidget *parent = nullptr);

    /// It is hidden while there is neither.
    void showJob(const store::Job &job);
};

} // namespace sortie::ui
