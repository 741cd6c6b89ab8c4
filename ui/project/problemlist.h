#pragma once

#include "spec/problem.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace sortie::ui {

class IconLabel;

/// A line that counts a spec's problems, above a list of them.
class ProblemList : public QWidget {
    Q_OBJECT

public:
    explicit ProblemList(QWidget *parent = nullptr);
    void setProblems(const QList<spec::Problem> &problems);

signals:
    void problemChosen(const sortie::spec::Problem &problem);
    void fixRequested(const sortie::spec::Problem &problem);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitList();
    /// The selected problem if it has a fix, else the first that has.
    [[nodiscard]] const spec::Problem *fixable() const;
    void updateFixButton();

    QList<spec::Problem> m_problems;
    IconLabel *m_icon;
    QLabel *m_summary;
    QPushButton *m_fix;
    QListWidget *m_list;
};

} // namespace sortie::ui
