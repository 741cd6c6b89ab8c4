// Usage: bench_curves chart | latency | log | yes | watcher. One case a run, so that peak memory is its own.

#include "append.h"
#include "charts/chartcard.h"
#include "charts/curvesview.h"
#include "localpty.h"
#include "log/logview.h"
#include "metrics/journal.h"
#include "metrics/watcher.h"
#include "testsupport.h"
#include "theme/apply.h"
#include "theme/theme.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLabel>
#include <QLineEdit>
#include <QLineSeries>
#include <QTest>

#include <sys/resource.h>

#include <cmath>
#include <random>

using namespace sortie;

namespace {

constexpr QSize viewSize(780, 430);

template <typename Work>
double millisecondsOf(Work work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

long peakMegabytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

/// Runs the event loop until `isDone`, and returns the longest time that it could not have taken a click.
double longestStall(const std::function<bool()> &isDone)
{
    QEventLoop loop;
    QTimer tick;
    QElapsedTimer since;
    double longest = 0;
    QObject::connect(&tick, &QTimer::timeout, [&] {
        longest = std::max(longest, double(since.restart()));
        if (isDone())
            loop.quit();
    });
    since.start();
    tick.start(2);
    loop.exec();
    return longest;
}

template <typename View>
std::unique_ptr<View> shown()
{
    auto view = std::make_unique<View>();
    view->resize(viewSize);
    view->show();
    return view;
}

void chart(const test::Scratch &scratch)
{
    constexpr int points = 10'000'000;
    std::mt19937 random(1);
    std::normal_distribution noise(0.0, 0.05);
    const auto lossAt = [&](double share) { return float(0.3 + std::exp(-5 * share) + noise(random)); };
    for (int step = 0; step < points;) {
        metrics::Batch batch{.series = {{"loss"}}};
        for (int i = 0; i < 100'000; ++i, ++step)
            batch.series[0].points.push_back({double(step), lossAt(double(step) / points)});
        test::append(scratch.path("metrics.bin"), encode(batch));
    }
    const auto view = shown<ui::CurvesView>();
    double stall = 0;
    const double load = millisecondsOf([&] {
        view->setRuns({{"run", scratch.path("metrics.bin")}});
        stall = longestStall([&] { return view->pointCount("loss") == points; });
    });
    QTest::qWait(300);
    auto *card = view->findChild<ui::ChartCard *>();

    auto *line = new QLineSeries;
    for (int step = 0; step < 2000; ++step)
        line->append(step, lossAt(step / 2000.0));
    QChartView plain;
    plain.chart()->addSeries(line);
    plain.chart()->createDefaultAxes();
    plain.chart()->legend()->hide();
    plain.resize(card->size());
    plain.show();
    QTest::qWait(100);

    for (const bool isSmooth : {false, true}) {
        plain.setRenderHint(QPainter::Antialiasing, isSmooth);
        std::vector<double> ours;
        std::vector<double> peer;
        for (int frame = 0; frame < 200; ++frame) {
            // From the whole run down to a hundred points, at a new place each time.
            const double size = points * std::pow(1e-5, frame % 20 / 19.0);
            const double from = (points - size) * frame / 200;
            ours.push_back(millisecondsOf([&] {
                card->setZoom({ui::Range{from, from + size}});
                card->viewport()->repaint();
            }));
            QCoreApplication::processEvents();
            peer.push_back(millisecondsOf([&] { plain.viewport()->repaint(); }));
        }
        qInfo(
            "pan and zoom: median %.2f ms, worst %.2f ms; repaint of a plain 2,000-point line (%s) %.2f ms; ratio %.2f",
            median(ours), std::ranges::max(ours), isSmooth ? "antialiased" : "not antialiased", median(peer),
            median(ours) / median(peer));
    }
    qInfo("10 million points loaded in %.0f ms, longest stall %.0f ms, peak %ld MB", load, stall,
          peakMegabytes());
}

/// The agent's loop and the window, without the pipe between them.
void latency(const test::Scratch &scratch)
{
    metrics::Watcher watcher(scratch.path().toStdString(), scratch.path("own.jsonl").toStdString());
    QTimer agent;
    QObject::connect(&agent, &QTimer::timeout,
                     [&] { test::append(scratch.path("journal/metrics.bin"), encode(watcher.poll())); });
    agent.start(250);
    const auto view = shown<ui::CurvesView>();
    view->setRuns({{"run", scratch.path("journal/metrics.bin")}});
    test::append(scratch.path("runs/a/results.csv"), "epoch,loss\n");
    std::vector<double> delays;
    for (std::size_t epoch = 1; epoch <= 20; ++epoch) {
        QTest::qWait(int(epoch * 37 % 250));
        test::append(scratch.path("runs/a/results.csv"), std::to_string(epoch) + ",1\n");
        delays.push_back(millisecondsOf([&] {
            longestStall([&] {
                const auto *card = view->findChild<ui::ChartCard *>();
                return card && card->plot().curves.at(0).envelope.line.size() == epoch;
            });
        }));
    }
    qInfo("written to drawn: median %.0f ms, worst %.0f ms", median(delays), std::ranges::max(delays));
}

QByteArray megabyteOfOutput()
{
    const QByteArray lines =
        "\x1b[32mINFO\x1b[0m loading shard 17 of 512 from /data/train, 4096 samples, 18.2 MB/s\n"
        "\r 40%|████      | 400/1000 [00:04<00:06]\r100%|██████████| 1000/1000 [00:10<00:00]\n";
    return lines.repeated((1 << 20) / lines.size() + 1);
}

void hugeLog(const test::Scratch &scratch)
{
    const QString path = scratch.path("output.log");
    for (int i = 0; i < 1024; ++i)
        test::append(path, megabyteOfOutput());
    test::append(path, "the needle\n");
    const auto view = shown<ui::LogView>();
    double stall = 0;
    const double load = millisecondsOf([&] {
        view->setFile(path);
        stall = longestStall([&] { return view->visibleText().endsWith("the needle"); });
    });
    const double search = millisecondsOf([&] {
        view->findChild<QLineEdit *>()->setText("needle");
        const auto *matches = view->findChild<QLabel *>("logMatches");
        stall = std::max(stall, longestStall([&] { return matches->text() == "1 of 1"; }));
    });
    qInfo("1 GB, %lld lines: end shown after %.1f s, searched in %.1f s, longest stall %.0f ms, peak %ld MB",
          view->lineCount(), load / 1000, search / 1000, stall, peakMegabytes());
}

void yes(const test::Scratch &scratch)
{
    const auto view = shown<ui::TerminalView>();
    const test::LocalPty pty(*view, {"sh", "-c", "trap 'echo stopped' INT; yes; read line"}, scratch.path());
    const QDeadlineTimer end(5000);
    const double stall = longestStall([&] { return end.hasExpired(); });
    const double stop = millisecondsOf([&] {
        QTest::keyClick(view.get(), Qt::Key_C, Qt::ControlModifier);
        longestStall([&] { return view->visibleText().contains("stopped"); });
    });
    qInfo("yes for 5 s, %.1f MB: longest stall %.0f ms, Ctrl+C shown after %.0f ms, peak %ld MB",
          double(pty.bytesRead()) / 1e6, stall, stop, peakMegabytes());
}

void watcher(const test::Scratch &scratch)
{
    for (int file = 0; file < 100'000; ++file)
        test::append(scratch.path(QString("data/%1/%2.jpg").arg(file % 2000).arg(file)), "");
    QTest::qWait(100);
    std::optional<metrics::Watcher> watcher;
    const double start =
        millisecondsOf([&] { watcher.emplace(scratch.path().toStdString(), "/nonexistent"); });
    std::vector<double> polls(200);
    for (double &poll : polls)
        poll = millisecondsOf([&] { watcher->poll(); });
    const std::string output = megabyteOfOutput().toStdString();
    const double feed = millisecondsOf([&] {
        for (int i = 0; i < 1024; ++i)
            watcher->feedOutput(output);
    });
    qInfo(
        "100,000 files in 2,000 folders: start %.1f ms, poll %.2f ms (%.2f%% of a core); 1 GB of output in %.2f s",
        start, median(polls), median(polls) / 2.5, feed / 1000);
}

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    theme::apply(theme::Mode::Light);
    const QMap<QString, void (*)(const test::Scratch &)> cases{
        {"chart", chart}, {"latency", latency}, {"log", hugeLog}, {"yes", yes}, {"watcher", watcher}};
    const auto run = cases.value(QApplication::arguments().value(1));
    if (!run) {
        qWarning("Name a case: %s", qPrintable(cases.keys().join(", ")));
        return 2;
    }
    run(test::Scratch());
}
