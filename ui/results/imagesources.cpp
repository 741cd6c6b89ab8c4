#include "results/imagesources.h"

#include "results/modelsession.h"
#include "support/filenames.h"

namespace sortie::ui {

using models::Collection;

namespace {

/// What adding the groups one after another would give today.
Result<Collection> collectAll(const ImageSources::Groups &groups, const QString &split,
                              const std::stop_token &stop)
{
    Collection all;
    QStringList known;
    QHash<QString, qsizetype> positions;
    for (QStringList paths : groups) {
        paths.removeIf([](const QString &path) { return !isFileOrFolder(path); });
        if (paths.isEmpty())
            continue;
        models::Wanted request{.paths = paths, .known = known, .split = split};
        Result<Collection> found = models::collectImages(request, stop);
        // Another dataset, or this one since it was last open, may lack the split.
        if (!found && !std::exchange(request.split, {}).isEmpty())
            found = models::collectImages(request, stop);
        if (!found && found.error().code == ErrorCode::NotFound) {
            all.warnings.append(found.error().message);
            continue;
        }
        if (!found)
            return found.error();
        for (const models::Image &image : std::as_const(found->images)) {
            if (!positions.contains(image.path)) {
                positions.insert(image.path, all.images.size());
                all.images.append(image);
                known.append(image.path);
            } else if (image.truth) {
                all.images[positions[image.path]].truth = image.truth;
            }
        }
        all.warnings.append(found->warnings);
        if (!found->choice.dataset.isEmpty())
            all.choice = found->choice;
    }
    return all;
}

QStringList absolutePathsOf(QStringList paths)
{
    std::ranges::transform(paths, paths.begin(), absolutePathOf);
    return paths;
}

} // namespace

ImageSources::ImageSources(ModelSession *session, QObject *parent) : QObject(parent), m_session(session)
{
    connect(session, &ModelSession::imagesCleared, this, [this] {
        cancel();
        setOrigin({}, {});
    });
}

void ImageSources::add(const QStringList &paths)
{
    // A listing that is still going is started again with these, so that neither drop is lost.
    m_pathsBeingAdded.append(absolutePathsOf(paths));
    m_isReloading = false;
    const auto list = [all = m_pathsBeingAdded, entries = m_session->entries()](std::stop_token stop) {
        models::Wanted wanted{all};
        for (const ImageEntry &entry : entries) {
            if (entry.image.bytes.isEmpty())
                wanted.known.append(entry.image.path);
        }
        return models::collectImages(wanted, stop);
    };
    m_listing.run(list, [this](const Result<Collection> &found) {
        const QStringList added = std::exchange(m_pathsBeingAdded, {});
        if (found) {
            m_session->addImages(found->images);
            Groups groups = m_groups;
            groups.removeAll(added);
            setOrigin(groups << added, found->choice.dataset.isEmpty() ? m_choice : found->choice);
            m_warnings.append(found->warnings);
            emit warned(found->warnings);
        } else {
            emit failed(found.error());
        }
        emit listingChanged();
    });
    emit listingChanged();
}

void ImageSources::replaceWith(const Finder &find)
{
    m_pathsBeingAdded.clear();
    m_isReloading = false;
    m_listing.run(find, [this](const QStringList &paths) {
        if (paths.isEmpty())
            return emit listingChanged();
        m_session->clearImages();
        add(paths);
    });
    emit listingChanged();
}

void ImageSources::restore(const Groups &groups, const QString &split)
{
    listAgain(groups, split, false);
}

void ImageSources::setSplit(const QString &split)
{
    listAgain(m_groups, split, false);
}

void ImageSources::reload()
{
    if (!isListing() || isReloading())
        listAgain(m_groups, m_choice.split, true);
}

void ImageSources::listAgain(const Groups &groups, const QString &split, bool isReload)
{
    if (groups.isEmpty())
        return;
    m_pathsBeingAdded.clear();
    m_isReloading = isReload;
    m_listing.run([groups, split](std::stop_token stop) { return collectAll(groups, split, stop); },
                  [this, groups](const Result<Collection> &found) {
                      if (found) {
                          m_session->replaceImages(found->images);
                          setOrigin(groups, found->choice);
                          if (std::exchange(m_warnings, found->warnings) != found->warnings)
                              emit warned(found->warnings);
                      } else {
                          // So that the next listing that works takes the error down.
                          m_warnings = {found.error().message};
                          emit failed(found.error());
                      }
                      emit listingChanged();
                  });
    emit listingChanged();
}

void ImageSources::removeBelow(const QString &folder)
{
    const auto isBelow = [&](const QString &path) { return path.startsWith(folder + '/'); };
    models::Images images = m_session->images();
    if (images.removeIf([&](const models::Image &image) { return isBelow(image.path); }) == 0)
        return;
    if (isReloading())
        cancel();
    Groups groups = m_groups;
    for (QStringList &paths : groups)
        paths.removeIf(isBelow);
    groups.removeAll(QStringList());
    m_session->replaceImages(images);
    setOrigin(groups, m_choice);
}

void ImageSources::cancel()
{
    m_listing.cancel();
    m_pathsBeingAdded.clear();
    emit listingChanged();
}

void ImageSources::setOrigin(const Groups &groups, const models::SplitChoice &choice)
{
    if (groups == m_groups && choice == m_choice)
        return;
    m_groups = groups;
    m_choice = choice;
    emit changed();
}

} // namespace sortie::ui
