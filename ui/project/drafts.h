#pragma once

#include <QString>

#include <optional>

/// Unsaved text, kept in Sortie's data folder so that it outlives a crash.
namespace sortie::ui::drafts {

struct Draft {
    QString text;
    QString base; ///< The file's text when the editing began.
};

std::optional<Draft> read(const QString &specPath);
void write(const QString &specPath, const Draft &draft);
void remove(const QString &specPath);

} // namespace sortie::ui::drafts
