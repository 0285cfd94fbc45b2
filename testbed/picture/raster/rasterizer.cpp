// A frame buffer for the figures, and glyphs blended over what is read back from it.
#include "picture/raster/rasterizer.h"

#include "document/text.h"
#include "panels/fonts.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <glad/gl.h>

#include <map>
#include <stdexcept>

namespace sieve::testbed {

/// Sets single lines in the window's typeface. It is apart from ImGui, whose glyphs come in the
/// window's sizes only, and only between its frames.
class Typesetter {
public:
    Typesetter() {
        Fonts::findRequired(Fonts::textPattern, 'a');
        FT_Library library = nullptr;
        FT_Init_FreeType(&library);
        library_.reset(library);
    }

    /// In pixels.
    int widthOf(const Lettering& lettering, float pixelsPerPoint) {
        int width = 0;
        forEachGlyph(lettering, pixelsPerPoint,
                     [&](const Glyph& glyph) { width += glyph.advance; });
        return width;
    }

    void draw(Image& image, const Lettering& lettering, float pixelsPerPoint) {
        const Vec2 baseline =
            pixelsPerPoint * (lettering.at + Vec2{0, Lettering::baseline * lettering.size});
        int x = std::lround(baseline.x - lettering.anchor * widthOf(lettering, pixelsPerPoint));
        forEachGlyph(lettering, pixelsPerPoint, [&](const Glyph& glyph) {
            blend(image, glyph, x + glyph.left, std::lround(baseline.y) - glyph.top,
                  lettering.color);
            x += glyph.advance;
        });
    }

private:
    struct Glyph {
        int advance = 0;
        int left = 0;
        int top = 0;
        int width = 0;
        std::vector<std::uint8_t> coverage{};
    };

    static void blend(Image& image, const Glyph& glyph, int left, int top, Color ink) {
        for (int i = 0; i < static_cast<int>(glyph.coverage.size()); ++i) {
            const int x = left + i % glyph.width;
            const int y = top + i / glyph.width;
            if (x >= 0 && x < image.width && y >= 0 && y < image.height) {
                Color& pixel = image.pixels[y * image.width + x];
                for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
                    pixel.*channel +=
                        (ink.*channel - pixel.*channel) * glyph.coverage[i] * ink.a / (255 * 255);
                }
            }
        }
    }

    template <class Visit>
    void forEachGlyph(const Lettering& lettering, float pixelsPerPoint, Visit visit) {
        const std::string text = printable(lettering.text);
        const int pixels = std::lround(lettering.size * pixelsPerPoint);
        for (std::size_t at = 0; at < text.size();) {
            FcChar32 character = U'\uFFFD';
            at += std::max(1, FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(&text[at]), &character,
                                           text.size() - at));
            const auto [entry, isNew] = glyphs_.try_emplace({character, pixels});
            if (isNew) {
                entry->second = render(character, pixels);
            }
            visit(entry->second);
        }
    }

    /// A character that no font has is a gap.
    Glyph render(FcChar32 character, int pixels) {
        FT_Face face = faceWith(character);
        if (face == nullptr || FT_Set_Pixel_Sizes(face, 0, pixels) != 0 ||
            FT_Load_Char(face, character,
                         FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
            return {.advance = pixels / 2};
        }
        const auto& slot = *face->glyph;
        const FT_Bitmap& bitmap = slot.bitmap;
        return {static_cast<int>((slot.advance.x + 32) / 64),
                slot.bitmap_left,
                slot.bitmap_top,
                bitmap.pitch,
                {bitmap.buffer, bitmap.buffer + bitmap.pitch * bitmap.rows}};
    }

    FT_Face faceWith(FcChar32 character) {
        for (FT_Face face : faces_) {
            if (FT_Get_Char_Index(face, character) != 0) {
                return face;
            }
        }
        const Fonts::Source source = Fonts::find(Fonts::textPattern, character);
        FT_Face face = nullptr;
        if (FT_New_Face(library_.get(), source.file.c_str(), source.index, &face) != 0) {
            return nullptr;
        }
        return faces_.emplace_back(face);
    }

    std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library_{nullptr, FT_Done_FreeType};
    std::vector<FT_Face> faces_; ///< The library frees them.
    std::map<std::pair<FcChar32, int>, Glyph> glyphs_;
};

namespace {

/// Takes what is drawn during its life, in place of the window.
class FrameBuffer {
public:
    FrameBuffer(int width, int height) {
        glGenRenderbuffers(1, &storage_);
        glBindRenderbuffer(GL_RENDERBUFFER, storage_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
        glGenFramebuffers(1, &buffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, buffer_);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage_);
    }
    FrameBuffer(const FrameBuffer&) = delete;
    FrameBuffer& operator=(const FrameBuffer&) = delete;
    ~FrameBuffer() {
        glDeleteFramebuffers(1, &buffer_);
        glDeleteRenderbuffers(1, &storage_);
    }

private:
    GLuint storage_ = 0;
    GLuint buffer_ = 0;
};

} // namespace

Rasterizer::Rasterizer() : typesetter_(std::make_unique<Typesetter>()) {}

Rasterizer::~Rasterizer() = default;

Image Rasterizer::rasterize(Picture picture) {
    const float scale = picture.pixelsPerPoint;
    for (const Lettering& lettering : picture.letterings) {
        if (lettering.backed) {
            const Vec2 half{0.5f * typesetter_->widthOf(lettering, scale) / scale,
                            lettering.size / 3};
            picture.figures.overlay.boxes.push_back(
                {lettering.at, {1, 0}, half, 4, Paint::filled(theme::canvas.faded(0.55f))});
        }
    }
    const int width = std::lround(scale * picture.size.x);
    const int height = std::lround(scale * picture.size.y);
    const FrameBuffer buffer(width, height);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the OpenGL driver cannot draw a picture of that size");
    }
    renderer_.draw(picture.figures, picture.size, {{}, picture.size}, scale);
    Image image = readPixels(width, height);
    for (const Lettering& lettering : picture.letterings) {
        typesetter_->draw(image, lettering, scale);
    }
    return image;
}

Image readPixels(int width, int height) {
    Image image{width, height, std::vector<Color>(static_cast<std::size_t>(width) * height)};
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    const auto row = [&](int y) { return image.pixels.begin() + y * width; };
    for (int y = 0; y < height / 2; ++y) { // OpenGL counts rows from the bottom.
        std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    }
    return image;
}

unsigned makeTexture(const Image& image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    return texture;
}

} // namespace sieve::testbed
