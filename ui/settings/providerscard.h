#pragma once

#include "cloud/keycheck.h"
#include "support/background.h"
#include "widgets/card.h"

class QGridLayout;
class QLabel;
class QPushButton;
class QToolButton;

namespace sortie::ui {

class Banner;
class IconLabel;

/// A row for each provider: where its key comes from, and ways to enter, check and remove one.
class ProvidersCard : public Card {
    Q_OBJECT

public:
    ProvidersCard();

protected:
    void showEvent(QShowEvent *event) override;

private:
    enum class Verdict { Unknown, Works, Fails };
    struct Row {
        cloud::Traits traits;
        IconLabel *icon;
        QLabel *text;
        QPushButton *check;
        QPushButton *enter;
        QToolButton *remove;
        cloud::KeyStatus status;
        Verdict verdict = Verdict::Unknown;
    };

    void addRow(const cloud::Traits &traits, QGridLayout *grid);
    static void showRow(const Row &row);
    void readStatuses();
    void showKeychainProblem(const QString &problem);
    void enterKey(qsizetype index);
    void checkKey(qsizetype index);
    void removeKey(qsizetype index);

    QList<Row> m_rows;
    Banner *m_keychainBanner;
    Banner *m_banner;
    Background m_reading;
    Background m_acting;
};

} // namespace sortie::ui
