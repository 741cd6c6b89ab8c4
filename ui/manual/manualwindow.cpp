#include "manual/manualwindow.h"

#include "manual/typeset.h"
#include "support/text.h"
#include "theme/icons.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"

#include <QAbstractTextDocumentLayout>
#include <QAction>
#include <QDesktopServices>
#include <QEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScreen>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolButton>
#include <QTreeWidget>

namespace sortie::ui {

namespace {

constexpr int topicRole = Qt::UserRole;
constexpr int sideWidth = 240;

/// Gives a page the manual's images, and nothing from the disk or the network.
class PageDocument : public QTextDocument {
public:
    PageDocument(QHash<QString, QByteArray> images, QWidget *view)
        : QTextDocument(view), m_images(std::move(images)), m_scale(view->devicePixelRatioF())
    {
    }

protected:
    QVariant loadResource(int /*type*/, const QUrl &name) override
    {
        QImage image = QImage::fromData(m_images.value(name.path()));
        if (image.isNull())
            return {};
        image = image.convertToFormat(QImage::Format_ARGB32_Premultiplied)
                    .scaledToWidth(qRound(manualImageWidth * m_scale), Qt::SmoothTransformation);
        QPainter painter(&image);
        painter.setPen(theme::color(theme::Color::Border));
        painter.drawRect(image.rect().adjusted(0, 0, -1, -1));
        painter.end();
        addResource(ImageResource, name, image);
        return image;
    }

private:
    QHash<QString, QByteArray> m_images;
    double m_scale;
};

QTreeWidgetItem *addRow(QTreeWidgetItem *parent, const QString &text, const QString &topic)
{
    auto *row = new QTreeWidgetItem(parent, {text});
    row->setData(0, topicRole, topic);
    row->setExpanded(true);
    return row;
}

void addCaption(QTreeWidgetItem *parent, const QString &text)
{
    QTreeWidgetItem *row = addRow(parent, text, {});
    row->setFlags(Qt::NoItemFlags);
    row->setFont(0, theme::font(theme::Text::Caption));
    row->setForeground(0, theme::color(theme::Color::Muted));
}

} // namespace

ManualWindow *ManualWindow::showFor(QWidget *window, const QString &topic)
{
    auto *manual =
        dynamic_cast<ManualWindow *>(window->findChild<QWidget *>("manual", Qt::FindDirectChildrenOnly));
    if (!manual)
        manual = new ManualWindow(window);
    manual->m_search->clear();
    manual->show();
    manual->raise();
    manual->activateWindow();
    manual->open(topic);
    return manual;
}

ManualWindow::ManualWindow(QWidget *parent)
    : QDialog(parent, Qt::Window), m_search(new QLineEdit),
      m_back(makeIconButton("chevron-left", Tr::tr("Back"), "manualBack")),
      m_forward(makeIconButton("chevron-right", Tr::tr("Forward"), "manualForward")),
      m_contents(new QTreeWidget), m_text(new QTextBrowser), m_banner(new Banner)
{
    setObjectName("manual");
    setWindowTitle(Tr::tr("Manual"));
    setNames(m_text, "manualText", Tr::tr("Manual"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    m_text->setMinimumWidth(manualImageWidth + 3 * theme::space::page);
    m_text->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // So that a page is laid out only once.
    connect(m_text, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);

    constexpr int gap = theme::space::medium;
    setHBox(this, {makeSideColumn(), {makeVBox({m_banner, {Card::around(m_text), 1}}), 1}}, gap,
            {gap, gap, gap, gap});
    // Its title bar must fit on a small screen too.
    resize(QSize(1100, 680).boundedTo(screen()->availableSize() - QSize(40, 100)));
    m_text->setFocus();

    m_loading.run([](const std::stop_token &) { return Manual::load(); },
                  [this](const Result<Manual> &manual) {
                      if (!manual)
                          return m_banner->showError(manual.error());
                      m_manual = *manual;
                      open(m_wanted);
                  });
}

QLayout *ManualWindow::makeSideColumn()
{
    setNames(m_search, "manualSearch", Tr::tr("Search the manual"));
    m_search->setPlaceholderText(Tr::tr("Search"));
    m_search->setClearButtonEnabled(true);
    m_search->addAction(theme::icon("search", theme::Color::Muted), QLineEdit::LeadingPosition);
    connect(m_search, &QLineEdit::textChanged, this, [this] {
        words().isEmpty() ? showContents() : showMatches();
        markWords();
    });
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (const int count = m_contents->topLevelItemCount(); count > 0 && !words().isEmpty())
            m_contents->setCurrentItem(
                m_contents->topLevelItem((m_contents->currentIndex().row() + 1) % count));
    });
    addAction(Tr::tr("Search"), QKeySequence::Find, this, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });

