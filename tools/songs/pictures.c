#include "songs/pictures.h"

enum { LETTER_HEIGHT = 10, LETTER_GAP = 4 };

typedef struct {
    char letter;
    int width;
    const char *path;
} Glyph;

static const Glyph GLYPHS[] = {
    {' ', 2, ""},
    {'A', 8, "M0 10L4 0L8 10M1.4 7H6.6"},
    {'E', 6, "M6 0H0V10H6M0 5H5"},
    {'F', 6, "M6 0H0V10M0 5H5"},
    {'G', 9, "M8 1C4 -1.6 0 1 0 5C0 10 6 11.6 9 8.4V5.4H5.4"},
    {'H', 7, "M0 0V10M7 0V10M0 5H7"},
    {'I', 0, "M0 0V10"},
    {'K', 6, "M0 0V10M6 0L0 6M2 4L6 10"},
    {'L', 5, "M0 0V10H5"},
    {'M', 9, "M0 10V0L4.5 7L9 0V10"},
    {'N', 7, "M0 10V0L7 10V0"},
    {'O', 10, "M0 5A5 5 0 0 1 10 5A5 5 0 0 1 0 5"},
    {'P', 6, "M0 10V0H3A3 3 0 0 1 3 6H0"},
    {'R', 6, "M0 10V0H3A3 3 0 0 1 3 6H0M3 6L6 10"},
    {'S', 6, "M5.6 0.8C3 -1 0.2 0.4 0.2 2.4C0.2 5.6 6 4.2 6 7.4C6 10 2.4 11 0 8.8"},
    {'T', 7, "M0 0H7M3.5 0V10"},
};

static const Glyph *glyph_for(char letter) {
    for (size_t i = 0; i < G_N_ELEMENTS(GLYPHS); i++)
        if (GLYPHS[i].letter == g_ascii_toupper(letter))
            return &GLYPHS[i];
    g_error("the letter %c has not been drawn", letter);
}

// Centres `text`, in white with a shadow, on (x, y).
static void lettering_draw(Drawing *drawing, const char *text, double x, double y, double height) {
    const double scale = height / LETTER_HEIGHT;
    int width = -LETTER_GAP;
    for (const char *letter = text; *letter; letter++)
        width += glyph_for(*letter)->width + LETTER_GAP;
    double left = x - scale * width / 2;
    for (const char *letter = text; *letter; letter++) {
        const Glyph *glyph = glyph_for(*letter);
        drawing_add(drawing, "<g transform='translate(%g %g) scale(%g)'>", left, y - height / 2,
                    scale);
        drawing_stroke(drawing, paint(0x10102c, 0.45), 2.6, "%s", glyph->path);
        drawing_stroke(drawing, solid(0xffffff), 1.25, "%s", glyph->path);
        drawing_add(drawing, "</g>");
        left += scale * (glyph->width + LETTER_GAP);
    }
}

enum { BANNER_WIDTH = 300, BANNER_HEIGHT = 80 };

char *pictures_section_file(const Section *section) {
    return g_strdup_printf("scene_%s.png", section->name);
}

char *pictures_layer_file(int frame) {
    return g_strdup_printf("layer_%02d.png", frame);
}

static bool save_backdrops(const Piece *piece, const char *folder, GError **error) {
    int count = 0;
    while (piece->sections[count].name)
        count++;
    for (int i = 0; i < count; i++) {
        g_autoptr(Drawing) drawing = drawing_new(SCENE_WIDTH, SCENE_HEIGHT);
        piece->scene->draw_backdrop(drawing, i / (count - 1.0));
        g_autofree char *file = pictures_section_file(&piece->sections[i]);
        if (!drawing_save_png(drawing, folder, file, error))
            return false;
    }
    return true;
}

static bool save_layer(const Scene *scene, const char *folder, GError **error) {
    for (int frame = 0; frame < LAYER_FRAMES; frame++) {
        g_autoptr(Drawing) drawing = drawing_new(SCENE_WIDTH, SCENE_HEIGHT);
        scene->draw_layer(drawing, (double)frame / LAYER_FRAMES);
        g_autofree char *file = pictures_layer_file(frame);
        if (!drawing_save_png(drawing, folder, file, error))
            return false;
    }
    return true;
}

static void draw_cover(Drawing *drawing, const Scene *scene) {
    scene->draw_backdrop(drawing, scene->cover_progress);
    scene->draw_layer(drawing, 0);
}

static bool save_covers(const Piece *piece, const char *folder, GError **error) {
    g_autoptr(Drawing) stage = drawing_new(SCENE_WIDTH, SCENE_HEIGHT);
    draw_cover(stage, piece->scene);
    lettering_draw(stage, piece->title, SCENE_WIDTH / 2.0, piece->scene->title_y, 36);

    g_autoptr(Drawing) banner = drawing_new(BANNER_WIDTH, BANNER_HEIGHT);
    drawing_add(banner, "<g transform='scale(%g) translate(0 %g)'>",
                (double)BANNER_WIDTH / SCENE_WIDTH, -piece->scene->banner_top);
    draw_cover(banner, piece->scene);
    drawing_add(banner, "</g>");
    drawing_rect(banner, 0, 0, BANNER_WIDTH, BANNER_HEIGHT, paint(0x0a0a20, 0.3));
    lettering_draw(banner, piece->title, BANNER_WIDTH / 2.0, BANNER_HEIGHT / 2.0, 18);
    return drawing_save_png(stage, folder, STAGE_FILE, error) &&
           drawing_save_png(banner, folder, BANNER_FILE, error);
}

bool pictures_save(const Piece *piece, const char *folder, GError **error) {
    return save_backdrops(piece, folder, error) && save_layer(piece->scene, folder, error) &&
           save_covers(piece, folder, error);
}
