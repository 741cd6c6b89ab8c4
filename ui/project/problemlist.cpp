#include "project/problemlist.h"

#include "theme/icons.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/iconlabel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace sortie::ui {
namespace {

QIcon severityIcon(bool isError)
{
    return isError ? theme::icon("error", theme::Color::Error)
                   : theme::icon("warning", theme::Color::Warning);
}

} // namespace

ProblemList::ProblemList(QWidget *parent)
    : QWidget(parent), m_icon(new IconLabel({}, 16)), m_summary(makeLabel({}, theme::Text::Strong)),
      m_fix(makeButton({}, "fixProblem")), m_list(new QListWidget)
{
    m_summary->setObjectName("problemSummary");
    setNames(m_list, "problemList", tr("Problems"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setWordWrap(true);
    m_list->setIconSize({16, 16});
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    QHBoxLayout *header = makeHBox({m_icon, {m_summary, 1}, m_fix}, theme::space::small);
    header->setContentsMargins(theme::space::tiny, 0, 0, 0);
    header->addStrut(m_fix->sizeHint().height());
    setVBox(this, {header, m_list}, 0, {theme::space::tiny, 0, 0, 0});

    const auto choose = [this] { emit problemChosen(m_problems.value(m_list->currentRow())); };
    connect(m_list, &QListWidget::itemClicked, this, choose);
    connect(m_list, &QListWidget::itemActivated, this, choose);
    connect(m_list, &QListWidget::currentRowChanged, this, &ProblemList::updateFixButton);
    connect(m_fix, &QPushButton::clicked, this, [this] { emit fixRequested(spec::Problem(*fixable())); });
    setProblems({});
}

void ProblemList::setProblems(const QList<spec::Problem> &problems)
{
    m_list->clear();
    m_problems = problems;
    const auto firstWarning = std::stable_partition(m_problems.begin(), m_problems.end(),
                                                    [](const spec::Problem &p) { return p.isError(); });
    for (const spec::Problem &problem : std::as_const(m_problems))
        m_list->addItem(new QListWidgetItem(severityIcon(problem.isError()),
                                            tr("Line %1: %2").arg(problem.line).arg(problem.message)));
    fitList();
    m_list->setVisible(!problems.isEmpty());

    const qsizetype errors = firstWarning - m_problems.begin();
    const qsizetype warnings = problems.size() - errors;
    QStringList counts;
    if (errors > 0)
        counts.append(tr("%n error(s)", nullptr, int(errors)));
    if (warnings > 0)
        counts.append(tr("%n warning(s)", nullptr, int(warnings)));
    m_summary->setText(problems.isEmpty() ? tr("No problems") : counts.join(", "));
    m_icon->setIcon(problems.isEmpty() ? theme::icon("success", theme::Color::Success)
                                       : severityIcon(errors > 0));
    updateFixButton();
}

void ProblemList::resizeEvent(QResizeEvent * /*event*/)
{
    fitList();
}

/// Tall enough for the wrapped messages, up to six lines.
void ProblemList::fitList()
{
    constexpr int besideText = 56; // The icon, the margins and a scroll bar.
    const int line = fontMetrics().height() + theme::space::tiny;
    const QRect room(0, 0, width() - besideText, 0);
    int needed = 0;
    for (int row = 0; row < m_list->count() && needed < 6 * line; ++row) {
        const QRect text = fontMetrics().boundingRect(room, Qt::TextWordWrap, m_list->item(row)->text());
        needed += std::max(2 * line, text.height() + theme::space::small);
    }
    m_list->setFixedHeight(std::min(needed, 6 * line));
}

const spec::Problem *ProblemList::fixable() const
{
    if (!m_problems.value(m_list->currentRow()).fix.isEmpty())
        return &m_problems[m_list->currentRow()];
    const auto found =
        std::ranges::find_if(m_problems, [](const spec::Problem &p) { return !p.fix.isEmpty(); });
    return found == m_problems.end() ? nullptr : &*found;
}

void ProblemList::updateFixButton()
{
    const spec::Problem *problem = fixable();
    m_fix->setVisible(problem);
    if (problem)
        m_fix->setText(tr("Change line %1 to “%2”")
                           .arg(problem->line)
                           .arg(fontMetrics().elidedText(problem->fix, Qt::ElideMiddle, 160)));
}

} // namespace sortie::ui
