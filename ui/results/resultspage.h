#pragma once

#include "models/exports.h"
#include "results/resultsmemory.h"
#include "widgets/page.h"

#include <functional>
#include <stop_token>

class QAbstractButton;
class QMimeData;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace sortie::ui {

class AccuracyView;
class ActivityBar;
class ExportBar;
class GalleryView;
class StateSaver;
class ModelSession;
class ImageSources;
class ImagesView;
class ResultsMessages;

/// Runs checkpoints on images, and shows what they find and where they are wrong. No call blocks.
class ResultsPage : public Page {
    Q_OBJECT

public:
    explicit ResultsPage(QWidget *parent = nullptr);

    /// Replaces the first model with a file, or with what is at an s3:// address. The images stay.
    void openWeights(const QString &path);
    /// Opens a second model beside the first.
    void compareWith(const QString &path);
    /// Images, folders, a data.yaml or labels. The first image becomes the current one.
    void addImages(const QStringList &paths);
    /// Replaces the images with those at the paths that `find` gives on another thread, unless it gives
    /// none.
    void replaceImages(const std::function<QStringList(std::stop_token)> &find);
    /// Images that a job drew, shown as they are. What was open waits behind them.
    void showGallery(const QString &title, const QStringList &paths);
    void closeGallery();
    /// Any mixture of the above, as from a drop. Two checkpoints are compared.
    void openFiles(const QStringList &paths, int lane = 0);
    /// The tiny model and the drawn images that ship with Sortie.
    void openExample();
    /// Saves the detections of the model that the table lists, under the present filter.
    void exportTo(const models::ExportTargets &targets);

    /// `namer` gives the name of the run that a weights file comes from, or nothing.
    void setRunNamer(const std::function<QString(const QString &)> &namer);
    [[nodiscard]] ResultsMemory memory() const;
    void restore(const ResultsMemory &memory);

    /// Makes it the third tab, with a button of its own. It comes from outside, since it needs the store.
    void addVersions(QWidget *view, QWidget *button);
    void showVersions();

    /// The file of the model in lane 0 or 1, once it has loaded.
    [[nodiscard]] QString weightsPath(int lane = 0) const;
    /// What is drawn on the current image: detections, best first, then missed labels.
    [[nodiscard]] models::Marks shownMarks(int lane = 0) const;
    /// Whether no model and no image is open, or on its way.
    [[nodiscard]] bool isEmpty() const;
    /// Whether anything is being loaded, listed, run or exported.
    [[nodiscard]] bool isBusy() const;

signals:
    void memoryChanged();

protected:
    bool event(QEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragLeaveEvent(QDragLeaveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void makeHeader();
    QWidget *makeWorkspace();
    QWidget *withServing(QWidget *body);
    void connectSources();
    void leaveVersions();
    void load(int lane, const QString &path);
    void chooseWeights(int lane);
    void openBucket(int lane, const QString &address);
    void chooseImages();
    void receive(const QMimeData &data, int lane);
    void showState();

    ModelSession *m_session;
    ImageSources *m_sources;
    StateSaver *m_memory;
    ResultsMessages *m_messages;
    ImagesView *m_images;
    AccuracyView *m_accuracy;
    GalleryView *m_gallery = nullptr;
    QWidget *m_versions = nullptr;
    QWidget *m_versionsButton = nullptr;
    QTabBar *m_tabs;
    ActivityBar *m_queueProgress;
    ExportBar *m_exportBar;
    QStackedWidget *m_body;
    QWidget *m_dropHighlight;
    QAbstractButton *m_compare = nullptr;
    QPushButton *m_export = nullptr;
    QPushButton *m_serve = nullptr;
    QList<QWidget *> m_workspaceButtons;
    int m_pastedCount = 0;
};

} // namespace sortie::ui
