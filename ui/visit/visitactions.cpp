#include "visit/visitactions.h"

#include "support/background.h"
#include "support/text.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTimer>

namespace sortie::ui {

namespace {

using core::Editor;
using core::Visit;

/// Does the work of the actions that report to one banner.
class Visitor : public QObject {
public:
    static Visitor *of(const std::shared_ptr<jobs::Context> &context, Banner *banner)
    {
        for (QObject *child : banner->children()) {
            if (auto *visitor = dynamic_cast<Visitor *>(child))
                return visitor;
        }
        return new Visitor(context, banner);
    }

    void open(const Visit &visit, const Editor &editor, core::SshConfig config)
    {
        m_banner->showMessage(Banner::Severity::Info, Tr::tr("Opening %1…").arg(editor.title));
        m_work.run(
            [context = m_context, visit, editor, config](const std::stop_token &stop) {
                const Result<bool> isOpen = core::openInEditor(*context, visit, editor, config, stop);
                return std::pair(isOpen, core::sshConfigQuestion());
            },
            [this, visit, editor](const std::pair<Result<bool>, core::SshConfigQuestion> &outcome) {
                if (!outcome.first)
                    return m_banner->showError(outcome.first.error());
                m_banner->hide();
                if (!*outcome.first)
                    ask(outcome.second,
                        [this, visit, editor] { open(visit, editor, core::SshConfig::MayChange); });
            });
    }

    void copyCommand(const Visit &visit)
    {
        copyThenPrepare(visit, [context = m_context, visit](const std::stop_token &stop) {
            return core::sshCommand(*context, visit, stop);
        });
    }

    void copyPath(const Visit &visit)
    {
        if (!visit.jobId.isEmpty())
            return copyThenPrepare(visit, [visit](const std::stop_token &) { return visit.path(); });
        m_work.run(
            [context = m_context, visit](const std::stop_token &stop) {
                return core::prepareVisit(*context, visit, stop);
            },
            [this](const Result<QString> &path) { path ? copy(*path) : m_banner->showError(path.error()); });
    }

private:
    Visitor(std::shared_ptr<jobs::Context> context, Banner *banner)
        : QObject(banner), m_context(std::move(context)), m_banner(banner)
    {
    }

    void copy(const QString &text)
    {
        QGuiApplication::clipboard()->setText(text);
        m_banner->showMessage(Banner::Severity::Success, Tr::tr("Copied: %1").arg(text));
        QTimer::singleShot(std::chrono::seconds(6), this, [this, shown = m_banner->text()] {
            if (m_banner->text() == shown)
                m_banner->hide();
        });
    }

    /// The text is there to paste while a slow machine is still being reached.
    void copyThenPrepare(const Visit &visit,
                         const std::function<Result<QString>(const std::stop_token &)> &make)
    {
        m_work.run(make, [this, visit](const Result<QString> &text) {
            if (!text)
                return m_banner->showError(text.error());
            copy(*text);
            m_preparations[visit.target.name + '/' + visit.jobId].run(
                [context = m_context, visit](const std::stop_token &stop) {
                    return core::prepareVisit(*context, visit, stop);
                },
                [this](const Result<QString> &prepared) {
                    if (!prepared)
                        m_banner->showMessage(Banner::Severity::Warning, Tr::tr("Copied to the clipboard.") +
                                                                             ' ' + prepared.error().message);
                });
        });
    }

    void ask(const core::SshConfigQuestion &asked, const std::function<void()> &onConsent)
    {
        auto *dialog = new Dialog(asked.question, Tr::tr("Add the Line"), m_banner->window());
        dialog->setObjectName("sshConfigDialog");
        dialog->actionButton()->setDefault(false);
        QLabel *line = makeParagraph(asked.line, theme::Text::Code);
        line->setTextInteractionFlags(Qt::TextSelectableByMouse);
        addItems(dialog->column(), {makeParagraph(asked.explanation, theme::Text::Body), line});
        connect(dialog, &QDialog::accepted, this, onConsent);
        dialog->showModally();
    }

    std::shared_ptr<jobs::Context> m_context;
    Banner *m_banner;
    Background m_work;
    std::map<QString, Background> m_preparations; ///< A later copy must not cancel one for another job.
};

/// One menu's actions. The PATH may lie on a slow disk, so the editors join them when they have been found.
class VisitActions : public QObject {
public:
    VisitActions(QMenu *menu, Visitor *visitor, VisitSource source)
        : QObject(menu), m_menu(menu), m_visitor(visitor), m_source(std::move(source)),
          m_command(makeAction(Tr::tr("Copy SSH Command"), "copySshCommand",
                               std::bind_front(&Visitor::copyCommand, visitor))),
          m_path(makeAction(Tr::tr("Copy Path"), "copyPath", std::bind_front(&Visitor::copyPath, visitor)))
    {
        menu->addActions({m_command, m_path});
        showEditors();
        findEditors();
        connect(menu, &QMenu::aboutToShow, this, &VisitActions::findEditors);
        connect(menu, &QMenu::aboutToShow, this, &VisitActions::enable);
    }

private:
    /// As last found, so that a new menu has them at once.
    static QList<Editor> &knownEditors()
    {
        static QList<Editor> editors;
        return editors;
    }

    QAction *makeAction(const QString &text, const QString &name,
                        const std::function<void(const Visit &)> &act)
    {
        auto *action = new QAction(text, this);
        action->setObjectName(name);
        connect(action, &QAction::triggered, m_visitor, [source = m_source, act] {
            if (const std::optional<Visit> visit = source())
                act(*visit);
        });
        return action;
    }

    void findEditors()
    {
        m_search.run([](const std::stop_token &) { return core::offeredEditors(); },
                     [this](const QList<Editor> &editors) {
                         knownEditors() = editors;
                         showEditors();
                     });
    }

    void showEditors()
    {
        if (m_shown == knownEditors())
            return;
        m_shown = knownEditors();
        qDeleteAll(std::exchange(m_editors, {}));
        for (const Editor &editor : std::as_const(m_shown))
            m_editors.append(makeAction(Tr::tr("Open in Editor (%1)").arg(editor.title),
                                        "openIn." + editor.name,
                                        [visitor = m_visitor, editor](const Visit &visit) {
                                            visitor->open(visit, editor, core::SshConfig::Untouched);
                                        }));
        m_menu->insertActions(m_command, m_editors);
        if (m_menu->isVisible())
            enable();
    }

    void enable()
    {
        const std::optional<Visit> visit = m_source();
        for (QAction *action : m_editors + QList{m_command, m_path})
            action->setEnabled(visit && (visit->jobId.isEmpty() || !visit->jobFolder.isEmpty()));
    }

    QMenu *m_menu;
    Visitor *m_visitor;
    VisitSource m_source;
    QAction *m_command;
    QAction *m_path;
    QList<Editor> m_shown;
    QList<QAction *> m_editors;
    Background m_search;
};

} // namespace

void addVisitActions(QMenu *menu, const std::shared_ptr<jobs::Context> &context, Banner *banner,
                     const VisitSource &source)
{
    new VisitActions(menu, Visitor::of(context, banner), source);
}

void addMachineActions(QMenu *menu, const std::shared_ptr<jobs::Context> &context, Banner *banner,
                       const TargetId &machine)
{
    addVisitActions(menu, context, banner, [machine] { return Visit{machine}; });
}

} // namespace sortie::ui
