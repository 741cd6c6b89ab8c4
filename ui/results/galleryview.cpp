#include "results/galleryview.h"

#include "results/imageview.h"
#include "support/localised.h"
#include "support/text.h"
#include "theme/icons.h"
#include "theme/painting.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "widgets/emptystate.h"

#include <QCache>
#include <QDesktopServices>
#include <QFileInfo>
#include <QImageReader>
#include <QListView>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <QStackedWidget>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QUrl>

namespace sortie::ui {

namespace {

constexpr QSize thumbnailSize(184, 84);

Result<QImage> readImage(const QString &path)
{
    QImageReader reader(path);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    const QImage image = reader.read();
    if (image.isNull())
        return makeError(ErrorCode::BadInput, Message(reader.errorString()));
    return image;
}

Result<ImageLevels> readLevels(const QString &path)
{
    SORTIE_LET(image, readImage(path));
    ImageLevels levels{image};
    while (std::min(levels.last().width(), levels.last().height()) >= 512)
        levels.append(
            levels.last().scaled(levels.last().size() / 2, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    return levels;
}

/// A thumbnail above its name.
class TileDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option,
                                 const QModelIndex & /*index*/) const override
    {
        return thumbnailSize +
               QSize(2 * theme::space::small, option.fontMetrics.height() + theme::space::page);
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        using namespace theme;
        const QRect tile(option.rect.topLeft(), sizeHint(option, index) - QSize(0, space::tiny));
        const bool isChosen = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        if (isChosen)
            drawBox(painter, tile, tint(Color::Accent), color(Color::Accent));
        const QRect place(tile.topLeft() + QPoint(space::small, space::small), thumbnailSize);
        const auto thumbnail = index.data(Qt::DecorationRole).value<QPixmap>();
        QRect image({}, thumbnail.isNull() ? QSize(space::page, space::page)
                                           : thumbnail.size().scaled(thumbnailSize, Qt::KeepAspectRatio));
        image.moveCenter(place.center());
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        if (thumbnail.isNull())
            icon("image", Color::Border).paint(painter, image);
        else
            painter->drawPixmap(image, thumbnail);
        painter->setFont(font(Text::Caption));
        painter->setPen(color(isChosen ? Color::Text : Color::Muted));
        painter->drawText(
            QRect(place.bottomLeft(), QPoint(place.right(), tile.bottom())), Qt::AlignCenter,
            painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, place.width()));
        painter->restore();
    }
};

} // namespace

/// Reads a thumbnail when it is first asked for, so that thousands of images cost no more than those in
/// sight.
class GalleryList : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setPaths(const QStringList &paths)
    {
        beginResetModel();
        m_reading.cancel();
        m_thumbnails.clear();
        m_paths = paths;
        endResetModel();
    }

    [[nodiscard]] QString pathAt(int row) const { return m_paths.value(row); }
    [[nodiscard]] int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_paths.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override
    {
        if (role == Qt::DisplayRole)
            return QFileInfo(pathAt(index.row())).fileName();
        if (role != Qt::DecorationRole)
            return {};
        if (const QPixmap *thumbnail = m_thumbnails.object(index.row()))
            return *thumbnail;
        if (!m_reading.isRunning())
            const_cast<GalleryList *>(this)->readThumbnail(index.row());
        return {};
    }

private:
    void readThumbnail(int row)
    {
        m_reading.run(
            [path = pathAt(row)](std::stop_token) {
                const QImage image = readImage(path).valueOr({});
                return image.isNull()
                           ? image
                           : image.scaled(2 * thumbnailSize, Qt::KeepAspectRatio, Qt::SmoothTransformation);
            },
            [this, row](const QImage &thumbnail) {
                m_thumbnails.insert(row, new QPixmap(QPixmap::fromImage(thumbnail)));
                // Of all rows, so that the view asks for the next one that it lacks.
                emit dataChanged(index(0), index(int(m_paths.size()) - 1), {Qt::DecorationRole});
            });
    }

    QStringList m_paths;
    QCache<int, QPixmap> m_thumbnails{200};
    Background m_reading;
};

GalleryView::GalleryView(QWidget *parent)
    : QWidget(parent), m_images(new GalleryList(this)), m_list(new QListView), m_view(new ImageView),
      m_failure(new EmptyState("error", {}, {})), m_stage(new QStackedWidget),
      m_title(new ElidedLabel(theme::Text::Heading)), m_caption(new ElidedLabel(theme::Text::Muted))
{
    setObjectName("gallery");
    setNames(m_list, "galleryList", tr("The job's images"));
    m_list->setModel(m_images);
    m_list->setItemDelegate(new TileDelegate(m_list));
    m_list->setUniformItemSizes(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->viewport()->setAutoFillBackground(false);
    m_list->setFixedWidth(thumbnailSize.width() + 2 * theme::space::small + theme::space::tiny +
                          m_list->verticalScrollBar()->sizeHint().width());
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &GalleryView::showCurrent);
    setNames(m_view, "galleryImage", tr("The chosen image"));
    m_failure->setObjectName("galleryFailure");
    m_stage->addWidget(m_view);
    m_stage->addWidget(m_failure);

    QLayout *right = makeVBox({makeHeader(), {m_stage, 1}});
    setHBox(this, {m_list, {right, 1}});
}

QLayout *GalleryView::makeHeader()
{
    QPushButton *folder = makeButton(tr("Show Folder"), "galleryFolder", "folder");
    connect(folder, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(currentPath()).path())); });
    QToolButton *close = makeIconButton("close", tr("Close these images"), "closeGallery");
    connect(close, &QToolButton::clicked, this, &GalleryView::closed);
    QLayout *titles = makeVBox({m_title, m_caption}, 0);
    return makeHBox({{titles, 1}, folder, close});
}

void GalleryView::setImages(const QString &title, const QStringList &paths)
{
    m_reading.cancel();
    m_shownPath.clear();
    m_view->setImage({}, {});
    m_title->setText(title);
    m_images->setPaths(paths);
    m_list->setCurrentIndex(m_images->index(0));
}

bool GalleryView::isEmpty() const
{
    return m_images->rowCount({}) == 0;
}

QString GalleryView::currentPath() const
{
    return m_images->pathAt(m_list->currentIndex().row());
}

void GalleryView::showCurrent()
{
    const QString path = currentPath();
    if (path.isEmpty())
        return;
    const QString name = QFileInfo(path).fileName();
    m_caption->setText(tr("Image %1 of %2 · %3")
                           .arg(QString::number(m_list->currentIndex().row() + 1),
                                QString::number(m_images->rowCount({})), name));
    m_reading.run([path](std::stop_token) { return readLevels(path); },
                  [this, path, name](const Result<ImageLevels> &levels) {
                      m_shownPath = path;
                      m_stage->setCurrentIndex(levels ? 0 : 1);
                      if (!levels)
                          return m_failure->setText(
                              tr("%1 cannot be shown").arg(name),
                              tr("%1. Show Folder leads to the file.").arg(localised(levels.error())));
                      m_view->setImage(*levels, levels->first().size());
                      m_view->setFraming({});
                  });
}

} // namespace sortie::ui
