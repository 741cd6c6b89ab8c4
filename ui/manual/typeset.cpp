#include "manual/typeset.h"

#include "manual/manual.h"
#include "theme/theme.h"

#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextTable>

namespace sortie::ui {

namespace {

using theme::Color;
namespace space = theme::space;

bool isCode(const QTextBlock &block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
}

QTextCursor select(QTextDocument &document, int start, int end)
{
    QTextCursor cursor(&document);
    cursor.setPosition(start);
    cursor.setPosition(end, QTextCursor::KeepAnchor);
    return cursor;
}

QFont bodyFont()
{
    QFont font = theme::font(theme::Text::Body);
    font.setPixelSize(QFontInfo(font).pixelSize() + 1);
    return font;
}

QTextCharFormat styled(QTextCharFormat format, const QTextBlock &block)
{
    const int size = bodyFont().pixelSize();
    const int level = block.blockFormat().headingLevel();
    const QFont code = theme::font(theme::Text::Code);
    const bool isFixed = format.fontFixedPitch() || isCode(block);
    format.clearProperty(QTextFormat::FontSizeAdjustment);
    format.clearProperty(QTextFormat::FontPointSize);
    format.setProperty(QTextFormat::FontPixelSize, size +
                                                       (level == 1   ? 12
                                                        : level == 2 ? 5
                                                        : level > 2  ? 1
                                                                     : 0) -
                                                       (isFixed ? 1 : 0));
    if (level > 0)
        format.setFontWeight(QFont::DemiBold);
    if (isFixed)
        format.setFontFamilies({code.family()});
    if (isFixed && !isCode(block))
        format.setBackground(theme::tint(Color::Muted, 0.11));
    if (format.isAnchor()) {
        format.setForeground(theme::color(Color::Accent));
        format.setFontUnderline(false);
    }
    if (format.isImageFormat())
        format.setProperty(QTextFormat::ImageWidth, double(manualImageWidth));
    return format;
}

void styleBlock(QTextDocument &document, const QTextBlock &block)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool isTight = cursor.currentTable() || isCode(block);
    format.setTopMargin(format.headingLevel() > 1 ? space::page : 0);
    format.setBottomMargin(isTight ? 0 : block.textList() ? space::tiny : space::medium);
    format.setNonBreakableLines(false);
    format.setLineHeight(space::tiny, QTextBlockFormat::LineDistanceHeight);
    cursor.setBlockFormat(format);
    for (const QTextLayout::FormatRange &range : block.textFormats()) {
        const int start = block.position() + range.start;
        select(document, start, start + range.length).setCharFormat(styled(range.format, block));
    }
}

void styleTable(QTextTable &table)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(space::small - 2);
    format.setTopMargin(space::medium);
    format.setBottomMargin(space::large);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    table.setFormat(format);
    // After a block of code, Qt starts the first cell with an empty line.
    if (QTextCursor first = table.firstCursorPosition();
        first.block().length() == 1 && table.cellAt(0, 0).lastPosition() > first.position())
        first.deleteChar();
    QTextCharFormat bold;
    bold.setFontWeight(QFont::DemiBold);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            table.splitCell(row, column, 1, 1); // Qt joins an empty cell to the one before it.
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat look = cell.format().toTableCellFormat();
            look.setBottomBorder(1);
            look.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            look.setBottomBorderBrush(theme::color(Color::Border));
            look.setRightPadding(space::medium);
            if (row == 0) {
                look.setBackground(theme::color(Color::Window));
                select(*table.document(), cell.firstPosition(), cell.lastPosition()).mergeCharFormat(bold);
            }
            cell.setFormat(look);
        }
    }
}

/// A frame can have padding, which the lines' own backgrounds cannot.
void frameCode(QTextDocument &document)
{
    QTextFrameFormat box;
    box.setBackground(theme::color(Color::Window));
    box.setPadding(space::medium);
    box.setBottomMargin(space::medium);
    for (QTextBlock last = document.lastBlock(); last.isValid(); last = last.previous()) {
        if (!isCode(last))
            continue;
        QTextBlock first = last;
        while (isCode(first.previous()))
            first = first.previous();
        const int start = first.position();
        const QTextBlockFormat line = first.blockFormat(); // The frame's first line would lose it.
        select(document, start, last.position() + last.length() - 1)
            .insertFrame(box)
            ->firstCursorPosition()
            .setBlockFormat(line);
        QTextCursor(document.findBlock(start)).setBlockFormat({});
        last = document.findBlock(start);
    }
}

/// Those that Qt puts beside frames and tables.
void shrinkEmptyLines(QTextDocument &document)
{
    QTextBlockFormat flat;
    flat.setLineHeight(0, QTextBlockFormat::FixedHeight);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (QTextCursor cursor(block); block.length() == 1 && cursor.currentFrame() == document.rootFrame())
            cursor.setBlockFormat(flat);
    }
}

} // namespace

QHash<QString, int> typeset(QTextDocument &document, const QString &markdown)
{
    document.setUndoRedoEnabled(false);
    document.setDefaultFont(bodyFont());
    document.setMarkdown(markdown, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    document.setDocumentMargin(space::page);
    document.setIndentWidth(space::page);
    for (QTextFrame *frame : document.rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame))
            styleTable(*table);
    }
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        styleBlock(document, block);
    frameCode(document);
    shrinkEmptyLines(document);

    QHash<QString, int> headings;
    for (QTextBlock block = document.lastBlock(); block.isValid(); block = block.previous()) {
        if (block.blockFormat().headingLevel() > 0)
            headings.insert(anchorOf(block.text()), block.position());
    }
    return headings;
}

} // namespace sortie::ui
