#pragma once

#include <QPushButton>
#include <QSet>

class QLineEdit;
class QListWidget;

namespace sortie::ui {

/// A button that opens a searchable list of classes to tick.
class ClassPicker : public QPushButton {
    Q_OBJECT

public:
    ClassPicker();

    struct Class {
        QString name;
        QColor color;
    };

    /// Classes that were hidden before stay hidden.
    void setClasses(const QList<Class> &classes);
    [[nodiscard]] QSet<QString> hiddenClasses() const;

signals:
    void changed();

private:
    void search(const QString &text);
    void tickListed(Qt::CheckState state);
    void announce();

    QLineEdit *m_search;
    QListWidget *m_list;
};

/// A dot of the colour, to stand before a class's name.
QIcon classDot(const QColor &color);

} // namespace sortie::ui
