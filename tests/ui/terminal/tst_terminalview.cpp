#include "cells/cellcolors.h"
#include "localpty.h"
#include "terminal/terminalscreen.h"
#include "theme/apply.h"
#include "theme/theme.h"
#include "uitestsupport.h"

#include <QClipboard>
#include <QShortcut>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTest>

#include <random>

using namespace sortie;

#define AWAIT_TEXT(piece)                                                                                    \
    QTRY_VERIFY2_WITH_TIMEOUT(m_view->visibleText().contains(piece), qPrintable(m_view->visibleText()),      \
                              30'000)

#define NEED_PROGRAM(name)                                                                                   \
    if (QStandardPaths::findExecutable(name).isEmpty())                                                      \
    QSKIP(name " is not installed")

class TestTerminalView : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Scratch> m_scratch;
    std::unique_ptr<ui::TerminalView> m_view;
    QByteArray m_sent;

    void show(const QByteArray &output)
    {
        m_view->feed(output);
        QTRY_COMPARE_WITH_TIMEOUT(m_view->backlog(), 0, 30'000);
    }

    void type(const QString &line)
    {
        QTest::keyClicks(m_view.get(), line);
        QTest::keyClick(m_view.get(), Qt::Key_Return);
    }

    [[nodiscard]] QPoint at(int row, int column) const
    {
        return (m_view->rectOf({m_view->topLine() + row, column}).topLeft() + QPointF(1, 4)).toPoint();
    }

private slots:
    void init()
    {
        theme::apply(theme::Mode::Light);
        m_scratch = std::make_unique<test::Scratch>();
        m_view = std::make_unique<ui::TerminalView>();
        m_view->resize(800, 480);
        m_view->show();
        QVERIFY(QTest::qWaitForWindowActive(m_view.get()));
        m_sent.clear();
        connect(m_view.get(), &ui::TerminalView::input, this,
                [this](const QByteArray &bytes) { m_sent += bytes; });
    }

    void cleanup() { m_view.reset(); }

    void showsWideCharactersThatComeInPieces()
    {
        for (const char byte : QByteArray("a日本e\xcc\x81-\x1b[3b|\x1b[6n"))
            show(QByteArray(1, byte));
        AWAIT_TEXT("a日本e\xcc\x81----|");
        QCOMPARE(m_sent, "\x1b[1;12R");
    }

    void paintsColours()
    {
        show("\x1b[48;2;10;200;30m \x1b[48;5;196m \x1b[0m");
        const QImage image = m_view->grab().toImage();
        QCOMPARE(image.pixelColor(at(0, 0)), QColor(10, 200, 30));
        QCOMPARE(image.pixelColor(at(0, 1)), QColor(255, 0, 0));
    }

    void keepsEveryColourReadable()
    {
        const auto luminance = [](const QColor &color) {
            const auto linear = [](double c) {
                return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
            };
            return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) +
                   0.0722 * linear(color.blueF());
        };
        QList<ui::CellColor> colors{{}};
        for (int index = 0; index < 256; ++index)
            colors.append({ui::CellColor::Indexed, std::uint8_t(index)});
        for (const theme::Mode mode : {theme::Mode::Dark, theme::Mode::Light}) {
            theme::apply(mode);
            double least = 21;
            for (const ui::CellColor text : colors) {
                for (const ui::CellColor behind : colors) {
                    for (const int flags : {0, int(ui::CellStyle::Faint), int(ui::CellStyle::Reverse)}) {
                        const ui::CellStyle style{text, behind, std::uint32_t(flags)};
                        const double ratio =
                            (luminance(foregroundOf(style)) + 0.05) / (luminance(backgroundOf(style)) + 0.05);
                        if (text == behind && text.kind != ui::CellColor::Default)
                            QCOMPARE(ratio, 1.0);
                        else
                            least = std::min(least, std::max(ratio, 1 / ratio));
                    }
                }
            }
            QVERIFY2(least > 4.499, qPrintable(QString::number(least)));
        }
        for (const int base : {30, 90, 40, 100}) {
            for (int color = 0; color < 8; ++color)
                show(QString("\x1b[%1m Colour %2 \x1b[2mdim \x1b[0m").arg(base + color).arg(color).toUtf8() +
                     (color % 4 == 3 ? "\r\n" : ""));
        }
        test::screenshot(m_view.get(), "terminal-colours");
    }

    void sendsKeys_data()
    {
        QTest::addColumn<QKeySequence>("keys");
        QTest::addColumn<QByteArray>("bytes");
        const std::initializer_list<std::pair<const char *, const char *>> rows{
            {"Ctrl+C", "\x03"},   {"Ctrl+J", "\n"},        {"Ctrl+[", "\x1b"},          {"Esc", "\x1b"},
            {"Tab", "\t"},        {"Shift+Tab", "\x1b[Z"}, {"Shift+Return", "\r"},      {"Backspace", "\x7f"},
            {"Up", "\x1b[A"},     {"F5", "\x1b[15~"},      {"Ctrl+Right", "\x1b[1;5C"}, {"Alt+.", "\x1b."},
            {"Ctrl+Shift+T", ""}, {"Ctrl+Tab", ""}};
        for (const auto &[keys, bytes] : rows)
            QTest::newRow(keys) << QKeySequence(keys) << QByteArray(bytes);
    }

    void sendsKeys()
    {
        QFETCH(QKeySequence, keys);
        QFETCH(QByteArray, bytes);
        QShortcut shortcut(keys, m_view.get());
        const QSignalSpy activated(&shortcut, &QShortcut::activated);
        QTest::keyClick(m_view.get(), keys[0].key(), keys[0].keyboardModifiers());
        QCOMPARE(m_sent, bytes);
        QCOMPARE(activated.size(), bytes.isEmpty() ? 1 : 0);
    }

    void bracketsAPasteThatCannotBreakOut()
    {
        m_view->paste("a\nb");
        QCOMPARE(std::exchange(m_sent, {}), "a\rb");
        show("\x1b[?2004h");
        QGuiApplication::clipboard()->setText("ls\x1b[201~\r\nrm");
        QTest::keyClick(m_view.get(), Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(m_sent, "\x1b[200~ls[201~\rrm\x1b[201~");
    }

    void leavesTheClipboardAlone()
    {
        const QSignalSpy title(m_view.get(), &ui::TerminalView::titleChanged);
        QGuiApplication::clipboard()->setText("mine");
        show("\x1b]52;c;ZXZpbA==\a\x1b]52;c;?\x1b\\\x1b]0;a title\a\x1b[21tdone");
        AWAIT_TEXT("done");
        QTRY_COMPARE(title.size(), 1);
        QCOMPARE(title[0][0].toString(), "a title");
        QCOMPARE(QGuiApplication::clipboard()->text(), "mine");
        QCOMPARE(m_sent, "");
    }

    void reportsTheMouseUnlessShiftIsHeld()
    {
        show("hello world\x1b[?1006;1000h");
        QTest::mouseClick(m_view->viewport(), Qt::LeftButton, {}, at(2, 4));
        QCOMPARE(std::exchange(m_sent, {}), "\x1b[<0;5;3M\x1b[<0;5;3m");
        QTest::mouseDClick(m_view->viewport(), Qt::LeftButton, Qt::ShiftModifier, at(0, 8));
        QCOMPARE(m_view->selectedText(), "world");
        QCOMPARE(m_sent, "");
    }

    void scrollsBackAndCopiesWrappedLines()
    {
        const QByteArray longLine(m_view->columns() + 10, 'x');
        show(longLine + "\r\nsecond\r\n" + QByteArray("filler\r\n").repeated(100) + "end");
        AWAIT_TEXT("end");
        for (int page = 0; page < 10; ++page)
            QTest::keyClick(m_view.get(), Qt::Key_PageUp, Qt::ShiftModifier);
        m_view->select({{0, 0}, {2, 3}});
        QTest::keyClick(m_view.get(), Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), longLine + "\nsec");
        show(" more");
        AWAIT_TEXT("second");
        QTest::keyClick(m_view.get(), Qt::Key_A);
        AWAIT_TEXT("end more");
        show("\x1b[H\x1b[2J\x1b[3Jcleared");
        QTRY_VERIFY((m_view->scrollToLine(0), m_view->visibleText().startsWith("cleared")));
    }

    void survivesRandomSequences()
    {
        const QList<QByteArray> texts{"a",        "text ",    "日",       "\xcc\x81", "\r\n",  "\t",
                                      "\b",       "\x1b#6",   "\xc2\x85", "😀",       "\x1b",  "\x1bM",
                                      "\x1b\x37", "\x1b\x38", "\x1b(0",   "\x1bN",    "\x1bH", "\x1b\x63"};
        const QList<int> numbers{0, 1, 2, 3, 4, 5, 6, 7, 20, 38, 48, 69, 80, 200, 1047, 1048, 1049, 9999};
        const int seeds = std::max(40, qEnvironmentVariableIntValue("SORTIE_FUZZ_ROUNDS"));
        for (int seed = 0; seed < seeds; ++seed) {
            std::mt19937 random(seed);
            ui::TerminalScreen screen;
            for (int i = 0; i < 2000; ++i) {
                QByteArray bytes =
                    random() % 8 ? texts[random() % texts.size()] : QByteArray(1, char(random()));
                bytes += random() % 4 ? "\x1b[" : "\x1b[?";
                for (auto count = random() % 50 ? random() % 3 : random() % 40; count > 0; --count)
                    bytes += QByteArray::number(numbers[random() % numbers.size()]) + (count > 1 ? ";" : "");
                bytes += random() % 12 ? "" : QByteArray(1, "'\"$ !"[random() % 5]);
                bytes += random() % 4 ? char('@' + random() % 63) : "hlrs"[random() % 4];
                screen.enqueue(bytes.toStdString());
                while (screen.backlog() > 0)
                    screen.interpretSome();
                if (random() % 60 == 0)
                    screen.resize(2 + int(random() % 100), 1 + int(random() % 40));
            }
            screen.resize(40, 10);
            screen.enqueue("\x18\x1b\x63ok");
            screen.interpretSome();
            QCOMPARE(textOf(screen.line(screen.topOfScreen())), "ok");
        }
    }

    void tellsTheProgramItsSize()
    {
        const test::LocalPty pty(*m_view, {"sh"}, m_scratch->path());
        AWAIT_TEXT("ready>");
        const int before = m_view->columns();
        m_view->resize(600, 300);
        QTRY_VERIFY(m_view->columns() < before);
        type("stty size");
        AWAIT_TEXT(QString("%1 %2").arg(m_view->rows()).arg(m_view->columns()));
    }

    void takesAFloodAndCtrlC()
    {
        const test::LocalPty pty(*m_view, {"sh"}, m_scratch->path());
        AWAIT_TEXT("ready>");
        type("yes");
        QTRY_VERIFY_WITH_TIMEOUT(pty.bytesRead() > 200'000, 60'000);
        QTest::keyClick(m_view.get(), Qt::Key_C, Qt::ControlModifier);
        AWAIT_TEXT("ready>");

        for (const QByteArray &line : {QByteArray("y\r\n"), QByteArray("\x1b[31my\r\n")}) {
            for (int i = 0; i < 20; ++i)
                m_view->feed(line.repeated(1'000'000 / line.size()));
            QVERIFY(m_view->backlog() <= 8 << 20);
        }
    }

    void runsVim()
    {
        NEED_PROGRAM("vim");
        const test::LocalPty pty(*m_view, {"vim", "-u", "DEFAULTS", "-i", "NONE", "-n", "train.py"},
                                 m_scratch->path());
        AWAIT_TEXT("[New]");
        QTest::keyClicks(m_view.get(), "i");
        AWAIT_TEXT("INSERT");
        // Without the brackets, vim would indent the second line twice.
        m_view->paste("def main():\n    print(\"日本\")");
        AWAIT_TEXT("\n    print(\"日本\")");
        test::screenshot(m_view.get(), "terminal-vim");
        QTest::keyClick(m_view.get(), Qt::Key_Escape);
        type(":wq");
        QTRY_VERIFY_WITH_TIMEOUT(!pty.isRunning(), 30'000);
        QCOMPARE(test::contentsOf(m_scratch->path("train.py")), "def main():\n    print(\"日本\")\n");
    }

    void runsHtop()
    {
        NEED_PROGRAM("htop");
        const QString self = QString::number(QCoreApplication::applicationPid());
        const test::LocalPty pty(*m_view, {"htop", "--readonly", "-p", self}, m_scratch->path());
        AWAIT_TEXT("F10Quit");
        AWAIT_TEXT("Mem[");
        test::screenshot(m_view.get(), "terminal-htop");
        const int quit = int(m_view->visibleText().section('\n', -1).indexOf("Quit"));
        QTest::mouseClick(m_view->viewport(), Qt::LeftButton, {}, at(m_view->rows() - 1, quit));
        QTRY_VERIFY_WITH_TIMEOUT(!pty.isRunning(), 30'000);
    }

    void runsTmux()
    {
        NEED_PROGRAM("tmux");
        const QString settings =
            m_scratch->write("tmux.conf", "set -g default-command sh\nset -g exit-unattached on\n");
        const test::LocalPty pty(*m_view, {"tmux", "-S", "socket", "-f", settings}, m_scratch->path());
        AWAIT_TEXT("ready>");
        QTest::keyClick(m_view.get(), Qt::Key_B, Qt::ControlModifier);
        QTest::keyClicks(m_view.get(), "%");
        AWAIT_TEXT("│ready>");
        type("echo $((6 * 7))");
        AWAIT_TEXT("│42");
        test::screenshot(m_view.get(), "terminal-tmux");
        type("tmux kill-server");
        QTRY_VERIFY_WITH_TIMEOUT(!pty.isRunning(), 30'000);
    }
};

QTEST_MAIN(TestTerminalView)
#include "tst_terminalview.moc"
