#pragma once

#include <QStyledItemDelegate>

namespace sortie::ui {

/// Shows a number from 0 to 1 with a bar beside it.
class BarDelegate : public QStyledItemDelegate {
public:
    static constexpr int colorRole = Qt::UserRole + 1;

    BarDelegate(int decimals, QObject *parent) : QStyledItemDelegate(parent), m_decimals(decimals) {}

    [[nodiscard]] QString displayText(const QVariant &value, const QLocale &locale) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

private:
    int m_decimals;
};

} // namespace sortie::ui
