#pragma once

#include "workflows/storage/diskreport.h"

#include <QWidget>

namespace sortie::ui {

QColor colorOf(protocol::HoldingKind kind);

/// A rounded bar that the kinds share by their sizes. With one kind and a square size, it is that kind's dot.
class StorageBar : public QWidget {
public:
    explicit StorageBar(int height);

    void setParts(const core::HoldingList &parts);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    core::HoldingList m_kinds;
};

} // namespace sortie::ui
