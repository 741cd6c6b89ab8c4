#pragma once

#include "workflows/tracking/tracker.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedWidget;
class QToolButton;
class QTreeWidget;

namespace sortie::ui {

class Banner;
class EmptyState;

/// The files of a job's workspace on its machine, also while it runs.
class FileBrowser : public QWidget {
    Q_OBJECT

public:
    explicit FileBrowser(std::shared_ptr<jobs::Context> context, QWidget *parent = nullptr);

    /// The machine is asked only while the browser is in sight.
    void setJob(const store::Job &job);
    /// Relative to the workspace; empty for its top.
    void openFolder(const std::string &folder);

signals:
    /// Weights or an image, which have been fetched to `path`.
    void openInResults(const QString &path);

protected:
    void showEvent(QShowEvent *event) override;

private:
    QLayout *makeToolbar();
    QWidget *makeEditorButton();
    void showListing(const Result<protocol::Manifest> &listing);
    void showSelection();
    [[nodiscard]] const protocol::Entry *selected() const;
    [[nodiscard]] std::string pathOf(const protocol::Entry &entry) const;
    void activate();
    void save();
    void fetchSelected(const QString &copyTo);

    std::shared_ptr<jobs::Context> m_context;
    store::Job m_job;
    std::string m_folder;
    protocol::Manifest m_entries;
    QToolButton *m_up;
    QLabel *m_path;
    QPushButton *m_open;
    QPushButton *m_save;
    Banner *m_banner;
    QTreeWidget *m_view;
    EmptyState *m_empty;
    QStackedWidget *m_stack;
    Background m_listing;
    Background m_fetching;
};

} // namespace sortie::ui
