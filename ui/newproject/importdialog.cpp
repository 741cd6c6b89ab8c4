#include "newproject/importdialog.h"

#include "spec/textfile.h"
#include "starters/templates.h"
#include "theme/icons.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStandardPaths>

namespace sortie::ui {

namespace {

QPlainTextEdit *makeCodeView(const char *objectName, const QString &description)
{
    QPlainTextEdit *view = makeCodeEditor(objectName, description);
    view->setTabChangesFocus(true);
    // So that the dialog opens a dropped file, where the view would paste its name.
    view->setAcceptDrops(false);
    return view;
}

/// A launch uploads the whole of a project's folder, so these must not become one by default.
bool isCatchAll(const QString &folder)
{
    return std::ranges::any_of(
        std::array{QStandardPaths::HomeLocation, QStandardPaths::DownloadLocation,
                   QStandardPaths::DesktopLocation, QStandardPaths::DocumentsLocation,
                   QStandardPaths::TempLocation},
        [&](auto location) { return QStandardPaths::writableLocation(location) == folder; });
}

QString droppedFile(const QMimeData *data)
{
    return data->urls().value(0).toLocalFile();
}

} // namespace

ImportDialog::ImportDialog(QWidget *parent)
    : ProjectDialog(
          tr("Import a job"),
          tr("From a SkyPilot task, a Kubernetes Job, or a Gradient config or command. Nothing in it is run."),
          parent),
      m_source(makeCodeView("importSource", tr("Job to import"))),
      m_spec(makeCodeView("importedSpec", tr("Converted spec"))),
      m_sourceTitle(makeLabel({}, theme::Text::Strong)), m_notesTitle(makeLabel({}, theme::Text::Strong)),
      m_notes(new QListWidget)
{
    setObjectName("importDialog");
    setAcceptDrops(true);
    m_source->setPlaceholderText(tr("Paste a file's text or a command, or drop a file here."));
    m_spec->setPlaceholderText(tr("The spec appears here."));
    m_spec->setReadOnly(true);
    setNames(m_notes, "importNotes", tr("What could not be carried over"));
    m_notes->setFrameShape(QFrame::NoFrame);
    m_notes->setWordWrap(true);
    m_notes->setIconSize({theme::space::large, theme::space::large});
    m_notes->setSelectionMode(QAbstractItemView::NoSelection);
    m_notes->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_notes->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setBody(makeBody());
    resize(980, 660);

    connect(m_source, &QPlainTextEdit::textChanged, this, &ImportDialog::convert);
    suggestFolder(unusedFolder("imported-project"));
    convert();
    m_source->setFocus();
}

QWidget *ImportDialog::makeBody()
{
    QPushButton *open = makeButton(tr("Open File…"), "openImportFile", "file");
    connect(open, &QPushButton::clicked, this, [this] {
        if (const QString path = QFileDialog::getOpenFileName(this, tr("Job to import")); !path.isEmpty())
            openFile(path);
    });

    auto *body = new QWidget;
    auto *grid = new QGridLayout(body);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(theme::space::medium);
    grid->setVerticalSpacing(theme::space::small);
    grid->addLayout(makeHBox({{m_sourceTitle, 1}, open}), 0, 0);
    grid->addWidget(makeLabel("sortie.yml", theme::Text::Strong), 0, 1);
    grid->addWidget(Card::around(m_source), 1, 0);
    grid->addWidget(Card::around(m_spec), 1, 1);
    grid->addWidget(m_notesTitle, 2, 0, 1, 2);
    grid->addWidget(Card::around(m_notes), 3, 0, 1, 2);
    m_notes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(1, 2);
    grid->setRowStretch(3, 1);
    return body;
}

void ImportDialog::openFile(const QString &path)
{
    m_reading.run([path](std::stop_token) { return spec::readTextFile(path); },
                  [this, path](const Result<spec::TextFile> &file) {
                      if (!file)
                          return banner()->showError(file.error());
                      if (const QString folder = QFileInfo(path).absolutePath(); !isCatchAll(folder))
                          suggestFolder(folder);
                      setSourceText(file->text);
                  });
}

void ImportDialog::setSourceText(const QString &text)
{
    m_source->setPlainText(text);
}

void ImportDialog::convert()
{
    setCreation(tr("Create Project"), nullptr);
    const QString text = m_source->toPlainText();
    if (text.trimmed().isEmpty()) {
        m_converting.cancel();
        return showConversion(starters::Imported());
    }
    m_converting.run([text](std::stop_token) { return starters::importText(text); },
                     [this](const Result<starters::Imported> &imported) { showConversion(imported); });
}

void ImportDialog::showConversion(const Result<starters::Imported> &imported)
{
    const starters::Imported shown = imported.valueOr({});
    m_sourceTitle->setText(shown.format.isEmpty() ? tr("Job to import") : shown.format);
    m_spec->setPlainText(shown.spec);
    m_notes->clear();
    for (const QString &note : shown.notes)
        m_notes->addItem(new QListWidgetItem(theme::icon("warning", theme::Color::Warning), note));
    if (shown.notes.isEmpty() && !shown.spec.isEmpty())
        m_notes->addItem(new QListWidgetItem(theme::icon("success", theme::Color::Success),
                                             tr("Everything was carried over.")));
    m_notesTitle->setText(shown.notes.isEmpty() ? tr("Left out or changed")
                                                : tr("Left out or changed (%1)").arg(shown.notes.size()));
    banner()->hide();
    folderChanged();
    if (!imported)
        banner()->showError(imported.error());
}

void ImportDialog::folderChanged()
{
    const QString text = m_spec->toPlainText();
    const QString folder = projectFolder();
    Creation creation;
    if (!text.isEmpty()) {
        banner()->hide();
        if (folder.isEmpty())
            banner()->showMessage(Banner::Severity::Info,
                                  tr("Give the folder's full path, or browse to it."));
        else if (!m_converting.isRunning())
            creation = [folder, text] { return starters::createSpec(folder, text); };
    }
    setCreation(tr("Create Project"), creation);
}

void ImportDialog::dragEnterEvent(QDragEnterEvent *event)
{
    if (!droppedFile(event->mimeData()).isEmpty() || event->mimeData()->hasText())
        event->acceptProposedAction();
}

void ImportDialog::dropEvent(QDropEvent *event)
{
    if (const QString path = droppedFile(event->mimeData()); !path.isEmpty())
        openFile(path);
    else
        setSourceText(event->mimeData()->text());
}

} // namespace sortie::ui
