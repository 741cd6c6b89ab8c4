#pragma once

#include "base/result.h"
#include "spec/jobspec.h"
#include "spec/problem.h"

#include <memory>

namespace sortie::spec {

struct Value;

/// What a folder's spec may be called. The first that is there counts.
inline const QStringList specFileNames{"sortie.yml", "wisp-spec.yml", "sortie.yaml", "wisp-spec.yaml"};

/// What reading a spec gave. With errors, `spec` holds what could be read, and defaults for the rest.
struct LoadedSpec {
    QString path; ///< Absolute; empty for text that came from no file.
    JobSpec spec;
    QJsonObject json;        ///< `spec` under the file's keys. As text, it reads back as the same spec.
    QList<Problem> problems; ///< In the file's order.
    /// The keys as they were written, for editors. Null where the text is not YAML.
    std::shared_ptr<const Value> values;

    [[nodiscard]] bool hasErrors() const;
    /// Fails with BadInput where there are errors: a line "file:line:column: message" for each.
    Result<void> check() const;
    /// "file:line:column: message".
    [[nodiscard]] Message describe(const Problem &problem) const;
};

/// The absolute path of a folder's sortie.yml, else of its wisp-spec.yml; NotFound without either. A file's
/// path stands for itself, and "" for the current folder.
Result<QString> findSpec(const QString &folderOrFile);

/// Reads what findSpec() finds. Fails, with BadInput, only where there is no file to read: what is wrong
/// inside it is in `problems`.
Result<LoadedSpec> loadFile(const QString &folderOrFile);

/// `path` is where the text is kept, if anywhere: it names the project and appears in messages.
LoadedSpec loadText(const QString &text, const QString &path = {});

/// loadText(), with a warning at each of these parameters that the text itself does not read either.
LoadedSpec loadTextWithUnread(const QString &text, const QString &path, const QStringList &unreadByFiles);

/// loadFile(), failing on errors too.
Result<LoadedSpec> loadValidFile(const QString &folderOrFile);

} // namespace sortie::spec
