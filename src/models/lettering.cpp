#include "models/lettering.h"

#include <QHash>
#include <QTransform>

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <memory>
#include <mutex>

namespace sortie::models {
namespace {

/// Measured in font sizes.
struct Glyph {
    QPainterPath path;
    double advance = 0.6;
};

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T *)>;

/// The file of the best installed font that has the character.
std::string fontFileFor(char32_t character)
{
    const auto *wanted =
        reinterpret_cast<const FcChar8 *>("Inter,sans-serif:weight=180:scalable=true:color=false");
    const Owned<FcPattern> pattern(FcNameParse(wanted), FcPatternDestroy);
    const Owned<FcCharSet> characters(FcCharSetCreate(), FcCharSetDestroy);
    FcCharSetAddChar(characters.get(), character);
    FcPatternAddCharSet(pattern.get(), FC_CHARSET, characters.get());
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult outcome{};
    const Owned<FcPattern> match(FcFontMatch(nullptr, pattern.get(), &outcome), FcPatternDestroy);
    FcChar8 *file = nullptr;
    const bool isFound = match && FcPatternGetString(match.get(), FC_FILE, 0, &file) == FcResultMatch;
    return isFound ? reinterpret_cast<const char *>(file) : "";
}

QPainterPath pathOf(FT_Outline &outline)
{
    using Point = const FT_Vector *;
    static constexpr auto at = [](Point point) { return QPointF(double(point->x), double(-point->y)); };
    static constexpr auto pen = [](void *path) { return static_cast<QPainterPath *>(path); };
    static constexpr FT_Outline_Funcs steps{
        [](Point to, void *path) { return pen(path)->moveTo(at(to)), 0; },
        [](Point to, void *path) { return pen(path)->lineTo(at(to)), 0; },
        [](Point via, Point to, void *path) { return pen(path)->quadTo(at(via), at(to)), 0; },
        [](Point first, Point second, Point to, void *path) {
            return pen(path)->cubicTo(at(first), at(second), at(to)), 0;
        }};
    QPainterPath path;
    FT_Outline_Decompose(&outline, &steps, &path);
    return path;
}

Glyph readGlyph(char32_t character)
{
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0)
        return {};
    const Owned<FT_LibraryRec_> owner(library, [](FT_Library done) { FT_Done_FreeType(done); });
    FT_Face face = nullptr;
    if (FT_New_Face(library, fontFileFor(character).c_str(), 0, &face) != 0 ||
        FT_Load_Char(face, character, FT_LOAD_NO_SCALE) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return {};
    const double unit = 1.0 / face->units_per_EM;
    return {QTransform::fromScale(unit, unit).map(pathOf(face->glyph->outline)),
            double(face->glyph->advance.x) * unit};
}

} // namespace

QPainterPath outlineOfText(const QString &text, double pixelSize)
{
    static std::mutex mutex;
    static QHash<char32_t, Glyph> glyphs;
    const std::scoped_lock lock(mutex);
    QPainterPath line;
    line.setFillRule(Qt::WindingFill);
    double x = 0;
    for (const char32_t character : text.toUcs4()) {
        if (!glyphs.contains(character))
            glyphs.insert(character, readGlyph(character));
        const Glyph &glyph = glyphs[character];
        line.addPath(QTransform(pixelSize, 0, 0, pixelSize, x, 0).map(glyph.path));
        x += glyph.advance * pixelSize;
    }
    return line;
}

} // namespace sortie::models
