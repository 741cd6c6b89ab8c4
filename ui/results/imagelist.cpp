#include "results/imagelist.h"

#include "support/localised.h"
#include "widgets/controls.h"

#include <numeric>

namespace sortie::ui {

ImageList::ImageList(ModelSession *session, QObject *parent) : QAbstractListModel(parent), m_session(session)
{
    m_settle.setSingleShot(true);
    m_settle.setInterval(60);
    connect(&m_settle, &QTimer::timeout, this, &ImageList::tallyAll);
    connect(session, &ModelSession::imagesChanged, this, &ImageList::reload);
    connect(session, &ModelSession::entryChanged, this, &ImageList::update);
    connect(session, &ModelSession::modelsChanged, this, [this] { setFilter(m_filter); });
    // Sorting waits for the last image, so that the strip holds still under the pointer.
    connect(session, &ModelSession::progressChanged, this, [this] {
        if (m_needsArranging && (m_session->isDone() || m_session->isPaused()))
            arrange();
    });
}

void ImageList::setFilter(const ResultFilter &filter)
{
    m_filter = filter;
    m_readers = readersOf(*m_session, filter);
    m_tallying.cancel();
    m_settle.start();
}

void ImageList::setOrder(Order order)
{
    m_order = order;
    arrange();
}

void ImageList::reload()
{
    beginResetModel();
    const qsizetype count = m_session->entries().size();
    m_positions.resize(count);
    std::iota(m_positions.begin(), m_positions.end(), 0);
    m_rows = m_positions;
    m_tallies.resize(count);
    m_thumbnails.clear();
    endResetModel();
    setFilter(m_filter);
}

void ImageList::update(int position)
{
    const ImageTally before =
        std::exchange(m_tallies[position], tallyOf(m_session->entries()[position], m_readers));
    const ImageTally &now = m_tallies[position];
    m_needsArranging =
        m_needsArranging || now.mistakes != before.mistakes || now.differences != before.differences;
    m_updatedMeanwhile.insert(position);
    emit dataChanged(indexOf(position), indexOf(position));
}

void ImageList::tallyAll()
{
    m_updatedMeanwhile.clear();
    const auto work = [entries = m_session->entries(), readers = m_readers](std::stop_token stop) mutable {
        QList<ImageTally> tallies;
        for (qsizetype i = 0; i < entries.size() && !stop.stop_requested(); ++i)
            tallies.append(tallyOf(entries.at(i), readers));
        return tallies;
    };
    m_tallying.run(work, [this](QList<ImageTally> tallies) {
        for (const int position : std::as_const(m_updatedMeanwhile))
            tallies[position] = m_tallies[position];
        m_tallies = std::move(tallies);
        arrange();
    });
}

void ImageList::arrange()
{
    m_needsArranging = false;
    emit layoutAboutToBeChanged();
    const QList<int> before = m_positions;
    std::iota(m_positions.begin(), m_positions.end(), 0);
    if (m_order != Order::Added) {
        std::ranges::stable_sort(m_positions, std::greater(), [this](int position) {
            const ImageTally &tally = m_tallies.at(position);
            return m_order == Order::WorstFirst ? tally.mistakes.value_or(-1) : tally.differences;
        });
    }
    for (int row = 0; row < m_positions.size(); ++row)
        m_rows[m_positions[row]] = row;
    for (const QModelIndex &held : persistentIndexList())
        changePersistentIndex(held, indexOf(before[held.row()]));
    emit layoutChanged();
    emit sorted();
}

QPixmap ImageList::thumbnailAt(int row) const
{
    if (const QPixmap *cached = m_thumbnails.object(positionAt(row)))
        return *cached;
    QPixmap thumbnail;
    if (thumbnail.loadFromData(entryAt(row).thumbnail, "jpeg"))
        m_thumbnails.insert(positionAt(row), new QPixmap(thumbnail));
    return thumbnail;
}

int ImageList::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_positions.size());
}

QVariant ImageList::data(const QModelIndex &index, int role) const
{
    // The session's list changes just before this one is reset.
    if (!index.isValid() || positionAt(index.row()) >= m_session->entries().size())
        return {};
    const ImageEntry &entry = entryAt(index.row());
    if (role == Qt::DisplayRole)
        return entry.image.name();
    if (role != Qt::ToolTipRole && role != Qt::AccessibleDescriptionRole)
        return {};
    const ImageTally &tally = tallyAt(index.row());
    QStringList lines{entry.image.name()};
    if (entry.error)
        lines.append(localised(*entry.error));
    else if (tally.isKnown)
        lines.append(tally.answer.isEmpty() ? tr("Objects: %1").arg(tally.objects) : tally.answer);
    if (tally.mistakes)
        lines.append(tr("Mistakes: %1").arg(*tally.mistakes));
    if (m_readers[1])
        lines.append(tr("Differences between the models: %1").arg(tally.differences));
    return role == Qt::ToolTipRole ? plainToolTip(lines.join('\n')) : lines.join('\n');
}

} // namespace sortie::ui
