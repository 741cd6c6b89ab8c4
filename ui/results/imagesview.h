#pragma once

#include "results/filteredresult.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace sortie::ui {

class DetectionTable;
class ExplainPanel;
class FilterPanel;
class ModelPane;
class ImageList;
class ThumbnailStrip;

/// The current image under each model, the strip of all images, and the controls and table beside them.
class ImagesView : public QWidget {
    Q_OBJECT

public:
    explicit ImagesView(ModelSession *session);

    [[nodiscard]] FilterPanel *filterPanel() const { return m_filter; }
    /// What is drawn on the current image.
    [[nodiscard]] models::Marks marks(int lane) const;
    /// The lane that the table lists.
    [[nodiscard]] int activeLane() const;
    /// The lane whose pane is at this place on the screen, else the first.
    [[nodiscard]] int laneAt(QPoint global) const;

signals:
    void weightsWanted();
    void imagesWanted();
    /// Says that the current image has more objects than are shown; empty once that is no longer so.
    void cutChanged(const QString &warning);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QWidget *makeStripPanel();
    void connectPane(int lane);
    void applyFilter();
    void showCurrent();
    void showFilteredResults();
    void showTable();
    void showCaption();
    void offerOrders();
    void showLanes();

    ModelSession *m_session;
    FilterPanel *m_filter;
    ExplainPanel *m_explain;
    ImageList *m_list;
    ThumbnailStrip *m_strip;
    DetectionTable *m_table;
    std::array<ModelPane *, laneCount> m_panes;
    QLabel *m_place;
    QLabel *m_caption;
    QComboBox *m_order;
    QWidget *m_stripPanel;
    ResultReaders m_readers;
    QString m_cutWarning;
    bool m_userChoseOrder = false;
    bool m_followsFirstRow = false; ///< When labels first come, unless the user picks an image.
    bool m_hadTruth = false;
};

} // namespace sortie::ui
