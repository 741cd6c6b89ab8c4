#include "results/servepanel.h"

#include "models/tasks/task.h"
#include "serve/access.h"
#include "serve/modelserver.h"
#include "support/localised.h"
#include "theme/icons.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "widgets/iconlabel.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>

namespace sortie::ui {

using serve::ModelServer;
using Started = Result<std::shared_ptr<ModelServer>>;

ServePanel::ServePanel()
    : Card(theme::space::medium), m_icon(new IconLabel({}, 18)),
      m_title(new ElidedLabel(theme::Text::Strong)), m_address(makeLabel()),
      m_facts(new ElidedLabel(theme::Text::Muted)), m_share(new QCheckBox(tr("Share on the network"))),
      m_browse(makeButton(tr("Open in Browser"), "openServedPage")), m_curl(new QLineEdit),
      m_copyCurl(makeButton(tr("Copy"), "copyCurlLine")),
      m_copyToken(makeButton(tr("Copy Token"), "copyServeToken")), m_token(serve::makeToken()),
      m_port(serve::ServeOptions().port)
{
    setObjectName("servePanel");
    m_address->setObjectName("servedAddress");
    m_address->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_facts->setObjectName("servedFacts");
    m_facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_share->setObjectName("shareServed");
    m_share->setToolTip(
        tr("Lets other computers use the model if they have its token. The traffic is not encrypted."));
    setNames(m_curl, "servedCurlLine", tr("Command that sends an image"));
    m_curl->setReadOnly(true);
    m_curl->setFont(theme::font(theme::Text::Code));
    m_copyToken->setToolTip(
        tr("The page asks for it. For the command, put it in %1.").arg(serve::tokenVariable));
    QPushButton *stopButton = makeButton(tr("Stop"), "stopServing", "stop");

    QLayout *top = makeHBox({m_icon, m_title, m_address, {m_facts, 1}, m_share, m_browse, stopButton});
    QLayout *bottom = makeHBox({{m_curl, 1}, m_copyCurl, m_copyToken});
    addItems(column(), {top, bottom});

    connect(stopButton, &QPushButton::clicked, this, &ServePanel::stop);
    connect(m_share, &QCheckBox::clicked, this, &ServePanel::restart);
    connect(m_browse, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl("http://127.0.0.1:" + QString::number(m_port))); });
    connect(m_copyCurl, &QPushButton::clicked, this, [this] { copy(m_copyCurl, m_curl->text()); });
    connect(m_copyToken, &QPushButton::clicked, this, [this] { copy(m_copyToken, m_token); });
    m_counting.setInterval(500);
    connect(&m_counting, &QTimer::timeout, this, &ServePanel::showState);
    hide();
}

void ServePanel::serve(const OpenModel &model, float confidence, float iou)
{
    m_model = model;
    m_confidence = confidence;
    m_iou = iou;
    restart();
}

void ServePanel::restart()
{
    serve::ServeOptions options{
        .model = m_model.request, .confidence = m_confidence, .iou = m_iou, .port = m_port};
    if (m_share->isChecked()) {
        options.host = "0.0.0.0";
        options.token = m_token;
    }
    const auto work = [options, previous = m_lastServer.lock()](std::stop_token stop) mutable {
        if (previous)
            std::exchange(previous, {})->stop();
        Started started = ModelServer::start(options, stop);
        options.port = 0;
        return started || started.error().code != ErrorCode::Busy ? started
                                                                  : ModelServer::start(options, stop);
    };
    m_server.reset();
    m_work.run(work, [this](const Started &started) {
        if (!started) {
            stop();
            emit failed(started.error());
            return;
        }
        m_lastServer = m_server = *started;
        m_port = QUrl(m_server->url()).port();
        m_counting.start();
        showState();
    });
    showState();
    show();
}

void ServePanel::stop()
{
    const auto work = [server = std::exchange(m_server, {})](std::stop_token) mutable {
        if (server)
            std::exchange(server, {})->stop();
        return true;
    };
    m_work.run(work, [](bool) {});
    m_counting.stop();
    m_share->setChecked(false);
    m_token = serve::makeToken(); // Whoever was given the last one is not let in to the next model.
    hide();
}

void ServePanel::showState()
{
    const bool isUp = bool(m_server);
    m_icon->setIcon(isUp ? theme::icon("success", theme::Color::Success)
                         : theme::icon("serve", theme::Color::Muted));
    m_title->setText((isUp ? tr("Serving %1") : tr("Starting %1…")).arg(m_model.name()));
    m_address->setText(isUp ? m_server->url() : QString());
    if (const QString line = isUp ? m_server->curlLine() : QString(); line != m_curl->text()) {
        m_curl->setText(line);
        m_curl->setCursorPosition(0);
    }
    QStringList facts;
    if (isUp)
        facts.append(tr("%L1 answered").arg(m_server->answered()));
    if (isUp && m_server->turnedAway() > 0)
        facts.append(tr("%L1 turned away").arg(m_server->turnedAway()));
    if (isUp && models::taskOf(m_model.info.task).hasBoxes())
        facts.append(tr("confidence %1").arg(localNumber(m_confidence, 2)));
    m_facts->setText(facts.join(" · "));
    m_copyToken->setVisible(m_share->isChecked());
    for (QWidget *widget : std::initializer_list<QWidget *>{m_share, m_browse, m_copyCurl, m_copyToken})
        widget->setEnabled(isUp);
}

void ServePanel::copy(QPushButton *button, const QString &text)
{
    QGuiApplication::clipboard()->setText(text);
    button->setIcon(theme::icon("check", theme::Color::Success));
    QTimer::singleShot(1500, button, [button] { button->setIcon({}); });
}

} // namespace sortie::ui
