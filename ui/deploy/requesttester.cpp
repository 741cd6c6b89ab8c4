#include "deploy/requesttester.h"

#include "deploy/sentimage.h"
#include "support/localised.h"
#include "theme/icons.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>

namespace sortie::ui {

using Body = core::TestRequest::Body;

RequestTester::RequestTester()
    : m_kind(new QComboBox), m_path(new QLineEdit("/predict")),
      m_send(makePrimaryButton(tr("Send"), "testerSend")), m_bodies(new QStackedWidget),
      m_image(new SentImage), m_text(makeCodeEditor("testerText", tr("Body"))),
      m_status(new ElidedLabel(theme::Text::Strong)), m_answer(makeCodeEditor("testerAnswer", tr("Answer"))),
      m_curl(new QLineEdit), m_copy(makeButton(tr("Copy"), "copyTesterCurl"))
{
    m_status->setObjectName("testerStatus");
    m_status->setContentsMargins(theme::space::tiny, 0, 0, 0);
    m_text->setTabChangesFocus(true);
    m_answer->setTabChangesFocus(true);
    m_answer->setReadOnly(true);
    m_bodies->addWidget(m_image);
    m_bodies->addWidget(Card::around(m_text));
    auto *answer = new Card(theme::space::small);
    addItems(answer->column(), {m_status, {m_answer, 1}});
    m_bodies->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    answer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QLayout *sides = makeHBox({{m_bodies, 1}, {answer, 1}});
    setVBox(this, {makeRequestRow(), {sides, 1}, makeCurlRow()}, theme::space::small,
            {0, theme::space::small, 0, 0});

    connect(m_kind, &QComboBox::currentIndexChanged, this, &RequestTester::showRequest);
    connect(m_path, &QLineEdit::textChanged, this, &RequestTester::showRequest);
    connect(m_text, &QPlainTextEdit::textChanged, this, &RequestTester::showRequest);
    connect(m_image, &SentImage::changed, this, &RequestTester::showRequest);
    connect(m_path, &QLineEdit::returnPressed, m_send, &QPushButton::click);
    connect(m_send, &QPushButton::clicked, this, &RequestTester::send);
    reset({});
}

QLayout *RequestTester::makeRequestRow()
{
    setNames(m_kind, "testerKind", tr("What to send"));
    m_kind->addItems({tr("POST an image"), tr("POST text"), tr("POST JSON"), "GET"});
    setNames(m_path, "testerPath", tr("Path"));
    m_path->setFont(theme::font(theme::Text::Code));
    return makeHBox({m_kind, {m_path, 1}, m_send});
}

QLayout *RequestTester::makeCurlRow()
{
    setNames(m_curl, "testerCurl", tr("The same request as a command"));
    m_curl->setPlaceholderText(tr("The curl line shows once a version is serving"));
    m_curl->setReadOnly(true);
    m_curl->setFont(theme::font(theme::Text::Code));
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(request().curlLine());
        m_copy->setIcon(theme::icon("check", theme::Color::Success));
        QTimer::singleShot(1500, m_copy, [this] { m_copy->setIcon({}); });
    });
    return makeHBox({{m_curl, 1}, m_copy});
}

void RequestTester::setAddress(const QString &address)
{
    if (std::exchange(m_address, address) != address)
        showRequest();
}

void RequestTester::reset(const QString &sampleImage)
{
    m_sending.cancel();
    m_status->setText(tr("Answer"));
    m_answer->clear();
    m_answer->setPlaceholderText(tr("Nothing has been sent yet."));
    m_kind->setCurrentIndex(int(sampleImage.isEmpty() ? Body::Text : Body::Image));
    m_image->setPath(sampleImage);
}

core::TestRequest RequestTester::request() const
{
    const auto body = Body(m_kind->currentIndex());
    const QString image = m_image->path().isEmpty() ? "image.jpg" : m_image->path();
    return {m_address, m_path->text(), body, body == Body::Image ? image : m_text->toPlainText()};
}

void RequestTester::showRequest()
{
    const core::TestRequest shown = request();
    m_bodies->setCurrentIndex(shown.body == Body::Image ? 0 : 1);
    m_text->setEnabled(shown.body != Body::None);
    m_text->setPlaceholderText(shown.body == Body::Json   ? R"({"text": "…"})"
                               : shown.body == Body::Text ? tr("The text to send")
                                                          : tr("This request has no body."));
    m_curl->setText(m_address.isEmpty() ? QString() : shown.curlLine());
    m_curl->setCursorPosition(0);
    m_copy->setEnabled(!m_address.isEmpty());
    m_send->setEnabled(!m_address.isEmpty() && (shown.body != Body::Image || !m_image->path().isEmpty()));
}

void RequestTester::send()
{
    m_status->setText(tr("Waiting for the answer…"));
    m_answer->clear();
    m_answer->setPlaceholderText({});
    m_image->setDetections({});
    m_sending.run([sent = request()](std::stop_token stop) { return core::send(sent, stop); },
                  [this, image = m_image->path()](const Result<core::TestAnswer> &answer) {
                      showAnswer(answer);
                      if (answer && image == m_image->path())
                          m_image->setDetections(QJsonDocument::fromJson(answer->body).array());
                  });
}

void RequestTester::showAnswer(const Result<core::TestAnswer> &answer)
{
    m_status->setText(answer
                          ? tr("Status %1 in %L2 ms").arg(answer->status).arg(qRound(1000 * answer->seconds))
                          : tr("No answer"));
    m_answer->setPlainText(answer ? answer->text() : localised(answer.error()));
}

} // namespace sortie::ui
