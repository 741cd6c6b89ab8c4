#include "results/explainpanel.h"

#include "models/explain.h"
#include "models/tasks/task.h"
#include "results/activitybar.h"
#include "support/filenames.h"
#include "support/localised.h"
#include "support/paths.h"
#include "support/text.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace sortie::ui {

using namespace detection;

namespace {

constexpr qsizetype mostFindings = 16;
/// So that paging through the images does not start a worker for each.
constexpr int settlingMilliseconds = 150;

class HeatScale : public QWidget {
public:
    HeatScale() { setFixedHeight(8); }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        constexpr int stops = 10;
        QLinearGradient gradient(0, 0, width(), 0);
        for (int stop = 0; stop <= stops; ++stop)
            gradient.setColorAt(double(stop) / stops, models::heatColor(double(stop) / stops).rgb());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(gradient);
        painter.drawRoundedRect(rect(), height() / 2.0, height() / 2.0);
    }
};

QWidget *makeLegend()
{
    QLabel *least = makeLabel(Tr::tr("No effect"), theme::Text::Caption);
    QLabel *most = makeLabel(Tr::tr("Matters most"), theme::Text::Caption);
    QWidget *legend = makeWidget(makeHBox({least, {new HeatScale, 1}, most}, theme::space::small));
    legend->setObjectName("heatLegend");
    return legend;
}

} // namespace

ExplainPanel::ExplainPanel(ModelSession *session)
    : Card(theme::space::medium), m_session(session), m_toggle(new QCheckBox(tr("Explain"))),
      m_class(new QComboBox), m_save(makeIconButton("download", tr("Save this heat map"), "saveHeatMap")),
      m_progress(new ActivityBar("explainProgress")), m_legend(makeLegend()),
      m_note(makeParagraph({}, theme::Text::Caption))
{
    m_toggle->setObjectName("explain");
    m_toggle->setToolTip(tr("Shows which parts of the image the model's answer rests on."));
    setNames(m_class, "explainedClass", tr("What to explain"));
    m_class->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_note->setObjectName("explainNote");
    m_progress->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingMilliseconds);

    QLayout *header = makeHBox({m_toggle, {m_class, 1}, m_save}, theme::space::small);
    addItems(column(), {header, m_progress, m_legend, m_note});

    connect(m_toggle, &QCheckBox::toggled, this, &ExplainPanel::follow);
    connect(m_class, &QComboBox::activated, this, &ExplainPanel::follow);
    connect(m_save, &QToolButton::clicked, this, &ExplainPanel::save);
    connect(m_progress, &ActivityBar::clicked, this, [this] { m_toggle->setChecked(false); });
    connect(&m_settling, &QTimer::timeout, this, &ExplainPanel::start);
    connect(session, &ModelSession::modelsChanged, this, &ExplainPanel::forgetModels);
    forgetModels();
}

void ExplainPanel::setMarks(int lane, models::Marks marks)
{
    m_marks = std::move(marks);
    m_selected = -1;
    if (std::exchange(m_lane, lane) != lane)
        offerClasses();
    follow();
}

void ExplainPanel::selectMark(int mark)
{
    m_selected = mark;
    if (mark >= 0)
        m_class->setCurrentIndex(0);
    follow();
}

void ExplainPanel::forgetModels()
{
    m_findings.clear();
    m_idleWorkers = {};
    m_subject.path.clear();
    // Closing the second model leaves Explain on, for the first.
    if (!m_session->model(m_lane)) {
        m_lane = 0;
        m_marks.clear();
    }
    offerClasses();
    follow();
}

void ExplainPanel::offerClasses()
{
    m_class->clear();
    const std::optional<OpenModel> &model = m_session->model(m_lane);
    m_toggle->setEnabled(model.has_value());
    if (!model)
        return m_toggle->setChecked(false);
    m_class->addItem(classifies() ? tr("Selected answer") : tr("Selected object"));
    m_class->setToolTip(tr("With none selected, it is the best one."));
    for (int id = model->info.firstClass; id < std::ssize(model->info.names); ++id) {
        const QString name = toQt(model->info.nameOf(id)).simplified();
        m_class->addItem(classifies() ? name : tr("Every %1").arg(name), id);
    }
}

bool ExplainPanel::classifies() const
{
    const std::optional<OpenModel> &model = m_session->model(m_lane);
    return model && models::taskOf(model->info.task).explainsClasses();
}

Detections ExplainPanel::targets() const
{
    const QVariant classId = m_class->currentData();
    if (!m_toggle->isChecked() || m_marks.isEmpty() || !m_session->model(m_lane))
        return {};
    if (classifies()) {
        // A label that the model missed is a class like any other, if the model has it.
        const int id =
            classId.isValid() ? classId.toInt() : m_marks.value(std::max(m_selected, 0)).detection.classId;
        return m_class->findData(id) < 0 ? Detections() : Detections{{.classId = id}};
    }
    Detections chosen;
    for (int i = 0; i < m_marks.size() && chosen.size() < models::mostExplainedObjects; ++i) {
        const Detection &found = m_marks[i].detection;
        if (m_marks[i].kind != models::Mark::Kind::Missed &&
            (classId.isValid() ? found.classId == classId.toInt() : i == std::max(m_selected, 0)))
            chosen.push_back({found.classId, found.score, found.box});
    }
    return chosen;
}

