#pragma once

#include "widgets/card.h"

class QLabel;
class QPushButton;
class QStackedWidget;
class QToolButton;

namespace sortie::ui {

class EmptyState;
class ModelSession;
class ImageView;

/// One lane's model: its name and facts, above the current image as that model sees it.
class ModelPane : public Card {
    Q_OBJECT

public:
    ModelPane(ModelSession *session, int lane);

    [[nodiscard]] ImageView *view() const { return m_view; }

signals:
    void weightsWanted();
    void imagesWanted();

private:
    void showModel();
    void showImage();
    void editSettings();

    ModelSession *m_session;
    int m_lane;
    QLabel *m_letter;
    QLabel *m_name;
    QLabel *m_facts;
    QPushButton *m_open;
    QToolButton *m_settings;
    QToolButton *m_close;
    QStackedWidget *m_stack;
    ImageView *m_view;
    EmptyState *m_noImages;
    EmptyState *m_failure;
};

/// "A" or "B", and the colour that goes with it.
QString letterOf(int lane);
QColor laneColor(int lane);

} // namespace sortie::ui