    m_back->setShortcut(QKeySequence::Back);
    m_forward->setShortcut(QKeySequence::Forward);
    connect(m_back, &QToolButton::clicked, this, [this] { travel(m_earlier, m_later); });
    connect(m_forward, &QToolButton::clicked, this, [this] { travel(m_later, m_earlier); });
    m_back->setEnabled(false);
    m_forward->setEnabled(false);

    styleAsTable(m_contents);
    setNames(m_contents, "manualContents", Tr::tr("Contents"));
    m_contents->setHeaderHidden(true);
    m_contents->setItemsExpandable(false);
    m_contents->setIndentation(theme::space::medium);
    // Queued, since opening a page makes the rows anew.
    connect(m_contents, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem *row) {
        if (const QString topic = row ? row->data(0, topicRole).toString() : QString(); !topic.isEmpty())
            QMetaObject::invokeMethod(this, [this, topic] { open(topic); }, Qt::QueuedConnection);
    });

    QWidget *column = makeWidget(makeVBox(
        {makeHBox({m_back, m_forward, {m_search, 1}}, theme::space::tiny), {Card::around(m_contents), 1}},
        theme::space::small));
    column->setFixedWidth(sideWidth);
    return makeVBox({column});
}

void ManualWindow::open(const QString &topic)
{
    m_wanted = topic;
    if (m_manual.pages.isEmpty())
        return;
    if (!m_place.topic.isEmpty() && topic != m_place.topic) {
        m_earlier.append({m_place.topic, m_text->verticalScrollBar()->value()});
        m_later.clear();
    }
    showPlace({m_manual.pageOf(topic) ? topic : m_manual.pages.first().file});
}

void ManualWindow::follow(const QUrl &link)
{
    const QString page = link.path().isEmpty() ? m_place.topic.section('#', 0, 0) : link.path();
    if (!link.isRelative())
        QDesktopServices::openUrl(link);
    else if (m_manual.pageOf(page))
        open(link.hasFragment() ? page + '#' + link.fragment() : page);
    else if (page.startsWith("../"))
        m_banner->showMessage(
            Banner::Severity::Info,
            Tr::tr("%1 is no part of the manual. It comes with Sortie's source code.").arg(page.mid(3)));
    else
        QDesktopServices::openUrl(QUrl::fromLocalFile(m_manual.folder + '/' + page));
}

void ManualWindow::travel(QList<Place> &from, QList<Place> &to)
{
    to.append({m_place.topic, m_text->verticalScrollBar()->value()});
    showPlace(from.takeLast());
}

void ManualWindow::showPlace(const Place &place)
{
    const Manual::Page *page = m_manual.pageOf(place.topic);
    if (m_manual.pageOf(std::exchange(m_place, place).topic) != page)
        showPage(*page);
    m_banner->hide();
    m_back->setEnabled(!m_earlier.isEmpty());
    m_forward->setEnabled(!m_later.isEmpty());
    if (words().isEmpty())
        showContents();

    const QTextDocument *document = m_text->document();
    const auto topOf = [document](int position) {
        return int(document->documentLayout()->blockBoundingRect(document->findBlock(position)).top());
    };
    const int heading = m_headings.value(place.topic.section('#', 1));
    int top = heading == 0 ? 0 : topOf(heading) - theme::space::large;
    // A word that was searched for may stand far below its heading.
    if (const QTextCursor word = document->find(words().value(0), heading);
        !word.isNull() && topOf(word.position()) > top + m_text->height() * 3 / 4)
        top = topOf(word.position()) - m_text->height() / 3;
    m_text->verticalScrollBar()->setValue(place.scroll < 0 ? top : place.scroll);
}

