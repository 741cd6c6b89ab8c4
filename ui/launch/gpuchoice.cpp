#include "launch/gpuchoice.h"

#include "plan/gpus.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QComboBox>
#include <QLabel>

namespace sortie::ui {

static QString describe(double count)
{
    return count == 0  ? GpuChoice::tr("None: a smoke test on the CPU")
           : count < 1 ? GpuChoice::tr("%1% of a GPU").arg(count * 100)
                       : GpuChoice::tr("%n GPU(s)", nullptr, int(count));
}

static QString describe(const spec::Accelerators &gpus)
{
    if (gpus.mode == spec::Accelerators::Mode::None)
        return GpuChoice::tr("no GPU");
    const QString amount = describe(gpus.share * std::max(1, gpus.count));
    return gpus.wanted() ? amount : GpuChoice::tr("%1, where there is one").arg(amount);
}

GpuChoice::GpuChoice(const spec::Accelerators &inSpec, QWidget *parent)
    : QWidget(parent), m_box(new QComboBox)
{
    setNames(m_box, "launchGpus", tr("GPUs"));
    m_box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_box->addItem(tr("As in the spec: %1").arg(describe(inSpec)));
    for (const double count : {0.0, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0})
        m_box->addItem(describe(count), count);
    setHBox(this, {makeLabel(tr("GPUs"), theme::Text::Strong), {m_box, 1}}, theme::space::medium);
    connect(m_box, &QComboBox::currentIndexChanged, this, &GpuChoice::changed);
}

void GpuChoice::choose(double count)
{
    if (m_box->findData(count) < 0)
        m_box->addItem(describe(count), count);
    m_box->setCurrentIndex(m_box->findData(count));
}

spec::LoadedSpec GpuChoice::appliedTo(const spec::LoadedSpec &loaded) const
{
    return m_box->currentIndex() == 0 ? loaded : core::withGpus(loaded, m_box->currentData().toDouble());
}

} // namespace sortie::ui
