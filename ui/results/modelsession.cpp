#include "results/modelsession.h"

#include "base/units.h"
#include "models/tasks/task.h"
#include "models/worker.h"
#include "support/filenames.h"

#include <QBuffer>

#include <thread>

namespace sortie::ui {

using namespace detection;

namespace {

constexpr int shownSide = 6144;
constexpr int thumbnailSide = 224;
constexpr qsizetype pixelCacheBytes = 320 * mebibyte; // More than the largest image takes.

ImageLevels levelsOf(Pixels pixels)
{
    ImageLevels levels{models::imageOf(std::move(pixels)).convertToFormat(QImage::Format_RGB32)};
    while (std::max(levels.last().width(), levels.last().height()) >= 2 * thumbnailSide) {
        const QSize half = (levels.last().size() / 2).expandedTo({1, 1});
        levels.append(levels.last().scaled(half, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }
    return levels;
}

QByteArray jpegOf(const QImage &image)
{
    QBuffer buffer;
    image.save(&buffer, "jpeg", 85);
    return buffer.data();
}

} // namespace

std::shared_ptr<models::Worker> makeWorker()
{
    return {new models::Worker,
            [](models::Worker *worker) { std::thread([worker] { delete worker; }).detach(); }};
}

QString OpenModel::path() const
{
    return pathFromBytes(request.path);
}

QString OpenModel::name() const
{
    const QString file = path().section('/', -1);
    if (!run.isEmpty())
        return run + " · " + file;
    return path().section('/', -2, -2) == "weights" && (file == "best.pt" || file == "last.pt")
               ? path().section('/', -3, -3) + '/' + file
               : file;
}

float OpenModel::lowestConfidence() const
{
    return info.sizeIsShorterSide ? 0.05F : models::taskOf(info.task).lowestConfidence();
}

struct ModelSession::Outcome {
    Result<Prediction> prediction;
    ImageLevels levels;
    QByteArray thumbnail;
};

ModelSession::ModelSession(QObject *parent) : QObject(parent), m_pixels(pixelCacheBytes) {}

void ModelSession::load(int lane, const LoadRequest &request)
{
    const auto worker = makeWorker();
    m_lanes.at(lane).loadingPath = pathFromBytes(request.path);
    m_loaders.at(lane).run([worker, request](std::stop_token stop) { return worker->load(request, stop); },
                           [this, lane, worker, request](const Result<ModelInfo> &info) {
                               m_lanes.at(lane).loadingPath.clear();
                               if (info) {
                                   replaceWorker(lane, worker);
                                   m_lanes.at(lane).model = {request, *info};
                                   restart();
                                   emit modelLoaded(lane);
                               } else {
                                   emit loadFailed(lane, request, info.error());
                                   advance();
                               }
                               fillFirstLane();
                               emit loadingChanged();
                           });
    emit loadingChanged();
}

void ModelSession::cancelLoading(int lane)
{
    m_loaders.at(lane).cancel();
    m_lanes.at(lane).loadingPath.clear();
    fillFirstLane();
    emit loadingChanged();
    advance();
}

void ModelSession::replaceWorker(int lane, std::shared_ptr<models::Worker> worker)
{
    // Cancelling kills the process, so it is only for a worker that is not needed again.
    if (m_busyWorker == m_lanes.at(lane).worker.get() || m_busyWorker == m_decoder.get())
        m_runner.cancel();
    m_decoder.reset();
    m_lanes.at(lane).worker = std::move(worker);
    for (ImageEntry &entry : m_entries) {
        entry.runs.at(lane) = {};
        entry.error.reset();
        entry.hasKilledWorker = false;
    }
}

void ModelSession::closeModel(int lane)
{
    m_loaders.at(lane).cancel();
    replaceWorker(lane, nullptr);
    m_lanes.at(lane) = {};
    restart();
    fillFirstLane();
    emit loadingChanged();
}

void ModelSession::fillFirstLane()
{
    if (model(0) || m_loaders[0].isRunning() || !model(1) || m_loaders[1].isRunning())
        return;
    std::swap(m_lanes[0], m_lanes[1]);
    for (ImageEntry &entry : m_entries)
        std::swap(entry.runs[0], entry.runs[1]);
    m_stepIsStale = true;
    restart();
}

void ModelSession::nameRuns()
{
    for (Lane &lane : m_lanes) {
        if (lane.model)
            lane.model->run = m_runNamer ? m_runNamer(lane.model->path()) : QString();
    }
    if (!model(0) || !model(1) || model(0)->name() != model(1)->name() ||
        model(0)->path() == model(1)->path())
        return;
    int part = -2;
    while (model(0)->path().section('/', part, -2) == model(1)->path().section('/', part, -2))
        --part;
    for (Lane &lane : m_lanes) {
        const QString folder = lane.model->path().section('/', part, part);
        lane.model->run = lane.model->run.isEmpty() ? folder : lane.model->run + " · " + folder;
    }
}

void ModelSession::restart()
{
    nameRuns();
    m_doneCount = 0;
    m_paused = false;
    emit modelsChanged();
    advance();
}

void ModelSession::addImages(const models::Images &images)
{
    for (const models::Image &image : images) {
        const int known = m_positions.value(image.path, -1);
        if (known < 0) {
            m_positions.insert(image.path, int(m_entries.size()));
            m_entries.append({image});
            continue;
        }
        ImageEntry &entry = m_entries[known];
        const auto truth = image.truth ? image.truth : entry.image.truth;
        if (entry.error || entry.image.modified != image.modified) {
            entry = {image};
            m_pixels.remove(known);
            m_doneCount = std::min(m_doneCount, known);
            m_stepIsStale = true;
        }
        entry.image.truth = truth;
    }
    m_paused = false;
    emit imagesChanged();
    setCurrent(images.isEmpty() ? m_current : m_positions[images.first().path]);
}

void ModelSession::replaceImages(const models::Images &images)
{
    QHash<QString, const models::Image *> wanted;
    for (const models::Image &image : images)
        wanted.insert(image.path, &image);
    QList<ImageEntry> entries;
    bool filesChanged = false;
    bool labelsChanged = false;
    for (const ImageEntry &entry : std::as_const(m_entries)) {
        const models::Image *now =
            entry.image.bytes.isEmpty() ? wanted.value(entry.image.path) : &entry.image;
        const bool isSameFile = now && now->modified == entry.image.modified;
        filesChanged = filesChanged || !isSameFile;
        if (!now)
            continue;
        const auto &before = entry.image.truth;
        labelsChanged =
            labelsChanged || (before && now->truth ? *before != *now->truth : before != now->truth);
        entries.emplace_back(isSameFile ? entry : ImageEntry()).image = *now;
    }
    for (const models::Image &image : images) {
        if (!m_positions.contains(image.path))
            entries.append({image});
    }
    if (!filesChanged && !labelsChanged && entries.size() == m_entries.size())
        return;

    const QString current = currentEntry().image.path;
    m_entries = entries;
    m_positions.clear();
    for (int position = 0; position < m_entries.size(); ++position)
        m_positions.insert(m_entries.at(position).image.path, position);
    if (filesChanged) {
        m_pixels.clear();
        m_doneCount = 0;
        m_stepIsStale = true;
    }
    const int position = m_positions.value(current, m_entries.isEmpty() ? -1 : 0);
    m_current = position;
    emit imagesChanged();
    setCurrent(position);
}

void ModelSession::clearImages()
{
    m_entries.clear();
    m_positions.clear();
    m_pixels.clear();
    m_doneCount = 0;
    m_stepIsStale = true;
    m_current = -1;
    emit imagesChanged();
    setCurrent(-1);
    emit imagesCleared();
}

models::Images ModelSession::images() const
{
    models::Images images;
    for (const ImageEntry &entry : m_entries)
        images.append(entry.image);
    return images;
}

void ModelSession::setCurrent(int position)
{
    m_current = position;
    emit currentChanged();
    advance();
}

ImageLevels ModelSession::currentPixels() const
{
    const ImageLevels *levels = m_pixels.object(m_current);
    return levels ? *levels : ImageLevels();
}

void ModelSession::setPaused(bool paused)
{
    m_paused = paused;
    advance();
}

bool ModelSession::isWorking() const
{
    return m_runner.isRunning() || std::ranges::any_of(m_loaders, &Background::isRunning);
}

void ModelSession::hold(bool held)
{
    m_holds += held ? 1 : -1;
    advance();
}

std::optional<ModelSession::Step> ModelSession::stepFor(int position) const
{
    const ImageEntry &entry = m_entries[position];
    if (entry.error)
        return {};
    const bool isForShow = position == m_current && !m_pixels.contains(position);
    for (int lane = 0; lane < laneCount; ++lane) {
        if (model(lane) && !entry.runs.at(lane).candidates)
            return Step{position, lane, isForShow};
    }
    if (isForShow || entry.size.isEmpty())
        return Step{position, {}, isForShow};
    return {};
}

void ModelSession::advance()
{
    std::optional<Step> next;
    while (!isDone() && !(next = stepFor(m_doneCount)))
        ++m_doneCount;
    if (m_paused || m_holds > 0)
        next.reset();
    if (const auto urgent = m_current >= 0 ? stepFor(m_current) : std::nullopt)
        next = urgent;
    // Images wait for the first model, so that they are decoded once for it and for the screen.
    const bool awaitsModel = !model(0) && !loadingPath(0).isEmpty();
    if (next && !awaitsModel && !m_runner.isRunning())
        start(*next);
    emit progressChanged();
}

void ModelSession::start(const Step &step)
{
    const ImageEntry &entry = m_entries[step.position];
    PredictRequest request = entry.image.request();
    request.pixelsSide = step.isForShow ? shownSide : entry.thumbnail.isEmpty() ? thumbnailSide : 0;
    request.output = step.lane ? Output::Candidates : Output::Nothing;
    if (step.lane) {
        request.confidence = model(*step.lane)->lowestConfidence();
        request.iou = model(*step.lane)->info.defaultIou;
    }
    std::shared_ptr<models::Worker> worker = m_lanes.at(step.lane.value_or(0)).worker;
    if (!worker)
        worker = m_decoder = m_decoder ? m_decoder : makeWorker();
    m_busyWorker = worker.get();
    m_stepIsStale = false;
    const auto work = [worker, request = std::move(request)](std::stop_token stop) {
        Outcome outcome{worker->predict(request, stop), {}, {}};
        if (outcome.prediction && request.pixelsSide > 0) {
            outcome.levels = levelsOf(std::move(outcome.prediction->pixels));
            outcome.thumbnail = jpegOf(outcome.levels.last());
        }
        return outcome;
    };
    m_runner.run(work, [this, step](Outcome outcome) {
        if (!m_stepIsStale)
            record(step, std::move(outcome));
        advance();
    });
}

void ModelSession::record(const Step &step, Outcome outcome)
{
    ImageEntry &entry = m_entries[step.position];
    if (!outcome.prediction) {
        // The worker may have died for another reason, so an image gets a second try.
        const Error &error = outcome.prediction.error();
        const bool died = error.code == ErrorCode::Disconnected;
        if (!died || std::exchange(entry.hasKilledWorker, true))
            entry.error = error;
        if (died)
            emit workerDied(error);
        emit entryChanged(step.position);
        return;
    }
    Prediction &prediction = *outcome.prediction;
    entry.size = {prediction.width, prediction.height};
    entry.conversion = prediction.conversion;
    entry.hasKilledWorker = false;
    if (!outcome.thumbnail.isEmpty())
        entry.thumbnail = outcome.thumbnail;
    if (step.lane)
        entry.runs.at(*step.lane) = {std::make_shared<Detections>(std::move(prediction.detections)),
                                     prediction.milliseconds, prediction.bestCut};
    if (step.isForShow)
        m_pixels.insert(step.position, new ImageLevels(outcome.levels),
                        outcome.levels.first().sizeInBytes() * 4 / 3);
    emit entryChanged(step.position);
}

} // namespace sortie::ui