void ManualWindow::showPage(const Manual::Page &page)
{
    auto *document = new PageDocument(m_manual.images, m_text);
    m_headings = typeset(*document, page.markdown);
    QTextDocument *last = m_text->document();
    const bool isOurs = last->parent() == m_text;
    m_text->setDocument(document);
    if (isOurs)
        last->deleteLater();
    // Qt would lay out the rest later, and could not scroll there until then.
    document->documentLayout()->blockBoundingRect(document->lastBlock());
    m_text->verticalScrollBar()->setMaximum(int(document->size().height()) - m_text->viewport()->height());
    setWindowTitle(Tr::tr("%1 – Manual").arg(page.title()));
    markWords();
}

/// Only the page that is open shows its sections.
void ManualWindow::showContents()
{
    const QSignalBlocker quiet(m_contents);
    const int scroll = m_contents->verticalScrollBar()->value();
    m_contents->clear();
    QTreeWidgetItem *top = m_contents->invisibleRootItem();
    QTreeWidgetItem *current = nullptr;
    QString group;
    for (const Manual::Page &page : std::as_const(m_manual.pages)) {
        if (std::exchange(group, page.group) != page.group)
            addCaption(top, group.toUpper());
        QTreeWidgetItem *row = addRow(top, page.title(), page.file);
        if (&page != m_manual.pageOf(m_place.topic))
            continue;
        current = row;
        row->setFont(0, theme::font(theme::Text::Strong));
        for (const Manual::Section &section : page.sections.mid(1)) {
            const QString topic = page.file + '#' + section.anchor;
            if (QTreeWidgetItem *below = addRow(row, section.title, topic); topic == m_place.topic)
                current = below;
        }
    }
    m_contents->doItemsLayout();
    m_contents->verticalScrollBar()->setValue(scroll);
    m_contents->setCurrentItem(current);
    if (current && current->childCount() > 0) {
        m_contents->scrollToItem(current->child(current->childCount() - 1));
        m_contents->scrollToItem(current);
    }
}

void ManualWindow::showMatches()
{
    const QSignalBlocker quiet(m_contents);
    m_contents->clear();
    QTreeWidgetItem *top = m_contents->invisibleRootItem();
    for (const Manual::Match &match : m_manual.search(words())) {
        const QString text =
            match.title == match.pageTitle ? match.title : match.title + " · " + match.pageTitle;
        addRow(top, text, match.topic)->setToolTip(0, plainToolTip(text));
    }
    if (top->childCount() == 0)
        addCaption(top, Tr::tr("No section has all of these words."));
}

void ManualWindow::markWords()
{
    QTextCharFormat mark;
    mark.setBackground(theme::tint(theme::Color::Warning, 0.35));
    QList<QTextEdit::ExtraSelection> marks;
    for (const QString &word : words()) {
        for (QTextCursor found; word.size() > 1 && !(found = m_text->document()->find(word, found)).isNull();)
            marks.append({found, mark});
    }
    m_text->setExtraSelections(marks);
}

QStringList ManualWindow::words() const
{
    return m_search->text().split(' ', Qt::SkipEmptyParts);
}

void ManualWindow::changeEvent(QEvent *event)
{
    QDialog::changeEvent(event);
    const Manual::Page *page = m_manual.pageOf(m_place.topic);
    if (event->type() != QEvent::PaletteChange || !page)
        return;
    const int scroll = m_text->verticalScrollBar()->value();
    showPage(*page);
    showPlace({m_place.topic, scroll});
}

} // namespace sortie::ui
