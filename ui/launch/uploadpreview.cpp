#include "launch/uploadpreview.h"

#include "plan/summary.h"
#include "platform/files.h"
#include "protocol/storage.h"
#include "support/localised.h"
#include "support/text.h"
#include "theme/icons.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"

#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

#include <span>

namespace sortie::ui {

using protocol::Entry;

namespace {

constexpr int folderRole = Qt::UserRole;
constexpr int mostRows = 200;

QTreeWidgetItem *addRow(QTreeWidgetItem *parent, const QString &icon, const QString &name,
                        const QString &size)
{
    auto *item = new QTreeWidgetItem(parent, {name, size});
    if (!icon.isEmpty())
        item->setIcon(0, theme::icon(icon, theme::Color::Muted));
    item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    return item;
}

/// Caches and editors' folders are ignored everywhere, and nobody's data.
bool isClutter(std::string_view path)
{
    const std::string_view name = fileNameOf(path.substr(0, path.size() - (path.ends_with('/') ? 1 : 0)));
    return name.starts_with('.') || name == "__pycache__" || name == "venv" || name == "node_modules" ||
           name.ends_with(".pyc") || name.ends_with(".egg-info");
}

} // namespace

UploadPreview::UploadPreview(QWidget *parent)
    : QWidget(parent), m_summary(new ElidedLabel(theme::Text::Muted)), m_tree(new QTreeWidget)
{
    m_summary->setObjectName("uploadSummary");
    styleAsTable(m_tree);
    setNames(m_tree, "uploadTree", tr("Files to upload"));
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setSelectionMode(QAbstractItemView::NoSelection);
    m_tree->setIndentation(theme::space::large);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_tree->header()->resizeSection(1, 150);
    connect(m_tree, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem *item) {
        if (item->childCount() == 0 && item->data(0, folderRole).isValid())
            addChildren(item, item->data(0, folderRole).toByteArray().toStdString());
    });

    QLayout *heading = makeHBox({makeLabel(tr("Upload"), theme::Text::Strong), {m_summary, 1}});
    setVBox(this, {heading, {Card::around(m_tree), 1}});
}

void UploadPreview::showNote(const QString &note)
{
    m_comparing.cancel();
    m_tree->clear();
    m_summary->setText(note);
}

void UploadPreview::showPlan(std::shared_ptr<const core::Plan> plan)
{
    m_plan = std::move(plan);
    const bool isCloned = !m_plan->request.gitUrl.empty();
    const core::UploadSize total = core::totalUpload(*m_plan);
    showNote(isCloned && total.files == 0 ? tr("The machine clones %1").arg(toQt(m_plan->request.gitUrl))
                                          : tr("%1; only changes are sent").arg(total.text()));
    addCredentials();
    addLeftOut();
    addInputs();
    if (!isCloned)
        addChildren(addGroup(tr("Project"), core::sizeOf(*m_plan->workspace).text()), {});
    else if (total.files > 0)
        addGroup(tr("The machine clones %1").arg(toQt(m_plan->request.gitUrl)));
    m_comparing.run(
        [plan = m_plan](std::stop_token stop) { return core::changesSinceLastLaunch(*plan, stop); },
        [this](const std::optional<QList<core::FileChange>> &changes) {
            if (changes)
                addChanges(*changes);
        });
}

void UploadPreview::addChanges(const QList<core::FileChange> &changes)
{
    constexpr qsizetype mostInSight = 5;
    QTreeWidgetItem *group = changes.isEmpty() ? addGroup(tr("Unchanged since the last launch"))
                                               : addGroup(tr("Changed since the last launch"),
                                                          tr("%Ln file(s)", nullptr, int(changes.size())));
    QTreeWidgetItem *parent = group;
    for (qsizetype index = 0; index < changes.size(); ++index) {
        if (index == mostInSight || index == mostRows)
            parent = addRow(parent, {}, tr("and %1 more").arg(changes.size() - index), {});
        if (index == mostRows)
            break;
        addRow(parent, "file", changes[index].path, changes[index].word());
    }
    m_tree->insertTopLevelItem(0, m_tree->takeTopLevelItem(m_tree->indexOfTopLevelItem(group)));
    group->setFirstColumnSpanned(changes.isEmpty());
    const QSignalBlocker blocker(m_tree);
    group->setExpanded(true);
}

void UploadPreview::addCredentials()
{
    const QStringList paths = core::credentialsOf(*m_plan);
    if (paths.isEmpty())
        return;
    QTreeWidgetItem *group = addGroup(tr("Credentials, kept on this computer"));
    for (const QString &path : paths.mid(0, mostRows))
        addRow(group, "file", path, tr("not sent"))
            ->setToolTip(0, plainToolTip(core::describeCredentials({path})));
    if (paths.size() > mostRows)
        addRow(group, {}, tr("and %1 more").arg(paths.size() - mostRows), {});
}

