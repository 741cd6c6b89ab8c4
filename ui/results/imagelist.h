#pragma once

#include "results/filteredresult.h"

#include <QAbstractListModel>
#include <QPixmap>
#include <QTimer>

namespace sortie::ui {

/// The session's images in the order of the strip, each with its tally under the present filter.
class ImageList : public QAbstractListModel {
    Q_OBJECT

public:
    enum class Order { Added, WorstFirst, MostDifferent };

    ImageList(ModelSession *session, QObject *parent);

    void setFilter(const ResultFilter &filter);
    void setOrder(Order order);
    [[nodiscard]] Order order() const { return m_order; }

    [[nodiscard]] int positionAt(int row) const { return m_positions.at(row); }
    [[nodiscard]] QModelIndex indexOf(int position) const { return index(m_rows.value(position, -1)); }
    [[nodiscard]] const ImageEntry &entryAt(int row) const
    {
        return m_session->entries().at(positionAt(row));
    }
    [[nodiscard]] const ImageTally &tallyAt(int row) const { return m_tallies.at(positionAt(row)); }
    /// Null until the image has been read.
    [[nodiscard]] QPixmap thumbnailAt(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

signals:
    void sorted();

private:
    void reload();
    void update(int position);
    void tallyAll();
    void arrange();

    ModelSession *m_session;
    ResultFilter m_filter;
    ResultReaders m_readers;
    Order m_order = Order::Added;
    QList<int> m_positions; ///< By row.
    QList<int> m_rows;      ///< By position.
    QList<ImageTally> m_tallies;
    QSet<int> m_updatedMeanwhile; ///< Newer than what tallyAll() is working on.
    bool m_needsArranging = false;
    mutable QCache<int, QPixmap> m_thumbnails{200};
    QTimer m_settle;
    Background m_tallying;
};

} // namespace sortie::ui