QString ExplainPanel::whyNoTargets() const
{
    if (!m_toggle->isChecked())
        return {};
    if (m_marks.isEmpty())
        return tr("There is nothing to explain until the model finds something.");
    return classifies()
               ? tr("The model has no such class.")
               : tr("The model did not find this. A lower confidence may show a weak guess to explain.");
}

void ExplainPanel::follow()
{
    const models::Image image = m_session->currentEntry().image;
    const Subject subject{m_lane, image.path, image.modified, targets()};
    m_class->setVisible(m_toggle->isChecked());
    if (subject == m_subject && !subject.targets.empty())
        return;
    halt();
    emit heatChanged(m_subject.lane, {});
    m_subject = subject;
    m_legend->hide();
    m_save->hide();
    showNote(subject.targets.empty() ? whyNoTargets() : QString());
    if (!m_toggle->isChecked())
        m_idleWorkers = {};
    if (subject.targets.empty())
        return;
    if (const auto known = std::ranges::find(m_findings, subject, &Finding::subject);
        known != m_findings.end())
        return showFinding(*known);
    m_progress->showProgress(tr("Starting…"), 0, 0);
    m_settling.start();
}

void ExplainPanel::start()
{
    const ImageEntry entry = m_session->currentEntry();
    const bool isLoaded = bool(m_idleWorkers.at(m_lane));
    const auto worker = isLoaded ? std::exchange(m_idleWorkers.at(m_lane), {}) : makeWorker();
    const auto showWork = [this](WorkDone work) {
        m_progress->showProgress(tr("Run"), work.done, work.total);
    };
    const auto work = [=, model = *m_session->model(m_lane), subject = m_subject](
                          std::stop_token stop, const Background::Post &post) -> Result<Finding> {
        if (!isLoaded)
            SORTIE_TRY(worker->load(model.request, stop));
        const ExplainRequest request{bytesOfPath(subject.path), entry.image.bytes.toStdString(),
                                     subject.targets};
        SORTIE_LET(map,
                   worker->explain(request, [&](WorkDone done) { post([=] { showWork(done); }); }, stop));
        const models::HeatMap heat(map, model.info.task, entry.size);
        return Finding{subject, heat, models::taskOf(model.info.task).caveatOf(map, heat.isFaint())};
    };
    m_work.runReporting(work, [this, worker](const Result<Finding> &finding) {
        halt();
        if (!finding)
            return showNote(localised(finding.error()));
        m_idleWorkers.at(m_lane) = worker;
        m_findings.prepend(*finding);
        m_findings.resize(std::min(m_findings.size(), mostFindings));
        showFinding(*finding);
    });
    m_holdsSession = true;
    m_session->hold(true);
}

void ExplainPanel::halt()
{
    m_settling.stop();
    m_work.cancel();
    m_progress->hide();
    if (std::exchange(m_holdsSession, false))
        m_session->hold(false);
}

void ExplainPanel::showFinding(const Finding &finding)
{
    const Detections &explained = finding.subject.targets;
    const QString name = toQt(m_session->model(m_lane)->info.nameOf(explained.front().classId)).simplified();
    const QString shortName = m_note->fontMetrics().elidedText(name, Qt::ElideRight, width() / 2);
    const QString what = classifies() ? tr("What speaks for %1, by integrated gradients.").arg(shortName)
                         : explained.size() > 1
                             ? tr("Covering the bright parts hides these %1 of class %2.")
                                   .arg(QString::number(explained.size()), shortName)
                             : tr("Covering the bright parts hides this %1.").arg(shortName);
    showNote(finding.caveat.isEmpty() ? what : finding.caveat);
    m_legend->show();
    m_save->show();
    emit heatChanged(m_lane, finding.heat);
}

void ExplainPanel::showNote(const QString &text)
{
    m_note->setText(text);
    m_note->setVisible(!text.isEmpty());
}

void ExplainPanel::save()
{
    const auto finding = std::ranges::find(m_findings, m_subject, &Finding::subject);
    const ImageLevels levels = m_session->currentPixels();
    if (finding == m_findings.end() || levels.isEmpty())
        return;
    const ImageEntry entry = m_session->currentEntry();
    const ModelInfo &model = m_session->model(m_lane)->info;
    const models::Overlay boxes(classifies() ? models::Marks() : models::marksOf(m_subject.targets, model),
                                entry.size, model.task);
    auto *dialog = new QFileDialog(this, tr("Save the heat map"), {}, tr("Images (*.png *.jpg)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("png");
    dialog->selectFile(models::withoutSuffix(entry.image.name()) + "-heat.png");
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, levels, boxes, heat = finding->heat](const QString &path) {
                m_saving.run(
                    [=](std::stop_token) {
                        return models::saveImage(models::imageWithHeat(levels.first(), heat, boxes), path);
                    },
                    [this, path](const Result<void> &saved) {
                        showNote(saved ? tr("Saved as %1.").arg(paths::abbreviated(path))
                                       : localised(saved.error()));
                    });
            });
    dialog->open();
}

} // namespace sortie::ui
