#include "append.h"
#include "log/logindex.h"
#include "log/logtext.h"
#include "log/logview.h"
#include "theme/apply.h"
#include "theme/theme.h"
#include "uitestsupport.h"

#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTest>

#include <random>

using namespace sortie;
using ui::CellLine;

namespace {

/// What one screen makes of the whole output, which the index has to match block by block.
QList<CellLine> linesOf(const QByteArray &output)
{
    QList<CellLine> lines;
    ui::LogScreen screen({}, [&](qint64, const ui::LogScreen::Line &line) { lines.append(line.cells); });
    screen.feed({output.data(), std::size_t(output.size())});
    for (qint64 number = screen.firstLiveLine(); number <= screen.state().lastLine; ++number)
        lines.append(screen.liveLine(number).cells);
    if (lines.last().empty())
        lines.removeLast();
    return lines;
}

QByteArray numberedLines(int from, int to)
{
    QByteArray output;
    for (int number = from; number <= to; ++number)
        output += "line " + QByteArray::number(number) + " of the log\n";
    return output;
}

} // namespace

class TestLogView : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Scratch> m_scratch;
    std::unique_ptr<ui::LogView> m_view;
    QString m_path;

private slots:
    void init()
    {
        theme::apply(theme::Mode::Light);
        m_scratch = std::make_unique<test::Scratch>();
        m_path = m_scratch->path("job/output.log");
        m_view = std::make_unique<ui::LogView>();
        m_view->resize(780, 430);
        m_view->show();
    }

    void cleanup() { m_view.reset(); }

    void interpretsOutput_data()
    {
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<QString>("shown");
        const auto row = [](const char *name, const char *output, const char *shown) {
            QTest::newRow(name) << QByteArray(output) << shown;
        };
        row("line ends", "a\r\nb\nc", "a\nb\nc");
        row("carriage return", "10% ....\r100%", "100%....");
        row("erase", "a long bar\r\x1b[Kshort\n", "short");
        row("two tqdm bars", "\router 0%\n\rinner 0%\x1b[A\n\rinner 99%\x1b[A\router 50%",
            "outer 50%\ninner 99%");
        row("tqdm's inner bar, begun again",
            "\repoch 0/2\n\rbatch 0/2\x1b[A\n\rbatch 1/2\x1b[A\n\rbatch 2/2\x1b[A\n\r         \x1b[A"
            "\repoch 1/2\n\rbatch 0/2\x1b[A\n\rbatch 1/2\x1b[A",
            "epoch 1/2\nbatch 1/2");
        row("rich", "a 1\nb 1\r\x1b[2K\x1b[1A\x1b[2Ka 2\nb 2", "a 2\nb 2");
        row("keras", "1/9\b\b\b9/9", "9/9");
        row("tab", "a\tb", "a       b");
        row("wide and combining", "日本 e\xcc\x81", "日本 e\xcc\x81");
        row("bad UTF-8", "a\xff\xe2\x82z", "a���z");
        row("title and clipboard codes", "\x1b]0;title\a\x1b]52;c;aGk=\x1b\\ok", "ok");
        row("cut-off code", "\x1b]0;never ends\nnext", "\nnext");
        row("clear keeps the past", "before\n\x1b[H\x1b[2Jafter", "before\nafter");
        row("markup", "<b>&amp;</b>", "<b>&amp;</b>");
    }

    void interpretsOutput()
    {
        QFETCH(QByteArray, output);
        QFETCH(QString, shown);
        m_view->setFile(m_path);
        test::append(m_path, output);
        m_view->refresh();
        QTRY_COMPARE(m_view->visibleText(), shown);
    }

    void decodesOutputThatIsCutAnywhere()
    {
        const std::string output = "é日🙂\xe2\x82\x1b\uFEFF\xf0\xff.";
        for (std::size_t cut = 0; cut <= output.size(); ++cut) {
            ui::OutputDecoder decoder;
            const QString first = decoder.decode(output.substr(0, cut));
            QCOMPARE(first + ui::OutputDecoder(decoder).decode(output.substr(cut)),
                     QString("é日🙂��\x1b\uFEFF��."));
        }
    }

    void keepsColours()
    {
        const CellLine line = linesOf("\x1b[1;31ma\x1b[22;38;5;200mb\x1b[48;2;1;2;3mc\x1b[0md").first();
        using ui::CellColor;
        QCOMPARE(line[0].style, (ui::CellStyle{{CellColor::Indexed, 1}, {}, ui::CellStyle::Bold}));
        QCOMPARE(line[1].style, (ui::CellStyle{{CellColor::Indexed, 200}}));
        QCOMPARE(line[2].style.background, (CellColor{CellColor::Direct, 1, 2, 3}));
        QCOMPARE(line[3].style, ui::CellStyle());
    }

    void indexAgreesWithOneScreen()
    {
        const QList<QByteArray> pieces{"text ",    "\n",      "\r",      "\x1b[A",   "\x1b[3A", "\x1b[K",
                                       "\x1b[32m", "\x1b[0m", "█",       "日",       "\x1b[J",  "\x1b[9C",
                                       "\x1b",     "\xe2",    "\n\n\n",  "\b",       "\t",      "\x1b[s",
                                       "\x1b[u",   "\x1b]",   "\x1b[2B", "\xcc\x81", "more\n"};
        std::mt19937 random(5);
        QByteArray output;
        ui::LogIndex index(m_path.toStdString());
        for (int round = 0; round < 8; ++round) {
            QByteArray added =
                round == 3 ? QByteArray("\router\n\rinner\x1b[A").repeated(40'000) : QByteArray();
            for (int i = 0; i < 50'000; ++i)
                added += random() % 50 ? pieces[random() % pieces.size()] : QByteArray(1, char(random()));
            test::append(m_path, added);
            output += added;
            VERIFY_OK(index.advance());
        }
        const QList<CellLine> expected = linesOf(output);
        QCOMPARE(index.lineCount(), expected.size());
        qint64 agreed = 0;
        index.forEachLine(0, index.lineCount(), [&](qint64 number, const CellLine &line) {
            const bool agrees =
                number == agreed && textOf(line) == textOf(expected[number]) &&
                std::ranges::equal(line, expected[number], {}, &ui::Cell::style, &ui::Cell::style);
            agreed += agrees ? 1 : 0;
            return agrees;
        });
        QCOMPARE(agreed, expected.size());
    }

    void followsUntilScrolledAway()
    {
        m_view->setFile(m_path);
        QVERIFY(test::child(m_view.get(), "logEmpty")->isVisible());
        test::append(m_path, numberedLines(1, 100'000) + "no line end");
        QTRY_VERIFY(m_view->visibleText().endsWith("line 100000 of the log\nno line end"));

        auto *text = test::child<ui::LogText>(m_view.get(), "logText");
        QTest::keyClick(text, Qt::Key_Home);
        test::append(m_path, "\nlast\n");
        QTRY_COMPARE(m_view->lineCount(), 100'002);
        QTRY_VERIFY(m_view->visibleText().startsWith("line 1 of"));
        test::click(m_view.get(), "logFollow");
        QTRY_VERIFY(m_view->visibleText().endsWith("last"));

        QFile::remove(m_path);
        test::append(m_path, "anew\n");
        QTRY_COMPARE(m_view->visibleText(), "anew");
    }

    void searchesWhatIsShown()
    {
        test::append(m_path, "Error one\n" + numberedLines(1, 300'000) + "error overwritten\r\x1b[Kfine\n" +
                                 "ERR\x1b[31mOR two\n" + numberedLines(1, 100));
        m_view->setFile(m_path);
        auto *search = test::child<QLineEdit>(m_view.get(), "logSearch");
        auto *matches = test::child<QLabel>(m_view.get(), "logMatches");
        search->setText("error");
        QTRY_COMPARE_WITH_TIMEOUT(matches->text(), "1 of 2", 30'000);
        QTRY_VERIFY(m_view->visibleText().startsWith("Error one"));
        QTest::keyClick(search, Qt::Key_Return);
        QTRY_VERIFY(m_view->visibleText().contains("fine\nERROR two"));
        test::append(m_path, "a third error");
        QTRY_COMPARE(matches->text(), "2 of 3");
        search->setText("absent");
        QTRY_COMPARE_WITH_TIMEOUT(matches->text(), "No matches", 30'000);
    }

    void selectsAndCopies()
    {
        const QByteArray output = numberedLines(1, 30'000) + "saved to runs/exp/best.pt now\n";
        test::append(m_path, output);
        m_view->setFile(m_path);
        QTRY_VERIFY(m_view->visibleText().endsWith("now"));
        auto *text = test::child<ui::LogText>(m_view.get(), "logText");
        const auto at = [text](qint64 line, int column) {
            return (text->rectOf({line, column}).topLeft() + QPointF(1, 4)).toPoint();
        };
        const auto copy = [text] { QTest::keyClick(text, Qt::Key_C, Qt::ControlModifier); };

        QTest::mousePress(text->viewport(), Qt::LeftButton, {}, at(29'999, 5));
        QTest::mouseMove(text->viewport(), at(30'000, 5));
        QTest::mouseRelease(text->viewport(), Qt::LeftButton, {}, at(30'000, 5));
        copy();
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), "30000 of the log\nsaved");
        QTest::mouseDClick(text->viewport(), Qt::LeftButton, {}, at(30'000, 14));
        copy();
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), "runs/exp/best.pt");
        text->selectAll();
        copy();
        QTRY_VERIFY(QGuiApplication::clipboard()->text() == output);
    }

    void showsARealRun()
    {
        const QString path = test::sharedData("logs/yolov5_train.log");
        if (path.isEmpty())
            QSKIP("The shared data is absent");
        m_view->setFile(path);
        QTRY_VERIFY(m_view->visibleText().contains("Results saved to runs/train/exp2"));
        test::child<QLineEdit>(m_view.get(), "logSearch")->setText("0/0         0G");
        QTRY_COMPARE(test::child<QLabel>(m_view.get(), "logMatches")->text(), "1 of 1");
        QTRY_VERIFY(m_view->visibleText().contains("8/8"));
        test::screenshot(m_view.get(), "log");
    }
};

QTEST_MAIN(TestLogView)
#include "tst_logview.moc"
