#pragma once

#include "models/image.h"
#include "support/background.h"

#include <QCache>

#include <array>

namespace sortie::models {
class Worker;
}

namespace sortie::ui {

/// Two models can be open side by side. Each has a lane: its worker, and its own results for every image.
inline constexpr int laneCount = 2;

/// A worker that the window's thread may let go of: ending one waits for its process.
std::shared_ptr<models::Worker> makeWorker();

struct OpenModel {
    detection::LoadRequest request;
    detection::ModelInfo info;
    QString run; ///< The name of the job or version that it comes from, or of a folder that tells it from the
                 ///< other model.

    [[nodiscard]] QString path() const;
    /// "best.pt", after its run's name, or after its run's folder where that has the usual layout.
    [[nodiscard]] QString name() const;
    /// Candidates are kept down to this score. It is higher where each one costs a mask or a second stage.
    [[nodiscard]] float lowestConfidence() const;
};

struct ImageEntry {
    struct Run {
        std::shared_ptr<const detection::Detections> candidates; ///< Null until the model has seen the image.
        float milliseconds = 0;
        float bestCut = 0;
    };

    models::Image image;
    QSize size;
    QByteArray thumbnail; ///< JPEG, so that a large folder fits in memory.
    Message conversion;
    std::optional<Error> error;
    std::array<Run, laneCount> runs;
    bool hasKilledWorker = false;
};

/// A decoded image, then the same at half the size, and so on: drawing shrinks by no more than half.
using ImageLevels = QList<QImage>;

/// The open models and images. Runs every model on every image in the background, the current one first.
class ModelSession : public QObject {
    Q_OBJECT

public:
    explicit ModelSession(QObject *parent = nullptr);

    /// Gives the name of the run that a weights file comes from, or nothing.
    using RunNamer = std::function<QString(const QString &)>;
    void setRunNamer(RunNamer namer) { m_runNamer = std::move(namer); }

    /// The lane keeps the model that it has until this one has loaded.
    void load(int lane, const detection::LoadRequest &request);
    /// A model that is left alone moves into the first lane.
    void closeModel(int lane);
    [[nodiscard]] const std::optional<OpenModel> &model(int lane) const { return m_lanes.at(lane).model; }
    /// The file that is being loaded, or nothing.
    [[nodiscard]] QString loadingPath(int lane) const { return m_lanes.at(lane).loadingPath; }
    /// Whether the lane has a model, or is loading one.
    [[nodiscard]] bool isInUse(int lane) const { return model(lane) || !loadingPath(lane).isEmpty(); }
    void cancelLoading(int lane);

    /// One that is there already takes the new labels, and is run again if its file has changed. The first
    /// becomes the current one.
    void addImages(const models::Images &images);
    /// Leaves these and the pasted ones. Those that were there keep their order and, if unchanged, their
    /// results.
    void replaceImages(const models::Images &images);
    void clearImages();
    [[nodiscard]] const QList<ImageEntry> &entries() const { return m_entries; }
    [[nodiscard]] models::Images images() const;

    void setCurrent(int position);
    [[nodiscard]] int current() const { return m_current; }
    /// Empty while there is none.
    [[nodiscard]] ImageEntry currentEntry() const { return m_entries.value(m_current); }
    /// Empty until the current image is decoded.
    [[nodiscard]] ImageLevels currentPixels() const;

    /// While paused or held, only the current image is run. Pausing is the user's; holding makes room for
    /// other work.
    void setPaused(bool paused);
    void hold(bool held);
    [[nodiscard]] bool isPaused() const { return m_paused; }
    [[nodiscard]] bool isHeld() const { return m_holds > 0; }
    /// Whether a model is loading or an image is being run.
    [[nodiscard]] bool isWorking() const;
    [[nodiscard]] int doneCount() const { return m_doneCount; }
    [[nodiscard]] bool isDone() const { return m_doneCount == m_entries.size(); }

signals:
    void modelsChanged();
    void loadingChanged();
    void modelLoaded(int lane);
    void loadFailed(int lane, const sortie::detection::LoadRequest &request, const sortie::Error &error);
    void imagesChanged();
    void imagesCleared();
    void entryChanged(int position);
    void currentChanged();
    void progressChanged();
    /// The next image starts it again.
    void workerDied(const sortie::Error &error);

private:
    struct Lane {
        std::optional<OpenModel> model;
        std::shared_ptr<models::Worker> worker;
        QString loadingPath;
    };
    /// With no lane, it only decodes.
    struct Step {
        int position = 0;
        std::optional<int> lane;
        bool isForShow = false;
    };
    struct Outcome;

    [[nodiscard]] std::optional<Step> stepFor(int position) const;
    void fillFirstLane();
    void nameRuns();
    void restart();
    void advance();
    void start(const Step &step);
    void record(const Step &step, Outcome outcome);
    void replaceWorker(int lane, std::shared_ptr<models::Worker> worker);

    RunNamer m_runNamer;
    std::array<Lane, laneCount> m_lanes;
    std::array<Background, laneCount> m_loaders;
    std::shared_ptr<models::Worker> m_decoder; ///< While there is no model.
    QList<ImageEntry> m_entries;
    QHash<QString, int> m_positions;
    QCache<int, ImageLevels> m_pixels;
    Background m_runner;
    const models::Worker *m_busyWorker = nullptr;
    bool m_stepIsStale = false;
    int m_current = -1;
    int m_doneCount = 0;
    int m_holds = 0;
    bool m_paused = false;
};

} // namespace sortie::ui
