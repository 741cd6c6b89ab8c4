#include "project/welcome.h"

#include "project/actiontile.h"
#include "project/welcomeart.h"
#include "support/paths.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPushButton>

namespace sortie::ui {
namespace {

Card *makeTitledCard(const QString &title)
{
    auto *card = new Card(theme::space::medium);
    QLabel *heading = makeLabel(title, theme::Text::Heading);
    heading->setContentsMargins(theme::space::small, theme::space::tiny, 0, theme::space::tiny);
    card->column()->setSpacing(theme::space::tiny);
    card->column()->addWidget(heading);
    return card;
}

} // namespace

Welcome::Welcome(QWidget *parent) : QWidget(parent), m_recent(new QVBoxLayout)
{
    setObjectName("welcome");
    auto *content = new QWidget;
    content->setMaximumSize(1120, 680);
    auto *grid = new QGridLayout(content);
    grid->setContentsMargins({});
    grid->setSpacing(theme::space::medium);
    grid->addWidget(makeHero(), 0, 0, 1, 2);
    grid->addWidget(makeStartCard(), 1, 0);
    grid->addWidget(makeRecentCard(), 1, 1);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);

    auto *centred = new QGridLayout(this);
    centred->setContentsMargins({});
    centred->addWidget(content, 0, 0);
}

QWidget *Welcome::makeHero()
{
    QPushButton *example = makePrimaryButton(tr("Run the Example"), "runExample", "launch");
    example->setMinimumSize(example->sizeHint() + QSize(theme::space::large, theme::space::small));
    connect(example, &QPushButton::clicked, this, &Welcome::exampleRequested);

    QLabel *slogan = makeParagraph(tr("From a folder to a model\nyou can see working"), theme::Text::Display);
    QLabel *explanation = makeParagraph(
        tr("The example trains a real YOLO detector on drawn shapes, on this computer. Watch the loss fall, then drop an image on the result."),
        theme::Text::Body);
    QLabel *needs = makeParagraph(tr("It needs no dataset, account or GPU."), theme::Text::Caption);
    QLayout *words = makeVBox({Stretch{},
                               slogan,
                               explanation,
                               Gap{theme::space::tiny},
                               {example, 0, Qt::AlignLeft},
                               needs,
                               Stretch{}},
                              theme::space::medium);

    QLayout *row = makeHBox({{words, 1}, {new WelcomeArt, 1}}, theme::space::page);
    row->setContentsMargins(theme::space::large, 0, 0, 0);
    auto *card = new Card;
    card->column()->addLayout(row);
    return card;
}

QWidget *Welcome::makeStartCard()
{
    Card *card = makeTitledCard(tr("Your own project"));
    const auto add = [&](ActionTile *tile, void (Welcome::*signal)()) {
        card->column()->addWidget(tile);
        connect(tile, &ActionTile::clicked, this, signal);
    };
    add(new ActionTile("folder", tr("Open Folder"), tr("Your training code, with or without a sortie.yml"),
                       "openFolder"),
        &Welcome::openRequested);
    add(new ActionTile("plus", tr("New Project"), tr("From a template that trains on images or text"),
                       "newProject"),
        &Welcome::newProjectRequested);
    add(new ActionTile("download", tr("Import"), tr("A SkyPilot task, Kubernetes Job or Gradient config"),
                       "importProject"),
        &Welcome::importRequested);
    card->column()->addStretch();
    return card;
}

QWidget *Welcome::makeRecentCard()
{
    Card *card = makeTitledCard(tr("Recent"));
    addItems(card->column(), {m_recent, Stretch{}});
    return card;
}

void Welcome::showRecent(const QStringList &specPaths, const QStringList &missing)
{
    discardWidgets(m_recent);
    constexpr qsizetype mostShown = 4;
    for (const QString &path : specPaths.mid(0, mostShown)) {
        const bool isMissing = missing.contains(path);
        const QString place = paths::abbreviated(path);
        auto *tile = new ActionTile(isMissing ? "warning" : "file", QFileInfo(path).dir().dirName(),
                                    isMissing ? tr("Not found: %1").arg(place) : place, "recentProject");
        connect(tile, &ActionTile::clicked, this, [this, path] { emit recentChosen(path); });
        m_recent->addWidget(tile);
        tile->show(); // At once, since it may replace one that the user is about to press.
    }
    if (specPaths.isEmpty()) {
        QLabel *none = makeParagraph(tr("Projects that you open will be listed here."));
        none->setContentsMargins(theme::space::small, theme::space::small, 0, 0);
        m_recent->addWidget(none);
    }
}

} // namespace sortie::ui
