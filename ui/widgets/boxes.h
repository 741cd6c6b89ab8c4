#pragma once

#include <QBoxLayout>

namespace sortie::ui {

/// Empty space that takes this share of the spare room.
struct Stretch {
    int share = 0;
};

/// Empty space of a fixed size.
struct Gap {
    int pixels = 0;
};

/// One entry of a row or column. `stretch` is its share of the spare room.
class BoxItem {
public:
    BoxItem(QWidget *widget, int stretch = 0, Qt::Alignment alignment = {})
        : m_widget(widget), m_size(stretch), m_alignment(alignment)
    {
    }
    BoxItem(QLayout *layout, int stretch = 0) : m_layout(layout), m_size(stretch) {}
    BoxItem(Stretch stretch) : m_size(stretch.share) {}
    BoxItem(Gap gap) : m_size(gap.pixels), m_isGap(true) {}

    void addTo(QBoxLayout *box) const;

private:
    QWidget *m_widget = nullptr;
    QLayout *m_layout = nullptr;
    int m_size = 0;
    Qt::Alignment m_alignment;
    bool m_isGap = false;
};

using BoxItems = std::initializer_list<BoxItem>;

void addItems(QBoxLayout *box, BoxItems items);

/// For use inside another layout. A `spacing` of -1 is inherited from that layout, or from the style.
QHBoxLayout *makeHBox(BoxItems items, int spacing = -1);
QVBoxLayout *makeVBox(BoxItems items, int spacing = -1);

/// Gives `widget` its layout.
QHBoxLayout *setHBox(QWidget *widget, BoxItems items, int spacing = -1, QMargins margins = {});
QVBoxLayout *setVBox(QWidget *widget, BoxItems items, int spacing = -1, QMargins margins = {});

/// A widget with no margins around `layout`, for a splitter, a stack or a tab.
QWidget *makeWidget(QLayout *layout);

} // namespace sortie::ui
