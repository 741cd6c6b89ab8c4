#include "newproject/newprojectdialog.h"

#include "starters/folderfacts.h"
#include "starters/templates.h"
#include "support/text.h"
#include "theme/icons.h"
#include "theme/painting.h"
#include "widgets/banner.h"
#include "widgets/card.h"

#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

namespace sortie::ui {

namespace {

constexpr int nameRole = Qt::UserRole;

QString iconOf(const QString &templateName)
{
    static const QHash<QString, QString> icons{
        {"blank", "folder"}, {"ddp", "group"}, {"interpret", "image"}, {"text", "file"}};
    return icons.value(templateName, "results");
}

/// An icon, a title and a line of description.
class TemplateDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option,
                                 const QModelIndex & /*index*/) const override
    {
        return {0, 2 * option.fontMetrics.height() + theme::space::page};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        using namespace theme;
        const bool isChosen = option.state.testFlag(QStyle::State_Selected);
        if (isChosen)
            drawBox(painter, option.rect, tint(Color::Accent), color(Color::Accent));
        const QRect image(option.rect.left() + space::medium, option.rect.center().y() - space::medium,
                          space::page, space::page);
        icon(iconOf(index.data(nameRole).toString()), isChosen ? Color::Accent : Color::Muted)
            .paint(painter, image);
        const QRect text =
            option.rect.adjusted(2 * space::page, space::medium - 1, -space::medium, 1 - space::medium);
        setTextStyle(painter, Text::Strong, Color::Text);
        painter->drawText(text, Qt::AlignTop, index.data().toString());
        setTextStyle(painter, Text::Body, Color::Muted);
        const QString description = index.data(Qt::AccessibleDescriptionRole).toString();
        painter->drawText(text, Qt::AlignBottom,
                          option.fontMetrics.elidedText(description, Qt::ElideRight, text.width()));
    }
};

} // namespace

struct NewProjectDialog::Outlook {
    starters::FolderFacts facts;
    Result<QStringList> files;
};

NewProjectDialog::NewProjectDialog(QWidget *parent)
    : ProjectDialog(tr("New project"), tr("Start from your own code, or from a trainer that runs as it is."),
                    parent),
      m_templates(new QListWidget)
{
    setObjectName("newProjectDialog");
    m_templates->setObjectName("templateList");
    m_templates->setAccessibleName(tr("Templates"));
    m_templates->setFrameShape(QFrame::NoFrame);
    m_templates->setItemDelegate(new TemplateDelegate(m_templates));
    for (const starters::Template &each : starters::templates()) {
        auto *item = new QListWidgetItem(each.title, m_templates);
        item->setData(nameRole, each.name);
        item->setData(Qt::AccessibleDescriptionRole, each.description);
    }
    m_templates->setMinimumHeight(4 * m_templates->sizeHintForRow(0));
    m_templates->setCurrentRow(0);
    setBody(Card::around(m_templates));
    resize(660, 660);

    connect(m_templates, &QListWidget::currentRowChanged, this, &NewProjectDialog::folderChanged);
    suggestFolder(unusedFolder("my-project"));
    m_templates->setFocus();
}

void NewProjectDialog::selectTemplate(const QString &name)
{
    for (int row = 0; row < m_templates->count(); ++row) {
        if (m_templates->item(row)->data(nameRole) == name)
            m_templates->setCurrentRow(row);
    }
}

QString NewProjectDialog::templateName() const
{
    return m_templates->currentIndex().data(nameRole).toString();
}

void NewProjectDialog::folderChanged()
{
    setCreation(tr("Create Project"), nullptr);
    if (projectFolder().isEmpty()) {
        m_looking.cancel();
        return banner()->showMessage(Banner::Severity::Info,
                                     tr("Give the folder's full path, or browse to it."));
    }
    m_looking.run(
        [folder = projectFolder(), name = templateName()](std::stop_token) {
            return Outlook{starters::inspectFolder(folder), starters::planProject(folder, name)};
        },
        [this](const Outlook &outlook) { showOutlook(outlook); });
}

void NewProjectDialog::showOutlook(const Outlook &outlook)
{
    if (!outlook.facts.spec.isEmpty()) {
        banner()->showMessage(Banner::Severity::Info,
                              tr("This folder is a project already: it has a %1.").arg(outlook.facts.spec));
        return setCreation(tr("Open project"), [] { return Result<void>(); });
    }
    if (!outlook.files)
        return banner()->showMessage(Banner::Severity::Warning, outlook.files.error().message);

    if (templateName() == "blank" && !outlook.facts.usedFiles().isEmpty()) {
        banner()->showMessage(
            Banner::Severity::Success,
            tr("Found %1. Next, you choose what to keep.").arg(outlook.facts.usedFiles().join(tr(" and "))));
        // Opening a folder that has no spec sets it up.
        return setCreation(tr("Set Up This Folder"), [] { return Result<void>(); });
    }
    banner()->showMessage(Banner::Severity::Info, tr("This writes %1.").arg(outlook.files->join(", ")));
    setCreation(tr("Create Project"), [folder = projectFolder(), name = templateName()]() -> Result<void> {
        SORTIE_TRY(starters::createProject(folder, name));
        return {};
    });
}

} // namespace sortie::ui
