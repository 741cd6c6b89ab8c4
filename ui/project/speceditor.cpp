#include "project/speceditor.h"

#include "project/form/specform.h"
#include "project/problemlist.h"
#include "project/specdocument.h"
#include "project/yamleditor.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "widgets/splittersizes.h"

#include <QAction>
#include <QFileInfo>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>

namespace sortie::ui {

SpecEditor::SpecEditor(SpecDocument *document, QWidget *parent)
    : QWidget(parent), m_document(document), m_disk(makePinnedBanner("diskBanner")),
      m_fileName(makeLabel({}, theme::Text::Strong)), m_unsaved(new ElidedLabel(theme::Text::Caption)),
      m_save(makeButton(tr("Save"), "saveSpec")), m_keep(makeButton(tr("Keep My Version"), "keepEdits"))
{
    auto *form = new SpecForm(document);
    auto *text = new YamlEditor(document);
    auto *problems = new ProblemList;
    QWidget *source = makeWidget(
        makeVBox({makeToolBar(), {Card::around(text), 1}, Card::around(problems)}, theme::space::small));

    auto *splitter = new QSplitter;
    splitter->setHandleWidth(theme::space::small);
    splitter->addWidget(form);
    splitter->addWidget(source);
    splitter->setSizes({1000, 1000});
    rememberSizes(splitter, "editorSplitter");
    setVBox(this, {makeHBox({{m_disk, 1}, m_keep}), {splitter, 1}}, theme::space::medium);

    connect(document, &SpecDocument::stateChanged, this, &SpecEditor::showState);
    connect(document, &SpecDocument::loadedChanged, problems,
            [=] { problems->setProblems(document->loaded().problems); });
    connect(problems, &ProblemList::problemChosen, text, &YamlEditor::showProblem);
    connect(problems, &ProblemList::fixRequested, document, &SpecDocument::applyFix);
    connect(form, &SpecForm::failed, this, &SpecEditor::failed);
    connect(form, &SpecForm::positionRequested, text, [text](int position) {
        text->showPosition(position);
        text->setFocus();
    });
    connect(m_keep, &QPushButton::clicked, document, &SpecDocument::keepEdits);
    showState();
}

QLayout *SpecEditor::makeToolBar()
{
    QToolButton *undo = makeIconButton("undo", tr("Undo"), "undoEdit");
    QToolButton *redo = makeIconButton("redo", tr("Redo"), "redoEdit");
    const auto bind = [this](QAbstractButton *button, QKeySequence::StandardKey keys, auto slot) {
        auto *action = new QAction(this);
        action->setShortcuts(keys);
        addAction(action);
        connect(action, &QAction::triggered, button, &QAbstractButton::click);
        connect(button, &QAbstractButton::clicked, this, slot);
        button->setEnabled(false);
    };
    bind(undo, QKeySequence::Undo, [this] { m_document->undo(); });
    bind(redo, QKeySequence::Redo, [this] { m_document->redo(); });
    bind(m_save, QKeySequence::Save, &SpecEditor::save);
    connect(m_document->textDocument(), &QTextDocument::undoAvailable, undo, &QWidget::setEnabled);
    connect(m_document->textDocument(), &QTextDocument::redoAvailable, redo, &QWidget::setEnabled);

    QLayout *row = makeHBox({m_fileName, {m_unsaved, 1}, undo, redo, m_save});
    row->setContentsMargins(theme::space::tiny, 0, 0, 0);
    return row;
}

void SpecEditor::showState()
{
    using enum SpecDocument::DiskState;
    const QString name = QFileInfo(m_document->path()).fileName();
    const SpecDocument::DiskState state = m_document->diskState();
    const bool modified = m_document->isModified();
    m_fileName->setText(name);
    m_unsaved->setText(modified ? tr("Edited") : QString());
    m_save->setEnabled(modified && state != Conflict && m_document->readProblem().isEmpty());
    m_keep->setVisible(state == Conflict);
    if (state == Conflict) {
        m_disk->showMessage(
            Banner::Severity::Warning,
            tr("Another program changed %1 while you had unsaved edits. If you load its version, Undo brings yours back.")
                .arg(name));
        m_disk->setAction(tr("Load from Disk"), [this] { m_document->revert(); });
    } else if (!m_document->readProblem().isEmpty()) {
        m_disk->showMessage(Banner::Severity::Warning, m_document->readProblem());
    } else if (state == Missing) {
        m_disk->showMessage(Banner::Severity::Warning,
                            tr("%1 is gone from its folder. Save writes it again.").arg(name));
    } else {
        m_disk->hide();
    }
}

void SpecEditor::save()
{
    const Result<void> saved = m_document->save();
    if (!saved && m_document->diskState() != SpecDocument::DiskState::Conflict) // That has its own banner.
        emit failed(saved.error());
}

} // namespace sortie::ui
