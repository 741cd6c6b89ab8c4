#pragma once

#include "models/datayaml.h"

#include <QHash>

/// Recognises a dataset by its file or its folders.
namespace sortie::models {

/// Stands for all of a dataset's splits together.
inline const QString allSplits = QStringLiteral("all");

struct Dataset {
    QString path;  ///< The folder or the file that was given.
    DataYaml yaml; ///< Without a path if it has none.
    /// By "train", "val" or "test": folders and lists of images. Only a file that was given has missing ones.
    QMap<QString, QList<Location>> splits;

    /// The splits that are there, the best for scoring first.
    [[nodiscard]] QStringList splitNames() const;
};

/// The dataset that a YAML file describes, or that a folder is the root of. A folder that has no split to
/// score on gives one with no splits.
Result<Dataset> findDataset(const QString &path);

/// Finds what describes the YOLO labels of a folder, in it or a little above it. It reads each folder once.
class FormatFinder {
public:
    /// Fails where the file that would say is damaged.
    Result<LabelFormat> find(const QString &folder);

private:
    struct Folder {
        std::optional<LabelFormat> customary; ///< From a file with a name such as classes.txt.
        QList<DataYaml> yamls;
        std::optional<Error> damage;
    };

    const Folder &read(const QString &folder);

    QHash<QString, Folder> m_folders;
};

} // namespace sortie::models
