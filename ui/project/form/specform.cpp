#include "project/form/specform.h"

#include "project/form/field.h"
#include "project/form/rows.h"
#include "project/specdocument.h"
#include "theme/icons.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "widgets/scroller.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace sortie::ui {
namespace {

Card *makeSection(Field *field, Banner *note)
{
    auto *help = new ElidedLabel(field->key().help, theme::Text::Caption);
    help->setToolTip(plainToolTip(field->key().help));
    QLayout *heading = makeHBox({makeLabel(field->key().label, theme::Text::Heading), {help, 1}});
    note->setObjectName(field->key().name + ":problem");
    auto *card = new Card(theme::space::medium);
    // The note is below, so that the field holds still while it is typed in.
    addItems(card->column(), {heading, field, note});
    return card;
}

void showFirst(const QList<spec::Problem> &problems, Banner *note)
{
    if (problems.isEmpty())
        return note->hide();
    note->showMessage(problems.first().isError() ? Banner::Severity::Error : Banner::Severity::Warning,
                      problems.first().message);
}

} // namespace

SpecForm::SpecForm(SpecDocument *document, QWidget *parent)
    : FieldHost(document, parent), m_tabBar(new QTabBar), m_paused(makePinnedBanner("formPaused")),
      m_pages(new QStackedWidget)
{
    setObjectName("specForm");
    setNames(m_tabBar, "formTabs", tr("Parts of the spec"));
    m_tabBar->setExpanding(false);
    m_tabBar->setDrawBase(false);

    addTab(tr("Steps"), {"run", "environment", "setup", "prepare", "test", "teardown"});
    addTab(tr("Parameters"), {"params", "env", "secrets"});
    addTab(tr("Machine"), {"resources"});
    addTab(tr("Files"), {"io", "project"});
    addTab(tr("Limits"), {"job"});
    // Whatever has no tab of its own lands here, so a new key is never missing from the form.
    QStringList rest = spec::rootKey().childNames();
    rest.removeAll("version");
    for (const Tab &tab : std::as_const(m_tabs))
        rest.removeIf([&](const QString &name) { return tab.keys.contains(name); });
    addTab(tr("More"), rest);

    // The banner is below, so that the form holds still while a key is half typed.
    setVBox(this, {m_tabBar, {m_pages, 1}, m_paused}, theme::space::small);
    m_paused->showMessage(Banner::Severity::Info, tr("The form is paused until the YAML can be read."));
    connect(m_tabBar, &QTabBar::currentChanged, this, &SpecForm::refresh);
    connect(document, &SpecDocument::loadedChanged, this, &SpecForm::refresh);
}

void SpecForm::addTab(const QString &title, const QStringList &keys)
{
    QScrollArea *area = makeScroller();
    m_tabs.append({keys, area});
    m_tabBar->addTab(title);
    m_pages->addWidget(area);
}

void SpecForm::fill(Tab &tab)
{
    auto *content = new QWidget;
    QVBoxLayout *column = setVBox(content, {}, theme::space::small, {0, 0, theme::space::tiny, 0});
    for (const QString &name : std::as_const(tab.keys))
        column->addWidget(
            makeSection(tab.fields.emplace_back(Field::create({this, nullptr, spec::rootKey().child(name)})),
                        tab.notes.emplace_back(makePinnedBanner())));
    column->addStretch();
    tab.area->setWidget(content);
    setTabOrder(m_tabBar, tab.area);
    orderTabsByLayout(tab.area);
}

void SpecForm::refresh()
{
    Tab &tab = m_tabs[m_tabBar->currentIndex()];
    if (tab.fields.isEmpty())
        fill(tab);
    m_pages->setCurrentWidget(tab.area);
    const auto values = document()->loaded().values;
    m_pages->setEnabled(values != nullptr);
    m_paused->setVisible(!values);
    markTabs(values.get());
    // A paused form keeps its last values, unless they are another project's.
    const bool isSameProject = std::exchange(tab.path, document()->path()) == document()->path();
    if (!values && isSameProject)
        return;
    for (qsizetype i = 0; i < tab.fields.size(); ++i) {
        const spec::Key &key = tab.fields[i]->key();
        const spec::Value value =
            values ? *values->find(QStringView(key.name)) : spec::Value::unset(key, key.name);
        tab.fields[i]->refresh(value);
        showFirst(problemsIn(value), tab.notes[i]);
    }
}

void SpecForm::markTabs(const spec::Value *values)
{
    const auto hasError = [&](const QString &key) {
        return values &&
               std::ranges::any_of(problemsIn(*values->find(QStringView(key))), &spec::Problem::isError);
    };
    for (int i = 0; i < m_tabs.size(); ++i) {
        const bool isWrong = std::ranges::any_of(m_tabs[i].keys, hasError);
        m_tabBar->setTabIcon(i, isWrong ? theme::icon("error", theme::Color::Error) : QIcon());
    }
}

} // namespace sortie::ui
