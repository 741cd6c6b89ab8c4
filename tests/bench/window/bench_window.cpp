// The window with 5,000 jobs in its history.
// Usage, as root: tests/support/offline.sh build/bench-bin/bench_window [start] [polling] [busy]

#include "history.h"
#include "jobs/control.h"
#include "jobs/follow.h"
#include "jobtestsupport.h"
#include "screen.h"
#include "shell/mainwindow.h"
#include "sshserver.h"
#include "support/paths.h"
#include "targets/targets.h"
#include "theme/apply.h"
#include "theme/theme.h"
#include "uitestsupport.h"
#include "workflows/launch/launch.h"

#include <QElapsedTimer>
#include <QListView>
#include <QScrollBar>
#include <QSettings>

#include <cstdio>
#include <ctime>

using namespace sortie;
using namespace sortie::test;

namespace {

constexpr int historySize = 5000;
constexpr int mostLive = 100;

double millisecondsOf(const QElapsedTimer &timer)
{
    return double(timer.nsecsElapsed()) / 1e6;
}

double quantile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values.at(std::size_t(share * double(values.size() - 1)));
}

double millisecondsOf(clockid_t clock)
{
    timespec used{};
    ::clock_gettime(clock, &used);
    return double(used.tv_sec) * 1e3 + double(used.tv_nsec) / 1e6;
}

double cpuMilliseconds(const QList<int> &processes)
{
    double sum = 0;
    for (const int process : processes) {
        if (clockid_t clock = 0; ::clock_getcpuclockid(process, &clock) == 0)
            sum += millisecondsOf(clock);
    }
    return sum;
}

/// From a file of "name: number" lines below /proc.
double procValue(const QList<int> &processes, const QString &file, const QString &name)
{
    double sum = 0;
    for (const int process : processes)
        sum += QString(contentsOf(QString("/proc/%1/%2").arg(process).arg(file)))
                   .section('\n' + name + ':', 1)
                   .section('\n', 0, 0)
                   .toDouble();
    return sum;
}

void quit(QProcess &process)
{
    process.kill();
    process.waitForFinished();
}

void startOnJobsPage(bool isSo)
{
    QSettings(paths::settingsFile(), QSettings::IniFormat).setValue("window/page", isSo ? "jobs" : "folder");
}

/// From starting the process until the pixels are as they will stay. The two programs take turns.
void benchStart(const Screen &screen, const char *title, int stripWidth)
{
    constexpr int rounds = 7;
    const std::array programs{buildPath("bin/sortie-desktop"), buildPath("bench-bin/empty_window")};
    std::array<QImage, 2> images;
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round <= rounds; ++round) {
        for (std::size_t side = 0; side < 2; ++side) {
            const auto process = screen.open(programs.at(side));
            QElapsedTimer timer;
            timer.start();
            if (round == 0) {
                images.at(side) = screen.settled();
            } else {
                screen.await(images.at(side), stripWidth);
                times.at(side).push_back(millisecondsOf(timer));
            }
            quit(*process);
        }
    }
    if (const QString folder = qEnvironmentVariable("SORTIE_SCREENSHOTS"); !folder.isEmpty())
        images[0].convertToFormat(QImage::Format_RGB888).save(folder + '/' + title + ".png");
    const double ours = quantile(times[0], 0.5);
    const double empty = quantile(times[1], 0.5);
    std::printf("%-40s sortie %.0f ms, empty window %.0f ms, ratio %.2f\n", title, ours, empty, ours / empty);
}

void benchIdle(const Screen &screen)
{
    constexpr int seconds = 10;
    const auto desktop = screen.open(buildPath("bin/sortie-desktop"));
    (void)screen.settled();
    const QList<int> process{int(desktop->processId())};
    const double cpu = cpuMilliseconds(process);
    const double wakes = procValue(process, "status", "voluntary_ctxt_switches");
    QTest::qSleep(1000 * seconds);
    std::printf("Idle for %d s on the Jobs page            %.2f ms of CPU, woken %.0f times\n", seconds,
                cpuMilliseconds(process) - cpu,
                procValue(process, "status", "voluntary_ctxt_switches") - wakes);
    quit(*desktop);
}

void benchStarts(const Screen &screen)
{
    constexpr int scrollBarWidth = 12; // Its handle shrinks when the whole history is in the list.
    startOnJobsPage(false);
    benchStart(screen, "Start", 0);
    startOnJobsPage(true);
    benchStart(screen, "Start on Jobs, with the newest curves", scrollBarWidth);
    benchStart(screen, "Start on Jobs, with the whole history", 0);
    benchIdle(screen);
}

/// What the real program, and the agents that answer it, spend on following jobs that print nothing.
void measurePolling(const Screen &screen, int jobCount, int machines)
{
    constexpr int seconds = 6;
    const QList<int> others = processesWith(" serve ");
    const auto desktop = screen.open(buildPath("bin/sortie-desktop"));
    (void)screen.settled();
    QList<int> agents = processesWith(" serve ");
    agents.removeIf([&](int process) { return others.contains(process); });
    const QList<int> window{int(desktop->processId())};
    const auto read = [&] { return std::array{cpuMilliseconds(window), cpuMilliseconds(agents)}; };
    const auto before = read();
    QTest::qSleep(1000 * seconds);
    const auto after = read();
    std::printf(
        "%3d jobs on %d machine(s)                 %d connection(s), window %.2f%% of a core, agents %.2f%%\n",
        jobCount, machines, int(agents.size()), (after[0] - before[0]) / (10 * seconds),
        (after[1] - before[1]) / (10 * seconds));
    quit(*desktop);
}

