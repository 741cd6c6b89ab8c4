#pragma once

#include "support/background.h"
#include "workflows/deploy/testrequest.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QStackedWidget;

namespace sortie::ui {

class SentImage;

/// Sends an image, text or JSON to a deployment, shows the answer, and gives the same request as a curl
/// line.
class RequestTester : public QWidget {
    Q_OBJECT

public:
    RequestTester();

    /// Empty while nothing would answer.
    void setAddress(const QString &address);
    /// For another deployment: forgets the answer, and starts with this image, or with text if there is
    /// none.
    void reset(const QString &sampleImage);

private:
    QLayout *makeRequestRow();
    QLayout *makeCurlRow();
    [[nodiscard]] core::TestRequest request() const;
    void showRequest();
    void send();
    void showAnswer(const Result<core::TestAnswer> &answer);

    QString m_address;
    QComboBox *m_kind;
    QLineEdit *m_path;
    QPushButton *m_send;
    QStackedWidget *m_bodies;
    SentImage *m_image;
    QPlainTextEdit *m_text;
    QLabel *m_status;
    QPlainTextEdit *m_answer;
    QLineEdit *m_curl;
    QPushButton *m_copy;
    Background m_sending;
};

} // namespace sortie::ui
