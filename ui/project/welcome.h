#pragma once

#include <QWidget>

class QVBoxLayout;

namespace sortie::ui {

/// What the Project page shows while no project is open.
class Welcome : public QWidget {
    Q_OBJECT

public:
    explicit Welcome(QWidget *parent = nullptr);
    void showRecent(const QStringList &specPaths, const QStringList &missing);

signals:
    void exampleRequested();
    void openRequested();
    void newProjectRequested();
    void importRequested();
    void recentChosen(const QString &specPath);

private:
    QWidget *makeHero();
    QWidget *makeStartCard();
    QWidget *makeRecentCard();

    QVBoxLayout *m_recent;
};

} // namespace sortie::ui
