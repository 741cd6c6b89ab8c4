#include "results/imagesources.h"

#include "results/modelsession.h"
#include "support/filenames.h"

namespace sortie::ui {

using models::Collection;

namespace {

/// What adding the groups one after another would give today.
Result<Collection> collectAll(const PictureSources::Groups &groups, const QString &split,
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
        Result<Collection> found = models::collectPictures(request, stop);
        // Another dataset, or this one since it was last open, may lack the split.
        if (!found && !std::exchange(request.split, {}).isEmpty())
            found = models::collectPictures(request, stop);
        if (!found && found.error().code == ErrorCode::NotFound) {
            all.warnings.append(QString::fromStdString(found.error().message));
            continue;
        }
        if (!found)
            return found.error();
        for (const models::Picture &picture : std::as_const(found->pictures)) {
            if (!positions.contains(picture.path)) {
                positions.insert(picture.path, all.pictures.size());
                all.pictures.append(picture);
                known.append(picture.path);
            } else if (picture.truth) {
                all.pictures[positions[picture.path]].truth = picture.truth;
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

PictureSources::PictureSources(ModelSession *session, QObject *parent) : QObject(parent), m_session(session)
{
    connect(session, &ModelSession::picturesCleared, this, [this] {
        cancel();
        setOrigin({}, {});
    });
}

void PictureSources::add(const QStringList &paths)
{
    // A listing that is still going is started again with these, so that neither drop is lost.
    m_pathsBeingAdded.append(absolutePathsOf(paths));
    m_isReloading = false;
    const auto list = [all = m_pathsBeingAdded, entries = m_session->entries()](std::stop_token stop) {
        models::Wanted wanted{all};
        for (const PictureEntry &entry : entries) {
            if (entry.picture.bytes.isEmpty())
                wanted.known.append(entry.picture.path);
        }
        return models::collectPictures(wanted, stop);
    };
    m_listing.run(list, [this](const Result<Collection> &found) {
        const QStringList added = std::exchange(m_pathsBeingAdded, {});
        if (found) {
            m_session->addPictures(found->pictures);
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

void PictureSources::replaceWith(const Finder &find)
{
    m_pathsBeingAdded.clear();
    m_isReloading = false;
    m_listing.run(find, [this](const QStringList &paths) {
        if (paths.isEmpty())
            return emit listingChanged();
        m_session->clearPictures();
        add(paths);
    });
    emit listingChanged();
}

void PictureSources::restore(const Groups &groups, const QString &split)
{
    listAgain(groups, split, false);
}

void PictureSources::setSplit(const QString &split)
{
    listAgain(m_groups, split, false);
}

void PictureSources::reload()
{
    if (!isListing() || isReloading())
        listAgain(m_groups, m_choice.split, true);
}

void PictureSources::listAgain(const Groups &groups, const QString &split, bool isReload)
{
    if (groups.isEmpty())
        return;
    m_pathsBeingAdded.clear();
    m_isReloading = isReload;
    m_listing.run([groups, split](std::stop_token stop) { return collectAll(groups, split, stop); },
                  [this, groups](const Result<Collection> &found) {
                      if (found) {
                          m_session->replacePictures(found->pictures);
                          setOrigin(groups, found->choice);
                          if (std::exchange(m_warnings, found->warnings) != found->warnings)
                              emit warned(found->warnings);
                      } else {
                          // So that the next listing that works takes the error down.
                          m_warnings = {QString::fromStdString(found.error().message)};
                          emit failed(found.error());
                      }
                      emit listingChanged();
                  });
    emit listingChanged();
}

void PictureSources::removeBelow(const QString &folder)
{
    const auto isBelow = [&](const QString &path) { return path.startsWith(folder + '/'); };
    models::Pictures pictures = m_session->pictures();
    if (pictures.removeIf([&](const models::Picture &picture) { return isBelow(picture.path); }) == 0)
        return;
    if (isReloading())
        cancel();
    Groups groups = m_groups;
    for (QStringList &paths : groups)
        paths.removeIf(isBelow);
    groups.removeAll(QStringList());
    m_session->replacePictures(pictures);
    setOrigin(groups, m_choice);
}

void PictureSources::cancel()
{
    m_listing.cancel();
    m_pathsBeingAdded.clear();
    emit listingChanged();
}

void PictureSources::setOrigin(const Groups &groups, const models::SplitChoice &choice)
{
    if (groups == m_groups && choice == m_choice)
        return;
    m_groups = groups;
    m_choice = choice;
    emit changed();
}

} // namespace sortie::ui
