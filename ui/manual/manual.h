#pragma once

#include "base/result.h"

#include <QHash>
#include <QList>
#include <QString>

namespace sortie::ui {

/// The pages of docs/, as they are installed beside the programs. A topic is a link to one:
/// "jobs.md#outputs".
struct Manual {
    struct Section {
        QString title;
        QString anchor;
        QString text; ///< Without its markup, for searching.
    };
    struct Page {
        QString file;
        QString group; ///< In the list of contents.
        QString markdown;
        QList<Section> sections; ///< The first bears the page's title.

        [[nodiscard]] QString title() const { return sections.first().title; }
    };
    struct Match {
        QString topic;
        QString title;
        QString pageTitle;
    };

    QString folder;
    QList<Page> pages;                 ///< In the order of the contents.
    QHash<QString, QByteArray> images; ///< By the paths that the pages use.

    /// Reads all of it from the disk.
    static Result<Manual> load();

    /// Null if there is none.
    [[nodiscard]] const Page *pageOf(const QString &topic) const;
    [[nodiscard]] bool has(const QString &topic) const;
    /// The sections that hold all of the words, the best first.
    [[nodiscard]] QList<Match> search(const QStringList &words) const;
};

/// As GitHub makes one of a heading, since the pages' links are written for it.
QString anchorOf(const QString &heading);

} // namespace sortie::ui
