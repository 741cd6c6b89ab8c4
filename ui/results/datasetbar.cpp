#include "results/datasetbar.h"

#include "models/datasets.h"
#include "results/imagesources.h"
#include "support/paths.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"

#include <QComboBox>
#include <QToolButton>

namespace sortie::ui {

DatasetBar::DatasetBar(ImageSources *sources)
    : m_sources(sources), m_split(new QComboBox), m_folders(new ElidedLabel(theme::Text::Muted))
{
    setObjectName("datasetBar");
    setNames(m_split, "datasetSplit", tr("Split"));
    m_split->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_folders->setObjectName("datasetFolders");
    QLabel *title = makeLabel(tr("Split"));
    title->setBuddy(m_split);
    QToolButton *reload =
        makeIconButton("refresh", tr("Read the images and labels again (F5)"), "reloadLabels");
    setHBox(this, {title, m_split, reload, {m_folders, 1}}, theme::space::small);

    connect(m_split, &QComboBox::currentIndexChanged, this,
            [this] { m_sources->setSplit(m_split->currentData().toString()); });
    connect(reload, &QToolButton::clicked, sources, &ImageSources::reload);
    connect(sources, &ImageSources::listingChanged, this, &DatasetBar::showChoice);
    connect(sources, &ImageSources::changed, this, &DatasetBar::showChoice);
    showChoice();
}

void DatasetBar::showChoice()
{
    if (m_sources->isListing())
        return;
    const models::SplitChoice &choice = m_sources->choice();
    const QMap<QString, QString> titles{{"val", tr("Validation")},
                                        {"test", tr("Test")},
                                        {"train", tr("Training")},
                                        {models::allSplits, tr("All images")}};
    QStringList splits = choice.splits;
    if (splits.size() > 1 || choice.split == models::allSplits)
        splits.append(models::allSplits);
    const QSignalBlocker quiet(m_split);
    m_split->clear();
    for (const QString &split : std::as_const(splits))
        m_split->addItem(titles.value(split), split);
    m_split->setCurrentIndex(m_split->findData(choice.split));

    constexpr qsizetype mostNamed = 8;
    QStringList folders = choice.folders.mid(0, mostNamed);
    std::ranges::transform(folders, folders.begin(), paths::abbreviated);
    m_folders->setText(folders.join(", "));
    m_folders->setToolTip(plainToolTip(folders.join('\n')));
    setHidden(choice.dataset.isEmpty());
}

} // namespace sortie::ui
