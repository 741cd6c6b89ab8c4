#pragma once

#include <QList>
#include <QString>

class QLabel;
class QLayout;

namespace sortie::ui {

/// The top of a machine's card: an icon, columns of two `labels` each, which share the width by `stretches`,
/// and any `buttons`.
QLayout *makeCardGrid(const QString &iconName, const QList<QLabel *> &labels, const QList<int> &stretches,
                      QLayout *buttons = nullptr);

} // namespace sortie::ui
