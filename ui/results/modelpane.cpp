#include "results/modelpane.h"

#include "models/tasks/task.h"
#include "results/imageview.h"
#include "results/modelsettingsdialog.h"
#include "support/localised.h"
#include "support/paths.h"
#include "support/text.h"
#include "theme/painting.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "widgets/emptystate.h"

#include <QPainter>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace sortie::ui {
namespace {

class LetterBadge : public QLabel {
public:
    explicit LetterBadge(int lane) : QLabel(letterOf(lane)), m_lane(lane) { setFixedSize(20, 20); }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        theme::drawBox(&painter, rect(), laneColor(m_lane));
        painter.setFont(theme::font(theme::Text::Strong));
        painter.setPen(theme::color(theme::Color::OnAccent));
        painter.drawText(rect(), Qt::AlignCenter, text());
    }

private:
    int m_lane;
};

QString factsOf(const detection::ModelInfo &model)
{
    const qsizetype classes = std::ssize(model.names) - model.firstClass;
    QStringList facts{model.sizeIsShorterSide ? toQt(model.family)
                                              : models::taskOf(model.task).title(toQt(model.family)),
                      Tr::tr("%n class(es)", nullptr, int(classes)), Tr::tr("%1 px").arg(model.size)};
    if (model.parameters > 0)
        facts.append(Tr::tr("%1 M parameters").arg(localNumber(double(model.parameters) / 1e6, 1)));
    facts.append(toQt(model.device));
    if (model.precision != detection::Precision::Fp32)
        facts.last() += QString(", ") + detection::precisionNames.at(std::size_t(model.precision));
    return facts.join(" · ");
}

} // namespace

QString letterOf(int lane)
{
    return lane == 0 ? Tr::tr("A") : Tr::tr("B");
}

QColor laneColor(int lane)
{
    return theme::seriesColor(lane);
}

ModelPane::ModelPane(ModelSession *session, int lane)
    : Card(theme::space::small), m_session(session), m_lane(lane), m_letter(new LetterBadge(lane)),
      m_name(new ElidedLabel(theme::Text::Strong)), m_facts(new ElidedLabel(theme::Text::Caption)),
      m_open(makeButton(tr("Open Weights…"), "paneOpenWeights")),
      m_settings(makeIconButton("settings", tr("Model settings"), "modelSettings")),
      m_close(makeIconButton("close", tr("Close this model"), "closeModel")), m_stack(new QStackedWidget),
      m_view(new ImageView),
      m_noImages(new EmptyState(
          "image", tr("Drop images here"),
          tr("Or a whole folder, or paste one. YOLO and COCO labels that lie with them are found too."))),
      m_failure(new EmptyState("error", {}, {}))
{
    setObjectName(lane == 0 ? "modelPaneA" : "modelPaneB");
    m_name->setObjectName("modelName");
    m_facts->setObjectName("modelFacts");
    m_facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_failure->setObjectName("imageFailure");
    QPushButton *add = makePrimaryButton(tr("Choose Images…"), "paneAddImages");
    m_noImages->addButton(add);
    for (QWidget *state : std::initializer_list<QWidget *>{m_noImages, m_view, m_failure})
        m_stack->addWidget(state);

    QLayout *tools = makeHBox({m_settings, m_close}, 0);
    QLayout *header = makeHBox({m_letter, m_name, {m_facts, 1}, m_open, tools}, theme::space::small);
    header->setContentsMargins(theme::space::tiny, 0, 0, 0);
    column()->setSpacing(theme::space::tiny);
    addItems(column(), {header, {m_stack, 1}});

    connect(add, &QPushButton::clicked, this, &ModelPane::imagesWanted);
    connect(m_open, &QPushButton::clicked, this, &ModelPane::weightsWanted);
    connect(m_settings, &QToolButton::clicked, this, &ModelPane::editSettings);
    connect(m_close, &QToolButton::clicked, this, [this] {
        if (m_session->loadingPath(m_lane).isEmpty())
            m_session->closeModel(m_lane);
        else
            m_session->cancelLoading(m_lane);
    });
    connect(session, &ModelSession::loadingChanged, this, &ModelPane::showModel);
    connect(session, &ModelSession::currentChanged, this, &ModelPane::showImage);
    connect(session, &ModelSession::entryChanged, this, [this](int position) {
        if (position == m_session->current())
            showImage();
    });
    showModel();
}

void ModelPane::showModel()
{
    const std::optional<OpenModel> &model = m_session->model(m_lane);
    const QString loading = m_session->loadingPath(m_lane);
    const bool isLoading = !loading.isEmpty();
    const bool isComparing = m_session->isInUse(1);
    m_letter->setVisible(isComparing);
    m_name->setText(isLoading ? loading.section('/', -1) : model ? model->name() : tr("No model"));
    m_facts->setText(isLoading ? tr("Loading…")
                     : model   ? factsOf(model->info)
                               : tr("Drop a checkpoint here to run it on these images."));
    m_name->setToolTip(model ? plainToolTip(paths::abbreviated(model->path())) : QString());
    m_facts->setToolTip(plainToolTip(m_facts->text()));
    if (isComparing && model && !isLoading) // Half a page has no room for all the facts.
        m_facts->setText(toQt(model->info.family));
    m_open->setVisible(!model && !isLoading);
    m_settings->setVisible(model && !isLoading);
    m_close->setVisible(model || isLoading);
}

void ModelPane::showImage()
{
    if (m_session->current() < 0)
        return m_stack->setCurrentWidget(m_noImages);
    const ImageEntry &entry = m_session->entries()[m_session->current()];
    if (entry.error) {
        m_failure->setText(tr("This image could not be used"), localised(*entry.error));
        return m_stack->setCurrentWidget(m_failure);
    }
    ImageLevels levels = m_session->currentPixels();
    if (levels.isEmpty() && !entry.thumbnail.isEmpty())
        levels = {QImage::fromData(entry.thumbnail, "jpeg")}; // Until the image itself has been decoded.
    m_view->setImage(levels, entry.size);
    m_stack->setCurrentWidget(m_view);
}

void ModelPane::editSettings()
{
    auto *dialog = new ModelSettingsDialog(*m_session->model(m_lane), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { m_session->load(m_lane, dialog->request()); });
    dialog->open();
}

} // namespace sortie::ui