void endJobs(jobs::Context &context, const QList<store::Job> &live)
{
    for (const store::Job &job : live)
        logIfFailed(jobs::cancel(context, job, {}));
    for (const store::Job &job : live)
        logIfFailed(jobs::follow(context, job.id, {}));
}

void benchPolling(const Scratch &scratch, const Screen &screen)
{
    const SshServer server(scratch, "box", 2222);
    const Project project(scratch, "quiet");
    project.setScript({"sleep 600"});
    const core::Plan plan = *core::makePlan(*spec::loadValidFile(project.path()), {}, {});
    const std::shared_ptr<jobs::Context> context = *targets::openContext(nullptr);
    QList<store::Job> live;
    const auto growTo = [&](int count, int machines) {
        while (live.size() < count) {
            const QString host = "box" + QString::number(live.size() % machines);
            logIfFailed(context->store().saveHost(
                {host, server.address(), server.keyFile(), server.fingerprint(), host}));
            live.append(*core::startJob(*context, plan, host, {}));
        }
        measurePolling(screen, count, machines);
    };
    startOnJobsPage(false);
    for (const int count : {1, 10, mostLive})
        growTo(count, 1);
    endJobs(*context, std::exchange(live, {}));
    growTo(10, 5);
    endJobs(*context, live);
}

/// What a user does in the list, one thing at each call.
void useList(QWidget *window, int turn)
{
    auto *list = child<QListView>(window, "jobList");
    auto *search = child<QLineEdit>(window, "jobSearch");
    const QList<QAction *> orders = child(window, "jobSort")->findChild<QMenu *>()->actions();
    if (turn < 20)
        list->verticalScrollBar()->setValue(list->verticalScrollBar()->maximum() / 20 * (19 - turn));
    else if (turn < 30)
        QTest::keyClick(list, turn < 25 ? Qt::Key_Down : Qt::Key_Up);
    else if (turn < 40)
        search->setText(QString("project-1").left(39 - turn));
    else if (turn < 45)
        orders.at((turn + 1) % 5)->trigger();
    else if (turn == 45) // Back to the sweep, to watch it.
        QTest::keyClick(list, Qt::Key_Home);
}

/// A sweep is the hardest case: all of its jobs are ranked, and ten are drawn.
void benchBusy(const Scratch &scratch)
{
    const Project project(scratch, "chatty");
    project.setScript({"mkfifo pause",
                       "for step in $(seq 600); do echo loss=$((${{ params.x }} + 9000 / step)); "
                       "read -t 1 <>pause || true; done"},
                      "params: {x: {type: int}}");
    const QString count = QString::number(mostLive);
    const QString id =
        runSortie({"sweep", "--on", "local", "--param", "x=1.." + count, "--parallel", count, "--detach"},
                  project.path())
            .out.trimmed();
    theme::apply(theme::Mode::Light);
    ui::MainWindow window(*targets::openContext(nullptr));
    window.show();
    if (!QTest::qWaitFor([&] { return child<QLabel>(&window, "statusRunning")->text().startsWith(count); },
                         3 * timeout))
        qFatal("The sweep did not start");
    click(&window, "page.jobs");
    QTest::qWait(3000);

    const QList<int> supervisor = processesWith("/sortie supervise");
    const double supervised = cpuMilliseconds(supervisor);
    std::vector<double> stalls;
    double worked = millisecondsOf(CLOCK_THREAD_CPUTIME_ID);
    double longestWork = 0; // Unlike a stall, it leaves out waiting for a core.
    QElapsedTimer total;
    QElapsedTimer sinceTick;
    QTimer tick;
    QTimer user;
    QEventLoop loop;
    QObject::connect(&tick, &QTimer::timeout, [&] {
        stalls.push_back(millisecondsOf(sinceTick));
        sinceTick.start();
        const double before = std::exchange(worked, millisecondsOf(CLOCK_THREAD_CPUTIME_ID));
        longestWork = std::max(longestWork, worked - before);
    });
    QObject::connect(&user, &QTimer::timeout,
                     [&, turn = 0]() mutable { turn < 70 ? useList(&window, turn++) : loop.quit(); });
    tick.setTimerType(Qt::PreciseTimer);
    tick.start(2);
    user.start(150);
    total.start();
    sinceTick.start();
    loop.exec();
    const double share = 100 * (cpuMilliseconds(supervisor) - supervised) / millisecondsOf(total);

    std::vector<double> repaints;
    for (int round = 0; round < 9; ++round) {
        sinceTick.start();
        window.repaint();
        repaints.push_back(millisecondsOf(sinceTick));
    }
    std::printf(
        "100 live trials, while the list is used  longest stall %.0f ms (%.0f ms of work), 99th percentile %.0f ms, "
        "one whole repaint %.0f ms; supervisor %.2f%% of a core\n",
        quantile(stalls, 1), longestWork, quantile(stalls, 0.99), quantile(repaints, 0.5), share);
    tick.stop();
    user.stop();
    screenshot(&window, "busy");
    runSortie({"sweep", "cancel", id});
    (void)QTest::qWaitFor([] { return processesWith("/sortie supervise").isEmpty(); }, timeout);
}

} // namespace

int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
        qFatal("%s", qPrintable(obstacle));
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const auto isWanted = [&](const char *name) {
        return argc == 1 || QApplication::arguments().contains(name);
    };
    const Scratch scratch;
    makeHistory(scratch, historySize);
    const Screen screen(scratch);
    if (isWanted("start"))
        benchStarts(screen);
    if (isWanted("polling"))
        benchPolling(scratch, screen);
    if (isWanted("busy"))
        benchBusy(scratch);
    return Background::waitForAll(timeout) ? 0 : 1;
}
