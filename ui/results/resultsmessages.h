#pragma once

#include "detection/messages.h"

#include <QObject>

namespace sortie::ui {

class Banner;
class ModelSession;

/// Puts what the models and the images have to report into the Results page's banner.
class ResultsMessages : public QObject {
    Q_OBJECT

public:
    ResultsMessages(ModelSession *session, Banner *banner);

    void showWarnings(const QStringList &warnings);
    /// These three can stop being true, so each takes down what it showed before.
    void showCutWarning(const QString &warning);
    void showListingWarnings(const QStringList &warnings);
    void showListingFailure(const Error &error);

private:
    void replaceWarnings(QString &shown, const QStringList &warnings);
    void showLoadFailure(int lane, detection::LoadRequest request, const Error &error);

    ModelSession *m_session;
    Banner *m_banner;
    QString m_cutWarning;
    QString m_listingWarning;
};

} // namespace sortie::ui
