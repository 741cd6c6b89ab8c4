#include "versions/tagsdialog.h"

#include "versions/registry.h"
#include "widgets/banner.h"
#include "widgets/controls.h"
#include "workflows/tracking/storework.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>

namespace sortie::ui {

TagsDialog::TagsDialog(std::shared_ptr<jobs::Context> context, versions::Version version, QWidget *parent)
    : Dialog(tr("Tag %1").arg(version.name()), tr("Save"), parent), m_context(std::move(context)),
      m_version(std::move(version)), m_tags(new QLineEdit(m_version.tags.join(", ")))
{
    setObjectName("tagsDialog");
    setNames(m_tags, "versionTags", tr("Tags"));
    m_tags->setPlaceholderText(tr("For instance: production, baseline"));
    column()->addWidget(m_tags);
    column()->addWidget(
        makeParagraph(tr("A tag names one version of a project, so it moves here from any other.")));
    m_tags->setFocus();
}

void TagsDialog::accept()
{
    const QStringList tags = m_tags->text().split(QRegularExpression("[\\s,]+"), Qt::SkipEmptyParts);
    m_saving.run(
        core::withStore(m_context, versions::setTags, m_version, tags),
        [this](const Result<void> &saved) { saved ? Dialog::accept() : banner()->showError(saved.error()); });
}

} // namespace sortie::ui
