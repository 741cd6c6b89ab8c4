#pragma once

#include "base/result.h"
#include "cells/cell.h"
#include "support/background.h"
#include "widgets/filewatch.h"

namespace sortie::ui {

/// A log file as the window's thread sees it: the lines near the view and the places of matches. A worker
/// does all the reading, in short steps.
class LogDocument : public QObject {
    Q_OBJECT

public:
    static constexpr std::size_t maxMatches = 500'000;

    explicit LogDocument(const QString &path);

    void refresh();
    /// Keeps `rows` lines from `top` at hand, or the last ones.
    void show(qint64 top, int rows, bool atEnd);
    /// Ignores case.
    void search(const QString &text);
    void fetchText(const CellRange &range);

    [[nodiscard]] qint64 lineCount() const { return m_lineCount; }
    [[nodiscard]] const CellLine &line(qint64 number) const;
    [[nodiscard]] double shareRead() const { return m_shareRead; }
    [[nodiscard]] const std::optional<Error> &error() const { return m_error; }
    /// In order.
    [[nodiscard]] const std::vector<CellRange> &matches() const { return m_matches; }
    [[nodiscard]] bool isSearching() const { return m_isSearching; }

signals:
    void changed();
    /// `isWhole` is false for a range that was too large to copy.
    void textFetched(const QString &text, bool isWhole);

private:
    struct Request {
        qint64 top = 0;
        int rows = 0;
        bool atEnd = true;
        QString needle;
        qint64 searchFrom = 0;
        std::optional<CellRange> fetch;
    };
    struct Step;
    class Worker;

    void apply(Step step);

    std::shared_ptr<Worker> m_worker;
    Request m_request;
    FileWatch m_watch;
    Background m_background;
    bool m_isStale = false;
    std::pair<qint64, int> m_lastMiss{-1, 0};

    int m_generation = 0;
    qint64 m_lineCount = 0;
    qint64 m_firstLine = 0;
    std::vector<CellLine> m_lines;
    double m_shareRead = 0;
    std::optional<Error> m_error;
    std::vector<CellRange> m_matches;
    bool m_isSearching = false;
};

} // namespace sortie::ui