QTreeWidgetItem *UploadPreview::addGroup(const QString &title, const QString &size)
{
    QTreeWidgetItem *group = addRow(m_tree->invisibleRootItem(), {}, title, size);
    for (const int column : {0, 1}) {
        group->setFont(column, theme::font(theme::Text::Caption));
        group->setForeground(column, theme::color(theme::Color::Muted));
    }
    group->setFirstColumnSpanned(size.isEmpty());
    const QSignalBlocker blocker(m_tree);
    group->setExpanded(true);
    return group;
}

void UploadPreview::addChildren(QTreeWidgetItem *parent, const std::string &folder)
{
    struct Child {
        const Entry *entry;
        std::size_t files = 0;
        std::uint64_t bytes = 0;
    };
    std::vector<Child> children;
    for (const Entry &entry : m_plan->workspace->manifest) {
        if (!entry.path.starts_with(folder))
            continue;
        if (entry.path.find('/', folder.size()) == std::string::npos)
            children.push_back({&entry});
        children.back().files += entry.kind == Entry::Kind::Folder ? 0 : 1;
        children.back().bytes += entry.size;
    }
    std::erase_if(children, [](const Child &child) { return child.files == 0; });
    // What makes an upload slow comes first.
    std::ranges::stable_sort(children, std::greater(), &Child::bytes);
    for (const Child &child : std::span(children).first(std::min<std::size_t>(children.size(), mostRows))) {
        const bool isFolder = child.entry->kind == Entry::Kind::Folder;
        QTreeWidgetItem *item =
            addRow(parent, isFolder ? "folder" : "file", toQt(fileNameOf(child.entry->path)),
                   isFolder ? core::UploadSize{child.files, child.bytes}.text() : localBytes(child.bytes));
        item->setData(0, folderRole, QByteArray::fromStdString(child.entry->path + "/"));
        if (isFolder)
            item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    }
    if (children.size() > mostRows)
        addRow(parent, {}, tr("and %1 more").arg(children.size() - mostRows), {});
}

void UploadPreview::addInputs()
{
    QTreeWidgetItem *group = m_plan->inputs.empty() ? nullptr : addGroup(tr("Data, sent once for all jobs"));
    for (std::size_t index = 0; index < m_plan->inputs.size(); ++index) {
        const protocol::InputRequest &input = m_plan->request.inputs[index];
        addRow(group, input.file.empty() ? "folder" : "file", toQt(input.to),
               core::describeInput(*m_plan, index))
            ->setToolTip(0, plainToolTip(toQt(protocol::shownAddress(input.source))));
    }
}

void UploadPreview::addLeftOut()
{
    constexpr std::size_t mostShown = 6;
    const link::Scan &workspace = *m_plan->workspace;
    const std::set<std::string> credentials(workspace.credentials.begin(), workspace.credentials.end());
    const auto mayBeData = [&](const std::string &path) {
        return !isClutter(path) && !credentials.contains(path);
    };
    // A folder whose contents are all ignored, as by "data/*", is offered whole.
    std::map<std::string, std::size_t> siblings;
    for (const std::string &path : workspace.leftOut)
        siblings[parentOf(path.substr(0, path.size() - 1))] += mayBeData(path) ? 1 : 0;
    for (const protocol::InputRequest &input : m_plan->request.inputs)
        siblings.erase(parentOf(input.to)); // Part of that one is sent already.
    std::set<std::string> paths;
    for (const std::string &path : workspace.leftOut) {
        const std::string parent = parentOf(path.substr(0, path.size() - 1));
        if (mayBeData(path))
            paths.insert(!parent.empty() && siblings[parent] > 1 ? parent + "/" : path);
    }
    if (paths.empty())
        return;
    std::vector<std::string> ordered(paths.begin(), paths.end());
    std::ranges::stable_partition(ordered, [](const std::string &path) { return path.ends_with('/'); });
    QTreeWidgetItem *group = addGroup(tr("Left out by ignore rules"));
    for (const std::string &path : std::span(ordered).first(std::min(ordered.size(), mostShown))) {
        const QString name = toQt(path).chopped(path.ends_with('/') ? 1 : 0);
        QPushButton *send = makeButton(tr("Send as Data"), "sendAsData." + name);
        send->setToolTip(
            tr("Adds it to io.inputs: it is sent once, and later launches send only its changes"));
        connect(
            send, &QPushButton::clicked, this, [this, name] { emit inputRequested(name); },
            Qt::QueuedConnection);
        m_tree->setItemWidget(addRow(group, path.ends_with('/') ? "folder" : "file", name, {}), 1, send);
    }
    if (ordered.size() > mostShown)
        addRow(group, {}, tr("and %1 more").arg(ordered.size() - mostShown), {});
}

} // namespace sortie::ui
